import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from explain.delkonge.booklet import answers, cases, evidence, seeded
from explain.delkonge.booklet.contents import build
from explain.delkonge.booklet.edition import Edition
from explain.delkonge.turns import SEAT_SUITS, layout
from explain.document.blocks import (
    Answer,
    Callout,
    Example,
    Figure,
    Panel,
    Picture,
    Span,
    Table,
    Walkthrough,
    as_plain,
    walk,
)
from explain.language.norsk import LANGUAGES
from explain.language.texts import Grammar, Texts
from tests.sweeps import covering
from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN
from verify.delkonge import rules, stored
from verify.delkonge.ledger import LEDGER
from verify.delkonge.notation import parse_moves, parse_position
from verify.delkonge.rules import OWN_CARDS, STANDARD, VALUES, Readings, Setup
from verify.results import Question
from verify.summaries import TextFindings

EVERY_EDITION = list(product((2, 3, 4), (False, True), Readings.every(), LANGUAGES))
DIVISION = re.compile(r"(\d+) : (\d+) = (\d+)(?: rest (\d+))?")


FAST = covering(EVERY_EDITION)


@pytest.fixture(
    scope="module",
    params=[pytest.param(e, marks=() if e in FAST else pytest.mark.full) for e in EVERY_EDITION],
    ids=lambda e: f"{e[0]}-{'jokers-' * e[1]}{e[3]}{e[2].suffix()}",
)
def made(request):
    players, jokers, readings, language = request.param
    with pytest.MonkeyPatch.context() as patch:
        # Proving anew takes seconds for each set of house rules, and has its own test below.
        proofs = stored.proofs
        patch.setattr(stored, "proofs", lambda setup, _: proofs(setup, STANDARD))
        patch.setattr(evidence, "gather", evidence.gather.__wrapped__)
        booklet = build(players, jokers, readings, language)
    return booklet, Edition(Setup(players, 2 * jokers), readings, language)


def parts(within, *kinds):
    return [part for part in walk(within) if isinstance(part, kinds)]


def text(within):
    return "".join(p.text if isinstance(p, Span) else f" {p} " for p in parts(within, Span, str))


def section(booklet, id):
    return next(section for section in booklet.sections if section.id == id)


def replayed(block, readings):
    moves = parse_moves(block.replay["moves"])
    return rules.replay(parse_position(block.replay["position"]), moves, readings), moves


def test_every_example_replays_at_a_table_of_the_size_asked_for(made):
    booklet, edition = made
    assert len(parts(section(booklet, "eksempler"), Example)) >= 5
    for block in parts(booklet, Example, Walkthrough):
        positions, moves = replayed(block, edition.readings)
        assert moves
        assert len(positions[0].hands) == edition.setup.players
        optional = block in section(booklet, "flere-mater").blocks
        assert (
            edition.setup.jokers
            or optional
            or all(JOKER not in hand for hand in positions[0].hands)
        )


def test_each_panel_tells_its_own_move(made):
    booklet, edition = made
    grammar = Grammar(edition.language)
    for block in (*parts(section(booklet, "eksempler"), Example), *parts(booklet, Walkthrough)):
        positions, moves = replayed(block, edition.readings)
        panels = parts(block, Panel)[: len(moves)]
        for panel, before, move in zip(panels, positions[:-1], moves, strict=True):
            told = as_plain(panel.text)
            assert told.startswith(edition.scenes.name(before.turn))
            assert grammar.the(move.rank) in told or grammar.a(move.rank) in told
            by_choice = move in rules.answers(before.hand, before.top, edition.readings)
            assert ("kaste" in told) != by_choice
            assert grammar.listing(map(grammar.word, before.hand)) in panel.picture.alt
            for line in panel.arithmetic:
                high, low = map(int, DIVISION.fullmatch(line).groups()[:2])
                assert before.top in (high, low)
                assert high + low - before.top in (*before.hand, move.value)


