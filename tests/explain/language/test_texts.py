from fractions import Fraction

import jinja2
import jinja2.meta
import pytest

from explain.document.blocks import Span
from explain.language import norsk, texts
from explain.language.norsk import LANGUAGES
from explain.language.texts import Grammar, MissingText, Noun, Texts, catalogue
from tests.explain.language import text_files

FILES = sorted({name for language in LANGUAGES for name in text_files(language)})


def hard(text):
    return text.replace("_", norsk.HARD_SPACE)


def variables(language, source):
    return jinja2.meta.find_undeclared_variables(texts._environment(language).parse(source))


@pytest.fixture
def say(monkeypatch):
    """Renders a text that is in no file."""

    def say(source, language="nb", **values):
        monkeypatch.setattr(
            texts,
            "catalogue",
            lambda *file: {"trial.text": source} if file[1] == "trial" else catalogue(*file),
        )
        texts._template.cache_clear()
        texts._remembered.cache_clear()
        return Texts(language, "trial").rich("text", **values)

    return say


@pytest.mark.parametrize("name", FILES)
def test_both_languages_have_the_same_keys(name):
    # The word for «one» is keyed by the language's own articles.
    nb, nn = (
        {key for key in catalogue(language, name) if not key.startswith("words.one.")}
        for language in LANGUAGES
    )
    assert nb == nn


@pytest.mark.parametrize("name", FILES)
def test_a_text_uses_the_same_values_in_both_languages(name):
    nb, nn = (catalogue(language, name) for language in LANGUAGES)
    assert not [k for k in nb.keys() & nn if variables("nb", nb[k]) != variables("nn", nn[k])]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", FILES)
def test_texts_close_their_marks_and_use_norwegian_signs(language, name):
    for key, source in catalogue(language, name).items():
        assert source.count("**") % 2 == source.count("`") % 2 == 0, key
        data = texts._environment(language).parse(source).find_all(jinja2.nodes.TemplateData)
        assert not set('÷×"“”♠♥♦♣') & set("".join(node.data for node in data)), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_noun_has_its_five_forms_and_a_word_for_one(language):
    words = catalogue(language, "words")
    nouns = [Noun(*forms.split(", ")) for key, forms in words.items() if ".nouns." in key]
    assert nouns
    assert all(f"words.one.{noun.article}" in words for noun in nouns)


@pytest.mark.parametrize("prefix", ["booklet", "no-such-file"])
def test_a_missing_text_is_an_error(prefix):
    with pytest.raises(MissingText, match="in nn"):
        Texts("nn", prefix).plain("no-such-key")


@pytest.mark.parametrize("source", ["{{ name }}", "{% if jokers %}ja{% endif %}"])
def test_a_missing_value_is_an_error(say, source):
    with pytest.raises(jinja2.UndefinedError):
        say(source)


def test_a_missing_noun_is_an_error():
    with pytest.raises(MissingText):
        Grammar("nb").a("no-such-noun")


def test_marks_become_styles(say):
    assert say("Legg **{{ n }}**,\n for `{{ division(8, n) }}`", n=4) == (
        Span("Legg "),
        Span("4", "strong"),
        Span(", for "),
        Span("8 : 4 = 2", "math"),
    )


@pytest.mark.parametrize("value", ["**Ida**", "`1`", "{{ 7 * 7 }}", "<b>&", "#emph[x]"])
def test_a_value_stays_text(say, value):
    assert say("Hei {{ name }}!", name=value) == (Span(f"Hei {value}!"),)


def test_a_value_cannot_bring_marks_of_its_own(say):
    assert say("{{ name }}", name="\x01Ida\x01") == (Span("Ida"),)


def test_a_rich_value_keeps_its_styles(say):
    assert say("Se {{ it }}", it=(Span("her", "strong"),)) == (Span("Se "), Span("her", "strong"))


@pytest.mark.parametrize(
    ("expression", "nb", "nn"),
    [
        ("'ace' | a", "et ess", "eit ess"),
        ("'eight' | a | cap", "En åtter", "Ein åttar"),
        ("'queen' | the", "damen", "dama"),
        ("'jack' | plural", "knekter", "knektar"),
        ("'player' | the_plural", "spillerne", "spelarane"),
        ("0 | count('token')", "0_gullbrikker", "0_gullbrikker"),
        ("1 | count('token')", "1_gullbrikke", "1_gullbrikke"),
        ("2 | count('round')", "2_omganger", "2_omgangar"),
        ("1 | spelled('card')", "ett kort", "eitt kort"),
        ("1 | spelled('queen')", "én dame", "éi dame"),
        ("2 | spelled('card')", "to kort", "to kort"),
        ("13 | spelled", "13", "13"),
        ("[2, 3, 4] | listing", "2, 3 og 4", "2, 3 og 4"),
        ("[7] | listing('eller')", "7", "7"),
        ("10000", "10_000", "10_000"),
    ],
)
def test_grammar(say, expression, nb, nn):
    for language, expected in zip(LANGUAGES, (nb, nn), strict=True):
        assert say("{{ " + expression + " }}", language) == (Span(hard(expected)),)


@pytest.mark.parametrize(
    ("value", "decimals", "written"),
    [
        (2.5, 1, "2,5"),
        (2.5, 0, "3"),
        (0.5, 0, "1"),
        (2.675, 2, "2,68"),
        (Fraction(1, 20), 2, "0,05"),
        (-3, 0, "−3"),
        (-0.01, 1, "0,0"),
        (1_234_567, 0, "1_234_567"),
    ],
)
def test_numbers_round_halves_up_and_have_a_decimal_comma(value, decimals, written):
    assert norsk.number(value, decimals) == hard(written)


def test_percent_has_a_hard_space():
    assert [norsk.percent(0.3), norsk.percent(0.145)] == [hard("30_%"), hard("15_%")]


def test_arithmetic_is_written_as_in_school():
    assert norsk.division(47, 6) == "47 : 6 = 7 rest 5"
    assert norsk.division(8, 4) == "8 : 4 = 2"
    assert norsk.division(2, 5) == "2 : 5 = 0 rest 2"
    assert norsk.division_check(47, 6) == "6 · 7 + 5 = 47"
    assert norsk.division_check(8, 4) == "4 · 2 = 8"
    assert norsk.addition(7, 2) == "7 + 2 = 9"


def test_genitive():
    assert [*map(norsk.genitive, ["Ida", "Jonas", "Max"])] == ["Idas", "Jonas’", "Max’"]
