"""Forced wins in the last round: Z3 proves one, and a replayed line of play refutes one.

A seat's only decision is when to leave. So it has no forced win exactly when some line beats it
if it stays to the end, and at each choice on that line some other line beats it if it leaves.
"""

from collections.abc import Callable, Iterator
from itertools import count

import z3

from verify import budget
from verify.cards import JOKER, Rank
from verify.engines.smt import queries
from verify.engines.smt.queries import Term
from verify.errors import BadInput, Disagreement
from verify.kongens_gull import rules
from verify.kongens_gull.notation import Out, Word, format_history
from verify.kongens_gull.results import Decision, LastRound, Overtaking, WinningStrategy
from verify.kongens_gull.rules import GOLD, GUARDS, STANDARD, Phase, Readings, Setup, Table
from verify.kongens_gull.wins.last_round_logic import LaterTable, RestOfRound, rivals_inside

MOST_QUERIES = 600
"""The limit for each seat. Like the next it is a count, so every machine gives up alike."""
_MOST_Z3_STEPS = 50_000_000

Move = Rank | tuple[int, ...]
"""A card, or the seats that leave at a choice."""
Line = tuple[Move, ...]


def decide(table: Table, setup: Setup, readings: Readings = STANDARD) -> LastRound:
    """Who can force a win from a choice in the last round, or how the leader can be caught up."""
    if table.round != setup.rounds or table.phase is not Phase.CHOICE:
        raise BadInput(
            f"Forced wins are decided at a choice in round {setup.rounds}. "
            "End the history on a card of that round."
        )
    seats = range(1, setup.players + 1)
    leader = max(seats, key=lambda s: table.banked[s - 1] + table.held * (s in table.inside))
    # The others can copy a poorer seat inside, and can leave at once to beat a poorer one outside.
    richest_inside = max(table.inside, key=lambda seat: table.banked[seat - 1])
    overtakings = {}
    for seat in dict.fromkeys((leader, richest_inside)):
        outcome = _Adversary(seat, readings).judge(table)
        if isinstance(outcome, WinningStrategy):
            return LastRound(leader, seat, outcome)
        overtakings[seat] = outcome
    return LastRound(leader, overtakings=overtakings[leader])


