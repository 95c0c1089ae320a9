"""`verify GAME gaps`: what the clauses leave undecided, and what covers it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from rich.text import Text

from verify.cli import screen
from verify.cli.findings import OUR_STEP
from verify.cli.invocation import Invocation
from verify.cli.options import CommonOptions, Smtlib, Without
from verify.cli.screen import View
from verify.ledger import Ledger
from verify.results import Gap, Gaps

if TYPE_CHECKING:
    from verify.engines.text.rule_text import RuleText


@dataclass(frozen=True)
class GapsOptions:
    without: Without = None
    smtlib: Smtlib = None


def run(text: "RuleText[Any]", asked: GapsOptions, options: CommonOptions) -> NoReturn:
    readings = options.readings(text.readings)
    left_out = text.ledger.left_out(asked.without or ())
    invocation = Invocation(options, readings, asked.smtlib)
    found = invocation.compute("Looking for gaps", partial(text.gaps, left_out))
    view = _view(found, text.ledger, left_out, house_rules=bool(readings.house_rules()))
    invocation.answer({"without": list(left_out)} | found.to_json(), view)


def summary(found: Gaps) -> str:
    if found.contradiction:
        return "The clauses contradict each other, so no gap can be told from a rule."
    by_question = sum(bool(gap.questions) for gap in found.found)
    by_assumption = len(found.found) - by_question - len(found.uncovered)
    return (
        f"The text leaves {screen.count(len(found.found), 'point')} undecided. Questions cover "
        f"{by_question} and our assumptions {by_assumption}, "
        + (f"but nothing covers {len(found.uncovered)}." if found.uncovered else "so none is left.")
    )


def _view(found: Gaps, ledger: Ledger, left_out: Sequence[str], *, house_rules: bool) -> View:
    dropped = f", without {screen.listing(left_out)}" if left_out else ""
    yield screen.title(f"{ledger.game}: what does the text leave undecided{dropped}?")
    if house_rules:
        yield screen.note("House rules do not bear on this: it judges the text.")
    yield screen.indented(summary(found))
    if found.contradiction:
        yield screen.indented(screen.table(("·", step) for step in found.contradiction))
    groups = {
        "Covered by nothing": found.uncovered,
        "Covered by a question": [gap for gap in found.found if gap.questions],
        "Covered by an assumption": [g for g in found.found if g.assumptions and not g.questions],
    }
    for heading, gaps in groups.items():
        if gaps:
            yield screen.heading(heading)
        for gap in gaps:
            yield from _gap(gap, ledger)
    yield ""
    yield screen.note(
        f"Z3 tried {found.examined:,} cases against the clauses alone. "
        f"A matter that none of the cases touches is not found. {OUR_STEP}"
    )


def _gap(gap: Gap, ledger: Ledger) -> View:
    about = gap.about[0].upper() + gap.about[1:]
    style = "bold" if gap.covered_by else "bold red"
    yield screen.indented(
        Text.assemble((about, style), (f"  {screen.count(gap.cases, 'case')}", "dim"))
    )
    one, other = gap.outcomes
    rows = [("Either", one), ("or", other)]
    if gap.game:
        rows.append(("as in", gap.game.get("position") or _history(gap.game)))
    if gap.questions:
        rows.append((gap.questions[0], ledger.question(gap.questions[0]).wording))
    else:
        rows += [(id, ledger.entry(id).text) for id in gap.assumptions]
    yield screen.indented(screen.table((Text(key, "dim"), words) for key, words in rows))


def _history(game: dict[str, Any]) -> str:
    return f"{game['history']}   ({screen.count(game['players'], 'player')})"
