"""Every edition of the Kongens gull booklet, read as data and checked against the rules."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest

from explain.document.blocks import (
    Answer,
    Callout,
    Example,
    Panel,
    Picture,
    Span,
    Table,
    Walkthrough,
    as_plain,
    walk,
)
from explain.kongens_gull import scenes
from explain.kongens_gull.booklet.answers import NOTES
from explain.kongens_gull.booklet.contents import build, evidence
from explain.language.norsk import HARD_SPACE
from explain.language.texts import Texts, catalogue
from tests.explain.booklet.editions import PAIRWISE, every_edition
from verify.cards import JOKER
from verify.errors import BadInput
from verify.kongens_gull import rules, stored
from verify.kongens_gull.ledger import LEDGER
from verify.kongens_gull.notation import read_words
from verify.kongens_gull.play import seats
from verify.kongens_gull.replay import Departure, Draw, replay
from verify.kongens_gull.rules import GUARDS, STANDARD, Phase, Readings, Setup, Shares
from verify.results import Question
from verify.stored import SEED

ALL_HOUSE_RULES = list(Readings.every())[-1]
FEW = [edition for edition in PAIRWISE if edition.game == "kongens-gull"]
THE_REST = [edition for edition in every_edition(rules) if edition not in FEW]

# A telltale phrase of each reading, in bokmål and nynorsk.
PHRASES = {
    "pooled": "resten (sammen|saman) med det nye|og (deles sammen|blir delt saman) med neste",
    "left-behind": "(bare|berre) det nye gullet",
    "floor": "så mange (hele|heile) brikker",
    "only-even": "får ingen av (dem|dei) (noe|noko)|(hvis|dersom) det går opp",
    "shared": "(uansett hvilket|same kva) kort",
    "kept": "(bare|berre) (når det siste kortet|rett etter)",
    "discarded": "går tilbake i haugen[.]|[Rr]esten går i haugen",
    "carried": "(liggende|liggjande) til neste omgang[,.]|fra forrige omgang|frå førre omgang",
    "both": "begge to|begge (jokerne|jokerane)[.]",
    "one": "(bare én|berre éin) av",
}


@pytest.fixture(autouse=True)
def stored_proofs(monkeypatch):
    """Z3 takes a second or two for each set of house rules, so the stored proofs stand in."""
    proofs = stored.proofs
    monkeypatch.setattr(stored, "proofs", lambda setup, _: proofs(setup, STANDARD))
    evidence.gather.cache_clear()
    yield
    evidence.gather.cache_clear()


def parts(whole, kind):
    return [part for part in walk(whole) if isinstance(part, kind)]


def words(whole):
    pieces = (
        part.text if isinstance(part, Span) else f" {part} " for part in parts(whole, Span | str)
    )
    return "".join(pieces).replace(HARD_SPACE, " ")


def numbers(text):
    return {int(number) for number in re.findall(r"\d+", text)}


def section(booklet, id):
    return next(found for found in booklet.sections if found.id == id)


def shows(name, steps, players):
    """Whether the steps are a case of the rule that the example is named for."""
    last = steps[-1]
    left = [step for step in steps if isinstance(step, Departure)]
    match name:
        case "even":
            return last.rank % players == 0
        case "remainder":
            return last.rank > players and last.rank % players
        case "too-little":
            return last.rank < players
        case "carried":
            return (last.rank + last.before.remainder) // players > last.rank // players
        case "first-guards":
            return len(last.after.guards) == 2 and len(last.after.inside) == players
        case "caught":
            gone = last.after.deck.count(last.rank) + last.after.drawn.count(last.rank) == 3
            return last.caught and gone and last.before.held and any(last.after.banked)
        case "leavers":
            return len(last.seats) == 2 and last.shares.each and not last.shares.remainder
        case "uneven":
            return last.before.remainder % len(last.seats)
        case "after-guard":
            return last.before.drawn[-1] in GUARDS and last.before.remainder
        case "last-inside":
            return len(last.before.inside) == 1 and last.haul > left[0].haul
        case "leftover":
            return left[0].shares.remainder and last.after.round == 2
        case "joker":
            return left[-2].before.jokers and not left[-2].jokers and last.jokers == 1
        case "two-jokers":
            return last.before.jokers == 2 and len(last.seats) == 1


def steps_of(block, edition):
    # The examples that teach the jokers have them in every edition.
    jokers = edition.jokers or JOKER in read_words(block.replay["history"])
    expected = {"players": str(edition.players)} | ({"jokers": "true"} if jokers else {})
    assert block.replay == expected | {"history": block.replay["history"]}
    setup = Setup(edition.players, jokers)
    played = replay(read_words(block.replay["history"]), setup, edition.readings)
    return [step for step in played.steps if isinstance(step, Draw | Departure)]


def check_telling(panel, step):
    told = numbers(as_plain(panel.text))
    if isinstance(step, Departure):
        assert not step.haul or step.haul in told
    elif step.caught:
        assert step.before.held in told
    elif step.rank == JOKER:
        assert rules.joker_worth(step.after.round) in told
    elif step.shares:
        assert not step.shares.each or {step.shares.each, step.after.held} <= told
        if len(step.before.inside) > 1:
            division = f" : {len(step.before.inside)} = {step.shares.each}"
            assert any(division in line for line in panel.arithmetic)
    if step.after.phase is not Phase.ENDED:
        assert {step.after.held, step.after.remainder} - {0} <= numbers(panel.picture.alt)


def check_examples(booklet, edition):
    titles = catalogue(edition.language, "kongens_gull/booklet").items()
    names = {title: key.split(".")[-1] for key, title in titles if ".examples." in key}
    examples = parts(booklet, Example)
    unused = set(names.values()) - {names[example.title] for example in examples}
    assert not unused
    for example in examples:
        assert shows(names[example.title], steps_of(example, edition), edition.players)
    (whole,) = parts(booklet, Walkthrough)
    steps = steps_of(whole, edition)
    assert len(steps) == len(whole.panels) and steps[-1].after.phase is Phase.ENDED
    for block in (*examples, whole):
        steps, panels = steps_of(block, edition), parts(block, Panel)
        for panel, step in zip(reversed(panels), reversed(steps), strict=False):
            check_telling(panel, step)
        if not panels:
            assert f"{steps[0].rank} : {edition.players} = " in words(block)


def check_arithmetic(text):
    divisions = re.findall(r"(\d+) : (\d+) = (\d+)(?: rest (\d+))?", text)
    sums = re.findall(r"(\d+(?: [+·] \d+)+) = (\d+)", text)
    assert len(divisions) > 10 and len(sums) > 3
    for dividend, divisor, each, rest in divisions:
        assert divmod(int(dividend), int(divisor)) == (int(each), int(rest or 0))
    for terms, total in sums:
        assert eval(terms.replace("·", "*")) == int(total)
    assert not set(text) & set("÷×{}") and not re.search(r"\d */ *\d", text)


def check_readings(booklet, edition):
    # What becomes of a caught thief's gold is no reading.
    text = words(booklet).replace("går tilbake i haugen, men", "")
    for question, reading in edition.readings.to_json().items():
        for other in Readings.questions()[question]:
            assert bool(re.search(PHRASES[other], text)) == (other == reading), other
    house = edition.readings.house_rules()
    # Many read only the first page, so its summary must have the rules for leaving too.
    summary = words(tuple(block for block in booklet.front if not parts(block, Callout)))
    for question, other in (("leavers", "only-even"), ("after-guard", "kept")):
        assert bool(re.search(PHRASES[other], summary)) == (question in house), other
    listed = [item for box in parts(booklet.front, Callout) for item in box.blocks[0].items]
    texts = Texts(edition.language, "kongens_gull/booklet.house-rules")
    assert listed == [texts.rich(f"{question}.{reading}") for question, reading in house.items()]
    statuses = {a.id: a.status for a in parts(booklet, Answer) if a.status != "note"}
    assert statuses == {
        id: "house-rule" if id in house else "settled" if id == "remainder" else "open"
        for id in LEDGER.question_ids
    }


def check_figures(booklet, edition):
    setup, how = Setup(edition.players, edition.jokers), words(booklet.sections[-1])
    limits = [as_plain(row[1]) for row in parts(section(booklet, "risiko"), Table)[-1].rows]
    printed = [min(numbers(limit), default=None) for limit in limits]
    if edition.readings == STANDARD:
        assert tuple(printed) == stored.rule_of_thumb(setup, STANDARD, SEED).load().thresholds
        tokens = stored.tokens(setup, STANDARD, SEED).load()
        assert {tokens.tokens, tokens.low, tokens.high} <= numbers(how)
        assert "200 000" in how and "20 000" in how
    else:
        assert printed == [None, 56, 32, 23]
        assert words(booklet).count("stikkprøve på") == 1 and not numbers(how) - {3, seats.GAMES}


@pytest.mark.parametrize(
    "edition", [*FEW, *(pytest.param(e, marks=pytest.mark.full) for e in THE_REST)], ids=str
)
def test_an_edition_agrees_with_its_rules(edition):
    booklet = build(edition.players, edition.jokers, edition.readings, edition.language)
    check_examples(booklet, edition)
    check_arithmetic(words(booklet))
    check_readings(booklet, edition)
    check_figures(booklet, edition)
    for picture in parts((booklet.front, booklet.sections), Picture):
        assert len(picture.alt) > 8 and picture.drawing.width <= 460


def test_a_false_division_is_noticed():
    with pytest.raises(AssertionError):
        check_arithmetic(words(build(3, False, STANDARD, "nb")) + " 7 : 3 = 2 rest 2")


def test_every_gap_and_erratum_has_an_answer_and_no_words_are_put_in_the_text():
    found = stored.text_findings().load()
    given = {a.id: a for a in parts(build(3, False, STANDARD, "nb"), Answer)}
    answered = {*given, *(id for note in given for id in NOTES.get(note, ()))}
    # The whole deck never runs out, which is that note's answer.
    assert {cover[0] for cover in found.gaps.values()} - answered == {"GA8"}
    assert {"empty-deck", "all-gold-lost"} <= answered
    assert "til overs tidligere, hører med" in words(given["remainder"])
    assert "ikke står i regelteksten" in words(given["leftover"])


def test_the_verdicts_decide_what_is_settled(monkeypatch):
    findings = evidence.gather(Setup(3), STANDARD)
    questions = (
        Question("remainder", {"pooled": (), "left-behind": ()}),
        Question("leavers", {"floor": (), "only-even": (("G4", "G7"),)}),
    )
    monkeypatch.setattr(evidence, "gather", lambda *_: replace(findings, questions=questions))
    remainder, leavers, *_ = parts(build(3, False, STANDARD, "nb"), Answer)
    monkeypatch.undo()
    assert remainder.status == "open" and "må bli enige" in words(remainder)
    assert leavers.status == "settled" and "sikrer gullet sitt" in words(leavers)


def test_nothing_rests_on_a_claim_that_was_not_proved(monkeypatch):
    findings = evidence.gather(Setup(3), ALL_HOUSE_RULES)
    claims = tuple(replace(claim, verdict="undecided") for claim in findings.claims)
    monkeypatch.setattr(evidence, "gather", lambda *_: replace(findings, claims=claims))
    booklet = build(3, False, ALL_HOUSE_RULES, "nb")
    monkeypatch.undo()
    assert "er bevist" not in words(booklet) and not parts(section(booklet, "risiko"), Callout)


@pytest.mark.slow
def test_house_rules_are_proved_afresh(monkeypatch):
    monkeypatch.undo()
    assert "Det er bevist" in words(build(8, True, ALL_HOUSE_RULES, "nb"))


def test_a_house_rule_says_what_the_original_text_gives():
    answer = parts(build(4, False, Readings(remainder="left-behind"), "nb"), Answer)[0]
    assert "Nei, sier husregelen" in words(answer) and "bare være «ja»" in words(answer)


@pytest.mark.parametrize(("players", "said"), [(3, True), (4, False)])
def test_only_three_players_are_told_that_uneven_remainders_never_matter(players, said):
    assert ("aldri så stor" in words(build(players, False, STANDARD, "nb"))) == said


def test_the_risks_are_the_exact_ones():
    risk = words(section(build(3, False, STANDARD, "nb"), "risiko"))
    assert "senest på kort nummer 44" in risk and "1 % etter 2 kort" in risk
    assert "9 av 4719 %" in risk


@pytest.mark.parametrize("players", [0, 2, 9])
def test_a_booklet_is_for_three_to_eight(players):
    with pytest.raises(BadInput, match="--players"):
        build(players, False, STANDARD, "nb")


def test_no_card_is_pictured_twice():
    row = scenes.suited(Setup().deck)
    assert len(set(row)) == 52 and scenes.suited(Setup().deck[:9]) == row[:9]


def test_a_sharing_without_shares_gives_no_answer_away():
    assert numbers(scenes.sharing("nb", 7, 3).alt) == set()
    assert numbers(scenes.sharing("nb", 7, 3, Shares(2, 1)).alt) == {2, 1}


def test_a_standard_booklet_is_the_same_each_time_and_loads_no_solver():
    code = (
        "import hashlib, sys\n"
        "from explain.kongens_gull.booklet.contents import Readings, build\n"
        "from explain.render.html import render_booklet\n"
        "page = render_booklet(build(5, True, Readings(), 'nn'))\n"
        "assert not {'z3', 'numba'} & set(sys.modules)\n"
        "print(hashlib.sha256(page.encode()).hexdigest())"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", code]) for _ in range(2))
    assert first == second
