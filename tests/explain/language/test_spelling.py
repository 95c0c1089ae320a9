"""hunspell reads every text. `words/` lists the names and game words that it does not know."""

import re
import subprocess
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import jinja2
import pytest

from explain.document import blocks
from explain.language.norsk import LANGUAGES
from explain.language.texts import catalogue
from tests.explain.booklet.editions import PRINTED
from tests.explain.language import text_files
from tests.explain.render.sample_booklet import sample_booklet

pytestmark = pytest.mark.slow

WORD_LISTS = Path(__file__).with_name("words")
DICTIONARY_ENCODING = "iso-8859-1"
WORD = re.compile(r"[^\W\d_]{2,}")
NOT_READ = {
    "id", "game", "palette", "language", "role", "look", "kind", "status", "page", "replay", "rules"
}  # fmt: skip
FILES = [(language, name) for language in LANGUAGES for name in text_files(language)]


def listed(name):
    return (WORD_LISTS / f"{name}.txt").read_text(encoding="utf-8").split()


def unknown_to_hunspell(words, language):
    # The dictionaries are Latin-1. Given UTF-8, hunspell may cut words at æ, ø and å.
    answer = subprocess.run(
        ["hunspell", "-l", "-i", DICTIONARY_ENCODING, "-d", f"{language}_NO"],
        input="\n".join(sorted(words)).encode(DICTIONARY_ENCODING),
        capture_output=True,
        check=True,
    )
    return set(answer.stdout.decode(DICTIONARY_ENCODING).split())


def misspelt(texts, language):
    words = {word for text in texts for word in WORD.findall(text)}
    allowed = {*listed("names"), *listed(language), *map(str.capitalize, listed(language))}
    return sorted(unknown_to_hunspell(words - allowed, language))


def without_jinja(source):
    """What a template can print: its own text, and the strings that it chooses between."""
    tree = jinja2.Environment().parse(source)
    chosen = [
        branch.value
        for choice in tree.find_all(jinja2.nodes.CondExpr)
        for branch in (choice.expr1, choice.expr2)
        if isinstance(branch, jinja2.nodes.Const) and isinstance(branch.value, str)
    ]
    return " ".join([*(node.data for node in tree.find_all(jinja2.nodes.TemplateData)), *chosen])


def read_aloud(part):
    if isinstance(part, str):
        yield part
    elif isinstance(part, blocks.Drawing):
        yield from re.findall(r">([^<]+)<", part.body)
    elif isinstance(part, tuple) and all(isinstance(span, blocks.Span) for span in part):
        yield blocks.as_plain(part)
    elif isinstance(part, tuple):
        for item in part:
            yield from read_aloud(item)
    elif is_dataclass(part):
        for member in fields(part):
            if member.name not in NOT_READ:
                yield from read_aloud(getattr(part, member.name))


@pytest.mark.parametrize(("language", "name"), FILES)
def test_every_text_is_spelt_right(language, name):
    wrong = misspelt(map(without_jinja, catalogue(language, name).values()), language)
    assert not wrong, " ".join(wrong)


@pytest.mark.parametrize("edition", PRINTED)
def test_a_whole_booklet_is_spelt_right(edition):
    wrong = misspelt(read_aloud(edition.build()), edition.language)
    assert not wrong, " ".join(wrong)


@pytest.mark.parametrize(
    ("language", "text", "wrong"),
    [
        ("nb", "Én spiller får spørsmålet, men ikkje spørsmåll.", ["ikkje", "spørsmåll"]),
        ("nn", "Éin spelar får spørsmålet, men ikke spørsmåll.", ["ikke", "spørsmåll"]),
    ],
)
def test_a_planted_misspelling_is_caught(language, text, wrong):
    assert misspelt([text], language) == wrong


def test_a_misspelling_is_caught_in_every_branch_of_a_template():
    source = "{% if xqz %}kårtt{% else %}bunnke{% endif %} {{ 'vinnner' if zqx else 'taper' }}"
    assert misspelt([without_jinja(source)], "nb") == ["bunnke", "kårtt", "vinnner"]


def test_a_misspelling_is_caught_in_a_picture_and_its_description():
    banner = blocks.Picture(blocks.Drawing("<text>bunnke</text>", 9, 9), "Et kårtt")
    booklet = replace(sample_booklet(), banner=banner)
    assert {"bunnke", "kårtt"} <= set(misspelt(read_aloud(booklet), "nb"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_word_list_is_short_and_holds_only_what_hunspell_lacks(language):
    words = listed(language)
    assert len(words) <= 60
    assert unknown_to_hunspell(words, language) == set(words)