def test_each_example_shows_its_rule(made):
    booklet, edition = made
    readings = edition.readings
    ids = list(cases.examples(edition.setup, readings))
    shown = dict(zip(ids, parts(section(booklet, "eksempler"), Example), strict=True))
    for id, example in shown.items():
        (start, after, *_), (move, *replies) = replayed(example, readings)
        top, numbers = start.top, [rank for rank in start.hand if rank in NUMBERS]
        fitting = [rank for rank in numbers if rules.fits(rank, top, readings)]
        blocked = not rules.answers(after.hand, after.top, readings)
        holds = {
            "multiple": move.value > top and move.value % top == 0,
            "divisor": move.value < top and top % move.value == 0,
            "misfit": fitting == [move.rank] and all(n % 2 == 0 for n in (top, *numbers)),
            "equal-allowed": move.rank == top == 8,
            "equal-forbidden": top == 8 and 8 in numbers and fitting == [move.rank],
            "ace": move.rank == ACE and rules.answers(start.hand, top, readings) == [move],
            "throw": move.rank == QUEEN and JACK not in start.hand and not fitting,
            "jack": move == (JACK, 11) and blocked and any(10 % n == 0 for n in after.hand),
            "last-king": move.rank == KING and rules.winner(after) == 2,
            "out-thirteen": after.top == 13 and rules.winner(after) is None and blocked,
            "out-free-lead": move.rank == KING and after.top is None and bool(replies),
            "joker-fitting": move.rank == JOKER and rules.fits(move.value, top, readings),
            "joker-any": move.rank == JOKER and not rules.fits(move.value, top),
            "faces-playable": move.rank == QUEEN and JACK in start.hand,
            "hold-back-ace-and-joker": move.rank in FACES and ACE in start.hand and not fitting,
            "hold-back-anything": move.rank in FACES and bool(fitting),
        }
        assert holds[id], id

    for question, reading in readings.house_rules().items():
        if edition.can_arise(question):
            (example,) = (example for id, example in shown.items() if id.endswith(reading))
            assert example.title.startswith("Husregel")


def test_the_whole_game_goes_from_a_deal_to_a_winner(made):
    booklet, edition = made
    (game,) = parts(booklet, Walkthrough)
    positions, moves = replayed(game, edition.readings)
    assert len(game.panels) == len(moves)
    assert positions[0].top is None
    assert all(len(hand) == 13 and set(OWN_CARDS) <= set(hand) for hand in positions[0].hands)
    assert f"{edition.scenes.name(rules.winner(positions[-1]))} vinn" in text(game.panels[-1])


def test_every_division_is_true_and_written_the_norwegian_way(made):
    everything = text(made[0])
    found = DIVISION.findall(everything)
    assert len(found) == everything.count(" : ") > 40
    for dividend, divisor, each, rest in found:
        assert divmod(int(dividend), int(divisor)) == (int(each), int(rest or 0))
    assert not re.search(r"[÷×/{}*`]|None", everything)


def test_each_puzzle_has_one_winning_move_and_takes_three(made):
    booklet, edition = made

    @cache
    def wins(position, own_moves):
        if (winner := rules.winner(position)) is not None:
            return winner == 1
        moves = rules.legal_moves(position, edition.readings)
        after = [rules.play(position, move, edition.readings) for move in moves]
        if position.turn == 1:
            return own_moves > 0 and any(wins(p, own_moves - 1) for p in after)
        return all(wins(p, own_moves) for p in after)

    grammar = Grammar(edition.language)
    *asked, _ = parts(section(booklet, "oppgaver"), Figure)
    *solved, _ = parts(section(booklet, "losninger"), Example)
    assert len(solved) == 3
    for figure, solution in zip(asked, solved, strict=True):
        (start, *_, end), moves = replayed(solution, edition.readings)
        legal = rules.legal_moves(start, edition.readings)
        winning = [m for m in legal if wins(rules.play(start, m, edition.readings), 99)]
        assert winning == [moves[0]]
        assert len(legal) > 1
        assert wins(start, 3)
        assert not wins(start, 2)
        assert rules.winner(end) == 1
        assert grammar.the(moves[0].rank) in as_plain(solution.blocks[0].text)
        assert figure.picture == edition.scenes.position(start)
        assert not re.search("hake|kryss|opp", figure.picture.alt)


def test_the_tables_are_the_rules(made):
    booklet, edition = made
    (matrix,) = parts(section(booklet, "hva-passer"), Table)
    (reference,) = parts(section(booklet, "huskeark"), Table)
    for top, row, (_, cards) in zip(VALUES, matrix.rows, reference.rows, strict=True):
        fitting = [value for value in VALUES if rules.fits(value, top, edition.readings)]
        assert [value for value, cell in zip(VALUES, row[1:], strict=True) if cell] == fitting
        words = as_plain(cards).split(", ")
        assert [int(w) for w in words if w.isdigit()] == [v for v in fitting if v in NUMBERS]
        assert ("dame" in words) == (edition.readings.faces == "playable" and 12 in fitting)


def test_only_the_readings_in_force_are_stated_as_rules(made):
    booklet, edition = made
    outside_answers = text((booklet.front, *(s for s in booklet.sections if not parts(s, Answer))))
    options = text(section(booklet, "flere-mater"))
    for question, choices in Readings.questions().items():
        for reading in choices:
            rule = edition.plain(f"rule.{question}.{reading}")
            if reading == booklet.rules[question] and edition.can_arise(question):
                assert rule in text(booklet.front)
                assert rule in text(section(booklet, "huskeark"))
            elif reading == booklet.rules[question]:
                assert rule in options
                assert rule not in text(booklet.front)
            else:
                assert rule not in outside_answers


