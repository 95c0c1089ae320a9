"""The parts of `verify delkonge` with no command, and their screen."""

from functools import partial
from random import Random
from typing import Any

from rich.text import Text

from verify.cli import findings, screen
from verify.cli.any_game.whole_check import WholeCheck
from verify.cli.delkonge import balance, views
from verify.cli.screen import View, part
from verify.delkonge import agreement, rules, stored
from verify.delkonge.notation import format_move, format_position
from verify.delkonge.play import values
from verify.delkonge.proofs import claims, lengths
from verify.delkonge.results import GameLengths
from verify.delkonge.rules import Readings, Setup
from verify.delkonge.states import count
from verify.delkonge.text.settle import TEXT
from verify.delkonge.wins import find, search
from verify.engines.workers.jobs import Job
from verify.results import Claim, Json, Undecided


class DelkongeCheck(WholeCheck):
    def __init__(self, setup: Setup, readings: Readings, seed: int) -> None:
        self.setup, self.readings, self.seed = setup, readings, seed
        self.deal = rules.deal(setup, Random(seed))
        prove = partial(claims.prove, setup=setup, readings=readings)
        super().__init__(TEXT, claims.CLAIM_IDS, prove, partial(agreement.compare, setup, readings))
        bound = partial(lengths.game_lengths, setup, readings, prove_bound=False)
        self.lengths = Job("Bounding game length", bound)
        self.endgame = Job("Finding an endgame", partial(find.endgame, setup, readings))
        self.graph = Job("Enumerating the deal", partial(count.count, self.deal, readings))
        self.solve = Job("Solving the deal", partial(search.solve, self.deal, readings))
        self.fairness = Job("Playing games", stored.seats(setup, readings, seed).obtain)
        self.values = Job("Analysing the values", partial(values.analyse, setup, readings))
        self.graph.needs = self.solve.needs = self.fairness.needs = "numba"

    @property
    def proved_lengths(self) -> GameLengths | Undecided:
        """The longest game's bound is the claim `terminates`, which is proved only once."""
        found = self.lengths.result
        ends = next(claim for claim in self.claims if claim.id == claims.Terminates.id)
        if isinstance(found, Undecided) or ends.verdict == "holds":
            return found
        return Undecided("no bound on a game's length was proved")

    def other_jobs(self) -> list[Job[Any]]:
        return [
            *self.text_jobs,
            self.graph,
            self.solve,
            self.endgame,
            self.lengths,
            self.values,
            self.fairness,
        ]

    def to_json(self) -> Json:
        solved = self.solve.result
        return {
            "players": self.setup.players,
            "jokers": self.setup.jokers,
            "hand_size": self.setup.hand_size,
            "seed": self.seed,
            "lengths": self.proved_lengths.to_json(),
            "values": self.values.result.to_json(),
            "fairness": self.fairness.result.to_json(),
            "deal": format_position(self.deal),
            "graph": self.graph.result.to_json(),
            "solve": (
                solved if isinstance(solved, Undecided) else solved.written(format_move)
            ).to_json(),
            "endgame": self.endgame.result.to_json(),
        }

    def title(self) -> Text:
        setup, readings = self.setup, self.readings
        return screen.title(
            f"Delkonge · {setup.players} players · {screen.count(setup.hand_size, 'card')} dealt · "
            f"{screen.count(setup.jokers, 'joker') if setup.jokers else 'no jokers'}",
            readings,
        )

    def counterexample(self, claim: Claim) -> View:
        return views.counterexample(self.readings, claim)

    def view(self) -> View:
        readings = self.readings
        yield screen.heading("Every deal")
        yield from part(self.proved_lengths, _lengths)
        yield from part(self.values.result, lambda v: [screen.table(views.value_summary(v))])
        yield from part(self.fairness.result, lambda found: balance.seat_chances(found.result))
        yield screen.heading("One deal", f"seed {self.seed}, with open hands, by exhaustive search")
        yield views.position(self.deal)
        yield from part(self.graph.result, lambda size: [findings.graph_size(size)])
        yield from part(self.solve.result, lambda s: [findings.forced_win(s.written(format_move))])
        yield screen.heading("An endgame", "found by Z3, confirmed by search")
        yield from part(self.endgame.result, lambda found: views.endgame(found, readings))
        yield from screen.commands(self._suggestions(), readings)

    def _suggestions(self) -> list[list[str]]:
        suggestions = [["delkonge", "settle", "equal"], ["delkonge", "gaps"]]
        suggestions.append(["delkonge", "balance", "--players", str(self.setup.players)])
        if not isinstance(self.endgame.result, Undecided):
            position = format_position(self.endgame.result.position)
            suggestions += [
                ["delkonge", "graph", position, "--export", "endgame.svg"],
                ["delkonge", "solve", position, "--engine", "z3"],
            ]
        if self.readings.faces == "thrown":
            players = str(self.setup.players)
            suggestions.append(["delkonge", "--players", players, "--rule", "faces=playable"])
        return suggestions


def _lengths(found: GameLengths) -> View:
    yield screen.table(
        (name, f"{extreme}: {extreme.proof}")
        for name, extreme in (("Shortest game", found.shortest), ("Longest game", found.longest))
    )
