"""`verify delkonge solve --unseen`: forced wins against hidden cards."""

from functools import partial

from rich.text import Text

from verify.cards import format_card, format_cards, parse_cards
from verify.cli import screen
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions
from verify.cli.screen import View
from verify.delkonge import notation
from verify.delkonge.holdings import HiddenPosition
from verify.delkonge.notation import format_move
from verify.delkonge.results import FailedMove, HiddenSolution
from verify.delkonge.rules import Readings
from verify.delkonge.wins import hidden
from verify.errors import BadInput


def answer_if_hidden(
    text: str, cards: str, options: CommonOptions, z3: bool, certificate: bool
) -> None:
    """Ends the command, unless the position has no hidden card and so is plain open play."""
    try:
        unseen = parse_cards(cards)
    except BadInput as error:
        raise BadInput(f"In --unseen: {error}") from None
    position, readings = notation.parse_hidden_position(text, unseen), options.readings(Readings)
    for flag, used in (("--engine z3", z3), ("--certificate", certificate)):
        if used:
            raise BadInput(f"{flag} is for open hands only. Leave out either it or --unseen.")
    if not position.other.hidden:
        return
    invocation = Invocation(options, readings)
    solution = invocation.compute("Solving", partial(hidden.solve, position, readings))
    about = {
        "position": notation.format_hidden_position(position),
        "unseen": list(map(format_card, position.other.unseen)),
    }
    invocation.answer(about | solution.to_json(), _view(position, solution, readings))


def _view(position: HiddenPosition, solution: HiddenSolution, readings: Readings) -> View:
    rows = [
        ("Seat 1", format_cards(position.hand)),
        ("Seat 2", notation.format_holdings(position.other)),
        ("Unseen", format_cards(position.other.unseen)),
    ]
    if position.top is not None:
        rows.append(("On top", str(position.top)))
    yield screen.title("Delkonge", readings)
    yield screen.table((Text(name, "dim"), shown) for name, shown in rows)
    yield screen.heading("Forced wins", "against every holding, by exhaustive search")
    yield screen.indented(_verdict(solution))
    if solution.failures:
        yield screen.heading("What can go wrong")
        yield screen.table(
            (screen.strong(format_move(failure.move)), _why(failure, solution.complete))
            for failure in solution.failures
        )
    if not solution.complete:
        yield screen.note("The verdict is exact, but not every holding was tried with open hands.")


def _verdict(solution: HiddenSolution) -> Text:
    if solution.winning_moves:
        moves = screen.listing(map(format_move, solution.winning_moves), "or")
        rest = f", whatever is hidden, by playing {moves}."
        return Text.assemble(("Seat 1 can force a win", "bold"), rest)
    rest = "."
    if solution.beaten_by is not None:
        rest += f" If seat 2 hides {format_cards(solution.beaten_by)}, every move loses."
    elif solution.wins_with_open_hands:
        rest += (
            " With open hands it would beat every holding, but no single strategy beats them all."
        )
    return Text.assemble(("Seat 1 cannot force a win", "bold"), rest)


def _why(failure: FailedMove, complete: bool) -> str:
    if failure.reply is None:
        return "Gives up the king."
    reply = format_move(failure.reply)
    if failure.beaten_by is not None:
        return f"If seat 2 hides {format_cards(failure.beaten_by)}, it answers {reply} and wins."
    if complete:
        return f"Would win with open hands, but after the answer {reply} seat 1 has to guess."
    return f"After the answer {reply}, no single strategy beats every holding."
