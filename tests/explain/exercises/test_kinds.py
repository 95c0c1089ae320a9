"""The list of kinds, and what every kind on it must supply."""

import re
from contextlib import contextmanager

import pytest

from explain import kinds
from explain.document.blocks import as_plain
from explain.exercises import curriculum
from explain.exercises.kind import LEVELS, YEARS, Context, Kind
from explain.exercises.wording import Option, Options, Quick, Quiz, Wording
from explain.kinds import KINDS
from explain.language.errors import in_norwegian
from explain.language.norsk import LANGUAGES
from explain.worksheet import code, delivery
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from tests.explain.worksheet.formats.sets import every_kind
from verify.errors import BadInput

each_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


class Half(Kind):
    """A kind from outside the package, which belongs to no game."""

    id = "half"
    summary = "halves a number"
    texts = "halving"
    years = range(3, 5)
    place = 15

    def draw(self, context, difficulty, chance):
        return {"whole": 2 * chance.between(2, 50)}

    def solve(self, given, context):
        return {"half": given["whole"] // 2}

    def confirm(self, given, answer, context):
        self.require_same(given, 2 * answer["half"], given["whole"])

    def word(self, given, answer, context, language, chance):
        texts = self.texts_in(language)
        prompt, half = texts.rich("prompt", **given), str(answer["half"])
        options = (Option(half, True), Option("1", False))
        return Wording(
            prompt=prompt,
            picture=None,
            blocks=(),
            blanks=("Svar",),
            work_lines=1,
            rules=(texts.rich("rule"),),
            answer=texts.rich("answer", **answer),
            short_answer=half,
            steps=(texts.rich("answer", **answer),),
            mistakes=(),
            quiz=Quiz(prompt, Options(options)),
            quick=Quick(as_plain(prompt), options),
        )


@pytest.fixture(scope="module")
def text_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for language, what in zip(LANGUAGES, ("Hva", "Kva"), strict=True):
        (folder / language).mkdir()
        (folder / language / "halving.toml").write_text(
            '[half]\ntitle = "Halvparten"\nchecked = "Dobla."\nrule = "Del i to."\n'
            f'prompt = "{what} er halvparten av {{{{ whole }}}}?"\nanswer = "{{{{ half }}}}"\n',
            encoding="utf-8",
        )
    return folder


@contextmanager
def registered(kind, folder):
    kinds.register(kind, folder)
    try:
        yield
    finally:
        kinds.unregister(kind.id)


def test_the_released_kinds_keep_their_order():
    released = [
        "share", "how-many", "which-cards", "which-top", "chain", "ledger",
        "find-the-error", "winning-move", "factors", "bust-chance", "stay-or-go", "read-code",
    ]  # fmt: skip
    assert [kind for kind in KINDS if kind in released] == released


@pytest.mark.parametrize("version", [1, 2])
def test_every_year_has_a_mix_of_its_own_kinds(version):
    mixes = {year: kinds.mix(year, version) for year in YEARS}
    assert len({frozenset(mix) for mix in mixes.values()}) == len(YEARS)
    assert all(year in KINDS[kind].years for year, mix in mixes.items() for kind in mix)


@pytest.mark.parametrize("year", range(3, 8))
def test_the_mix_is_mostly_division_up_to_year_7(year):
    mix = kinds.mix(year, 2)
    assert 2 * sum(KINDS[kind].takes_numbers for kind in mix) > len(mix)


def test_a_new_kind_takes_its_place_in_the_list(text_folder):
    with registered(Half(), text_folder):
        assert (
            list(KINDS).index("share") < list(KINDS).index("half") < list(KINDS).index("how-many")
        )
        with pytest.raises(ValueError, match="already a kind 'half'"):
            kinds.register(Half())
    assert "half" not in KINDS


def test_a_kind_from_outside_has_codes_that_work_where_it_is_registered(text_folder):
    with registered(Half(), text_folder):
        sheet = generate(Order(3, ("half", "divide"), count=2, variants=2)).sheets[1]
        assert generate(code.decode(sheet.code)).sheets == (sheet,)
    with pytest.raises(BadInput, match="a kind or a game that was added"):
        code.decode(sheet.code)


@pytest.mark.parametrize("file_format", delivery.FORMATS)
def test_a_kind_with_no_game_reaches_every_format(text_folder, file_format):
    with registered(Half(), text_folder):
        files = delivery.make(Order(3, ("half",), count=2, language="nn"), [file_format]).files
    assert all(files.values())
    if file_format == "html":
        page = files["oppgaver.html"].decode()
        assert "Kva er halvparten av" in page
        assert "Del i to." in page


@each_kind
def test_the_examples_in_a_kinds_form_make_an_exercise(kind):
    context = Context(kind.years[-1], LEVELS[-1])
    if kind.form_fields:
        given = kind.read_situation(kind.form_fields, context)
        kind.confirm(given, kind.solve(given, context), context)
    for language in LANGUAGES:
        labels = {kind.label(field, language) for field in kind.form_fields}
        assert len(labels) == len(kind.form_fields)


@each_kind
@pytest.mark.parametrize("wrong", ["", "x", "99999", 2.5, "K K", "* *", "2 2 2 2 2"])
def test_a_wrong_situation_is_explained_in_norwegian(kind, wrong):
    attempts = [{}, *({**kind.form_fields, field: wrong} for field in kind.form_fields)]
    for fields in attempts:
        try:
            kind.read_situation(fields, Context(kind.years[-1], LEVELS[-1]))
        except BadInput as error:
            assert error.key, error
            assert all(in_norwegian(error, language) != str(error) for language in LANGUAGES)
        else:
            assert fields


def test_every_mistake_names_its_misconception():
    for exercise in every_kind().sheets[0].exercises:
        for mistake in exercise.wording.mistakes:
            assert re.fullmatch("[a-z]+(-[a-z]+)*", mistake.id), exercise.kind.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_cited_aim_is_described(language):
    for cited in {aim for kind in KINDS.values() for aim in kind.aims}:
        line = curriculum.describe(cited, language)
        assert (line[0].text, line[0].style) == (cited, "strong")
        assert f"({curriculum.YEAR_OF_AIM[cited]}. trinn): Eleven" in as_plain(line)