def test_the_front_lists_the_house_rules(made):
    booklet, edition = made
    listed = [item for box in parts(booklet.front, Callout) for item in box.blocks[0].items]
    texts = Texts(edition.language, "delkonge/booklet.house-rules")
    assert listed == [texts.rich(f"{q}.{r}") for q, r in edition.readings.house_rules().items()]


def test_every_question_is_answered_by_the_reading_in_force(made):
    booklet, edition = made
    found = {answer.id: answer for answer in parts(booklet, Answer)}
    assert tuple(found)[:5] == LEDGER.question_ids
    assert tuple(found)[-2:] == ("deck-count", "one-way-summary")
    assert re.fullmatch(r"Kan j?eg legg\w+ ei?n ått.r på ei?n ått.r\?", found["equal"].question)
    for question, reading in booklet.rules.items():
        by_the_text = "open" if question == "joker" else "settled"
        changed = question in edition.readings.house_rules()
        assert found[question].status == ("house-rule" if changed else by_the_text)
        said = text(found[question])
        in_force = said.index(edition.plain(f"rule.{question}.{reading}"))
        standard = said.index(edition.plain(f"rule.{question}.{STANDARD.to_json()[question]}"))
        assert (in_force < standard) == changed


def test_pictures_have_words_and_hold_cards_that_exist_together(made):
    booklet, edition = made
    assert all(len(picture.alt) > 15 for picture in parts(booklet, Picture))
    setup, readings = edition.setup, edition.readings
    lines = (
        *cases.examples(setup, readings).values(),
        seeded.whole_game(setup, readings),
        *(puzzle.line for puzzle in seeded.puzzles(setup.players, readings)),
    )
    for turn in (turn for line in lines for turn in line):
        hands, top = turn.cards
        assert tuple(tuple(card.rank for card in hand) for hand in hands) == turn.before.hands
        assert (top is None) == (turn.before.top is None)
        seen = [top, *(card for hand in hands for card in hand)]
        assert len(set(seen)) == len(seen)
        for hand, suit in zip(hands, SEAT_SUITS, strict=False):
            assert {card.suit for card in hand if card.rank in OWN_CARDS} <= {suit}


@pytest.mark.parametrize("position", ["2 2 K / 2 2 K @ 2", "K / K @ 12"])
def test_a_position_that_no_deck_can_show_is_refused(position):
    with pytest.raises(ValueError, match=r"deck|replay"):
        layout(parse_position(position))


def test_every_gap_has_an_answer_and_every_verdict_says_what_it_assumes():
    found = stored.text_findings().load()
    given = {a.id: a for a in parts(build(3, False, STANDARD, "nb"), Answer)}
    answered = {*given, *(id for note in given for id in answers.NOTES.get(note, ()))}
    assert all(cover[0] in answered for cover in found.gaps.values())
    assert given["lead-face"].status_label == "Vårt tillegg"
    assumptions = Texts("nb", "delkonge/ledger.assumptions")
    for question in found.questions:
        said = text(given[question.id])
        ids = tuple(a.id for a in LEDGER.assumptions if assumptions.plain(a.id) in said)
        assert ids == question.rests_on


def test_the_answers_follow_the_verdicts():
    edition = Edition(Setup(), STANDARD, "nb")
    settled = Question("hold-back", {"nothing": (), "anything": (("D7",),)})
    opened = replace(settled, conflicts={"nothing": (), "anything": ()})
    first, second = parts(answers.section(edition, TextFindings((settled, opened))), Answer)[:2]
    assert (first.status, second.status) == ("settled", "open")
    assert "bli enige" not in text(first.blocks)
    assert "bli enige" in text(second.blocks)
    assert edition.plain("rule.hold-back.anything") in text(second)


@pytest.mark.slow
def test_a_claim_that_a_house_rule_breaks_is_not_called_proved():
    evidence = text(build(2, False, Readings(faces="playable"), "nb").sections[-1])
    assert re.search("gjelder ikke[^«]*«Bildekortene", evidence)


def test_the_standard_booklet_is_the_same_each_time_and_loads_no_solver():
    script = (
        "import hashlib, sys\n"
        "from explain.delkonge.booklet.contents import build\n"
        "from explain.document.blocks import Drawing, Span, walk\n"
        "from verify.delkonge.rules import STANDARD\n"
        "parts = walk(build(3, True, STANDARD, 'nb'))\n"
        "kept = [p.body if isinstance(p, Drawing) else p for p in parts]\n"
        "words = str([p for p in kept if isinstance(p, str | Span)])\n"
        "print(hashlib.sha256(words.encode()).hexdigest())\n"
        "assert not {'z3', 'numba'} & set(sys.modules)\n"
    )
    digests = {subprocess.check_output([sys.executable, "-c", script]) for _ in range(2)}
    assert len(digests) == 1
