"""How Delkonge's positions, lines and results look in the terminal."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from verify.cli import screen
from verify.cli.screen import View
from verify.delkonge import reasons, rules
from verify.delkonge.notation import Line, format_hand, format_move, format_position
from verify.delkonge.results import Endgame, ValueAnalysis
from verify.delkonge.rules import Move, Position, Readings
from verify.delkonge.text.reach import Reached
from verify.results import Claim, Question


def position(shown: Position) -> RenderableType:
    rows = [
        (Text(f"Seat {seat}", "dim"), format_hand(hand) if hand else "out")
        for seat, hand in enumerate(shown.hands, 1)
    ]
    if shown.top is not None:
        rows.append((Text("On top", "dim"), str(shown.top)))
    return screen.table(rows)


def line(start: Position, moves: Sequence[Move], readings: Readings) -> View:
    """Replays the moves, so that nothing is shown that the plain rules do not allow."""
    *before, end = rules.replay(start, moves, readings)
    rows = [
        (
            f"{number}.",
            f"Seat {at.turn}",
            screen.strong(format_move(move)),
            reasons.reason(at, move, readings),
        )
        for number, (at, move) in enumerate(zip(before, moves, strict=True), 1)
    ]
    if rows:
        yield screen.table(rows, numeric=[0])
    if (winner := rules.winner(end)) is not None:
        yield screen.indented(f"Seat {winner} is the last to hold a king, and wins (D14).")


def legal_moves(at: Position, readings: Readings) -> View:
    if not (moves := rules.legal_moves(at, readings)):
        yield screen.heading("No moves")
        yield from line(at, (), readings)
        return
    yield screen.heading("Seat 1 may play")
    yield screen.table(
        (screen.strong(format_move(move)), reasons.reason(at, move, readings)) for move in moves
    )
    if refusals := reasons.refusals(at, readings):
        yield screen.heading("Seat 1 may not play")
        yield screen.table(refusals.items())


def endgame(found: Endgame, readings: Readings) -> View:
    yield screen.indented(
        Text.assemble(
            (format_position(found.position), "bold"),
            f"   Only {format_move(found.move)} wins for seat 1, "
            f"in {screen.count(found.moves, 'move')} of its own:",
        )
    )
    yield from line(found.position, found.line, readings)


def counterexample(readings: Readings, claim: Claim) -> View:
    assert isinstance(claim.witness, Line)
    yield from game(readings, claim.witness)


def game(readings: Readings, played: Line) -> View:
    yield position(played.position)
    yield from line(played.position, played.moves, readings)


def differing_case(question: Question) -> View:
    assert isinstance(question.witness, Reached)
    game = question.witness.game
    yield format_position(question.witness.position)
    yield contrast(question.id, question.witness)
    moves = " ".join(map(format_move, game.moves))
    yield Text(f"It arises from the deal {format_position(game.position)} after {moves}.", "dim")


def value_summary(analysis: ValueAnalysis) -> list[tuple[str, str]]:
    easiest, chain = analysis.easiest, analysis.longest_chain
    answers = next(facts.cards for facts in analysis.values if facts.value in easiest)
    each = "it" if len(easiest) == 1 else "each"
    return [
        (
            "Easy to answer",
            f"{screen.listing(easiest)}, since {answers} of the cards 2–10 fit on {each}. "
            "Only 1 is easier.",
        ),
        (
            "Traps",
            f"{screen.listing(analysis.traps)}: no card 2–10 of another value fits on these.",
        ),
        (
            "Longest chain",
            f"{' '.join(map(str, chain))}: {len(chain)} different values, "
            "each of which fits on the one before.",
        ),
    ]


def value_table(analysis: ValueAnalysis) -> View:
    yield screen.table(
        (
            (
                screen.strong(str(facts.value)),
                str(facts.cards),
                screen.percent(facts.chance),
                " ".join(map(str, facts.answers)),
            )
            for facts in analysis.values
        ),
        ["On top", "Cards 2–10 that fit", "Dealt hands with one", "Values that fit"],
        numeric=[0, 1, 2],
    )
    yield ""
    yield screen.table(value_summary(analysis))
    yield screen.note("All is counted exactly, and every possible chain was tried.")


def contrast(question_id: str, witness: Line) -> str:
    """Where the witness's last move is made, and what each of the two readings allows there."""
    lead_up = witness.moves[:-1]
    allowed = {}
    for name, readings in Readings.first_two(question_id).items():
        positions = rules.replay(witness.position, lead_up, readings)
        allowed[name] = [format_move(move) for move in rules.legal_moves(positions[-1], readings)]

    end = positions[-1]
    holding = f"{end.turn} holds {format_hand(end.hand)}"
    if lead_up:
        played = " and ".join(
            f"seat {at.turn} plays {format_move(move)}"
            for at, move in zip(positions, lead_up, strict=False)
        )
        scene = f"After {played}, seat {holding}."
    else:
        table = "the table is empty" if end.top is None else f"the table shows {end.top}"
        scene = f"Seat {holding}, and {table}."

    (first, old), (second, new) = allowed.items()
    if set(old) < set(new):
        other = f"also allows {screen.listing([move for move in new if move not in old], 'or')}"
    else:
        other = f"allows only {screen.listing(new, 'or')}"
    only = screen.listing(old, "or")
    return f"{scene} The reading '{first}' allows only {only}, while '{second}' {other}."