class _Adversary:
    """The cards and all the other players, together against one seat.

    Moves are tried in a fixed order and Z3 says only which are hopeless, so no line depends on
    the models that it finds.
    """

    def __init__(self, seat: int, readings: Readings) -> None:
        self.seat, self.readings = seat, readings
        self._lines: dict[Table, Line | None] = {}
        self._queries = count(1)

    def judge(self, table: Table) -> WinningStrategy | tuple[Overtaking, ...]:
        if self.seat not in table.inside:
            line = self._line(table)
            return WinningStrategy("wait") if line is None else (self._replayed(table, None, line),)
        if (leaving := self._line_if_leaving(table)) is None:
            return WinningStrategy("leave")
        if (staying := self._line(table)) is None:
            return self._staying_strategy(table)
        return self._replayed(table, "leave", leaving), self._replayed(table, "stay", staying)

    # The search

    def _line(self, table: Table) -> Line | None:
        """Finds moves that beat the seat if it stays, and give it no safe moment to leave."""
        key = table._replace(drawn=tuple(sorted(table.drawn)))
        if key not in self._lines:
            line = self._obvious_line(table)
            if line is None and table.phase is not Phase.ENDED and self._may_be_beaten(table):
                line = self._first_line(table, self._moves(table))
                if line is None and self.seat not in table.inside:
                    raise Disagreement(f"The plain rules cannot overtake as Z3 did from {table}.")
            self._lines[key] = line
        return self._lines[key]

    def _line_if_leaving(self, table: Table) -> Line | None:
        if (line := self._obvious_line_if_leaving(table)) is not None:
            return line
        future = RestOfRound(table, self.seat, self.readings)
        if not self._possible("leave", future, future.loses_by_leaving(future.now)):
            return None
        if (line := self._first_line(table, self._groups(table, self.seat))) is None:
            raise Disagreement(f"The plain rules cannot overtake as Z3 did from {table}.")
        return line

    def _first_line(self, table: Table, moves: Iterator[Move]) -> Line | None:
        for move in moves:
            if (rest := self._line(self._after(table, move))) is not None:
                return (move, *rest)
        return None

    def _may_be_beaten(self, table: Table) -> bool:
        """Is False only if the seat has a forced win. For a seat that is out, it is exact."""
        if self.seat not in table.inside:
            future = RestOfRound(table, self.seat, self.readings)
            return self._possible("out", future, future.overtaken(future.now))
        if table.phase is Phase.CHOICE and self._line_if_leaving(table) is None:
            return False
        beaten, threatened = self._beaten(table), rules.bust_chance(table) > 0
        if beaten and threatened:
            return True
        if not beaten and not self._can_be_cornered(table, RestOfRound.falls_behind_by_staying):
            return False
        return threatened or self._can_be_cornered(table, RestOfRound.loses_by_staying)

    def _can_be_cornered(
        self, table: Table, harm: Callable[[RestOfRound, LaterTable], Term]
    ) -> bool:
        """Whether the seat can come to a choice where staying does this harm and leaving loses."""
        future = RestOfRound(table, self.seat, self.readings)
        last = future.later_choice()
        return self._possible("trap", future, harm(future, last), future.loses_by_leaving(last))

    def _moves(self, table: Table) -> Iterator[Move]:
        if table.phase is Phase.CHOICE:
            return self._groups(table)
        return iter(sorted(set(table.deck), key=lambda rank: self._urgency(table, rank)))

    def _groups(self, table: Table, *along: int) -> Iterator[Move]:
        """Lists who may leave: at most one rival who banks a lead, and otherwise the poorest."""
        rivals = rivals_inside(table, self.seat)
        staying = self.seat in table.inside and not along
        groups = [rivals[1:], [], *(rivals[kept:] for kept in range(len(rivals)))]
        for index, banker in enumerate(rivals if staying else rivals[:1]):
            groups += [[banker, *rivals[kept:]] for kept in range(len(rivals), index, -1)]
        return iter(dict.fromkeys(tuple(sorted((*along, *group))) for group in groups))

    def _urgency(self, table: Table, rank: Rank) -> tuple[int, int]:
        """Sorts first the cards that most often beat the seat."""
        if rules.catches(table, rank):
            return (0 if self._beaten(table) else 5), rank
        threatens = rank in GUARDS and table.deck.count(rank) > 1 and not rules.bust_chance(table)
        if threatens and (self.seat in table.inside or self._beaten(table)):
            return 1, rank
        if rank == JOKER:
            return (1 if self._jokers_would_do(table) else 3), rank
        return (2 if rank in GOLD else 4), -rank

    def _jokers_would_do(self, table: Table) -> bool:
        """Whether the richest rival could catch up by leaving alone with the jokers to come."""
        shown = table._replace(drawn=table.drawn + (JOKER,) * table.deck.count(JOKER))
        richest = rivals_inside(table, self.seat)[:1]
        return self._beaten(rules.depart(shown._replace(after_gold=False), richest, self.readings))

    # Lines that need no solver

    def _obvious_line(self, table: Table) -> Line | None:
        line = self._played_out(table, crowd=False)
        # Where remainders pile up, a crowd inside makes the pile for one rival to take.
        if line is None and self.readings.remainder == "left-behind":
            return self._played_out(table, crowd=True)
        return line

    def _played_out(self, table: Table, *, crowd: bool) -> Line | None:
        """The richest rival stays on, and leaves once that is enough."""
        line: list[Move] = []
        while table.phase is not Phase.ENDED:
            if table.phase is Phase.DRAW:
                move = next(self._moves(table))
            elif self.seat in table.inside and self._obvious_line_if_leaving(table) is None:
                return None
            else:
                move = self._obvious_group(table, crowd=crowd)
            line.append(move)
            table = self._after(table, move)
        return tuple(line) if self._beaten(table) else None

    def _obvious_line_if_leaving(self, table: Table) -> Line | None:
        for group in self._groups(table, self.seat):
            if (rest := self._obvious_line(self._after(table, group))) is not None:
                return (group, *rest)
        return None

    def _obvious_group(self, table: Table, *, crowd: bool) -> Move:
        rivals = rivals_inside(table, self.seat)
        for group in (rivals, rivals[:1]):
            after = rules.depart(table, group, self.readings)
            if self._beaten(after) and (self.seat not in table.inside or rules.bust_chance(table)):
                return tuple(sorted(group))
        return () if crowd else tuple(sorted(rivals[1:]))

    # Strategies

    def _staying_strategy(self, table: Table) -> WinningStrategy:
        """Finds the simplest strategy that Z3 proves, for a seat that wins by staying now."""
        future = RestOfRound(table, self.seat, self.readings)
        last = future.later_choice()
        held = self._least(future, last.held, future.loses_by_staying(last))
        if held is None:
            return WinningStrategy("stay")
        if not self._possible("holding", future, last.held >= held, future.loses_by_leaving(last)):
            return WinningStrategy("stay-until-holding", held)
        if not self._beaten(table):
            future = RestOfRound(table, self.seat, self.readings)
            last = future.later_choice()
            stake = last.held + last.remainder + last.jokers * rules.joker_worth(table.round)
            worth = self._least(future, stake, future.falls_behind_by_staying(last))
            if not self._possible("worth", future, stake >= worth, future.loses_by_leaving(last)):
                return WinningStrategy("stay-until-worth", worth)
        return WinningStrategy("stay-until-safe")

    def _least(self, future: RestOfRound, amount: Term, risk: Term) -> int | None:
        """The least amount at which the risk arises. Below it, staying is safe."""
        solution = self._session("risk", future, risk).least([amount])
        return None if solution is None else queries.value(solution, amount)

    # The solver and the plain rules

    def _possible(self, label: str, future: RestOfRound, *goals: Term) -> bool:
        return self._session(label, future, *goals).find() is not None

    def _session(self, label: str, future: RestOfRound, *goals: Term) -> queries.Session:
        number = next(self._queries)
        budget.checkpoint(f"{number - 1} queries on a forced win for seat {self.seat}")
        if number > MOST_QUERIES:
            raise budget.give_up(f"{MOST_QUERIES} queries did not decide seat {self.seat}'s win")
        solver = z3.SimpleSolver()
        solver.set("rlimit", _MOST_Z3_STEPS)
        name = f"last-round-seat-{self.seat}-{number:03}-{label}"
        return queries.Session(name, *future.facts, *goals, solver=solver)

    def _after(self, table: Table, move: Move) -> Table:
        if isinstance(move, tuple):
            return rules.choose(table, move, self.readings)
        return rules.draw(table, move, self.readings)

    def _beaten(self, table: Table) -> bool:
        """Whether another bank is as large as the seat's."""
        return sum(gold >= table.banked[self.seat - 1] for gold in table.banked) > 1

    def _replayed(self, table: Table, choice: Decision | None, line: Line) -> Overtaking:
        history: list[Word] = []
        for move in line:
            if not isinstance(move, tuple):
                history.append(move)
            elif move or not table.deck:
                # After the last card, staying together is the same as leaving together.
                history.append(Out(move or table.inside))
            table = self._after(table, move)
        if table.phase is not Phase.ENDED or not self._beaten(table):
            raise Disagreement(f'"{format_history(history)}" does not beat seat {self.seat}.')
        return Overtaking(choice, tuple(history), table.banked)
