"""The parts of `verify kongens-gull` with no command, and their screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.text import Text

from verify.cards import format_cards
from verify.cli import findings, screen
from verify.cli.any_game.whole_check import WholeCheck
from verify.cli.kongens_gull import views
from verify.cli.screen import View, part
from verify.engines.workers.jobs import Job
from verify.kongens_gull import agreement, stored
from verify.kongens_gull.play.odds import odds
from verify.kongens_gull.play.seats import SeatChances, seat_chances
from verify.kongens_gull.play.simulate import prepare
from verify.kongens_gull.proofs import claims, extremes, leaving_rule
from verify.kongens_gull.results import TOKENS_ENOUGH_IN, BestPlay, Extremes, Tokens
from verify.kongens_gull.rules import Readings, Setup
from verify.kongens_gull.text.settle import TEXT
from verify.results import Claim, Json
from verify.stored import Obtained


class KongensGullCheck(WholeCheck):
    def __init__(
        self,
        setup: Setup,
        readings: Readings,
        seed: int,
        solving: Callable[[], Obtained[BestPlay]],
        *,
        fresh: bool,
    ) -> None:
        self.setup, self.readings, self.seed = setup, readings, seed
        prove = partial(claims.prove, setup=setup, readings=readings)
        super().__init__(TEXT, claims.CLAIM_IDS, prove, partial(agreement.compare, setup, readings))
        self.extremes = Job("Bounding the game", partial(extremes.extremes, setup, readings))
        self.leaving = Job("Proving the leaving rule", partial(leaving_rule.prove, setup, readings))
        self.solve = Job("Solving", solving)
        thumb = stored.rule_of_thumb(setup, readings, seed)
        tokens = stored.tokens(setup, readings, seed)
        self.thumb = Job("Fitting a rule of thumb", partial(thumb.obtain, fresh=fresh))
        self.tokens = Job("Sampling games", partial(tokens.obtain, fresh=fresh))
        self.seats = Job("Renaming the seats", partial(seat_chances, setup, readings, seed))
        compiling = Job("Compiling the simulation", partial(prepare, setup, readings))
        self.compiling = [compiling] if fresh or tokens.load() is None else []
        self.odds = odds(setup)
        # These two take long, so they are quoted only where they are stored.
        self.states = None if fresh else stored.state_count(setup, readings).load()
        self.match = None if fresh else stored.thumb_match(setup, readings).load()

    def other_jobs(self) -> list[Job[Any]]:
        # On a first run, compiling takes most of the time. Z3 works while the solver compiles the
        # parts that the simulation shares, and the jobs that need both kernels come last.
        return [
            self.solve,
            *self.text_jobs,
            self.extremes,
            self.leaving,
            self.seats,
            *self.compiling,
            self.tokens,
            self.thumb,
        ]

    def other_claims(self) -> list[Claim]:
        return [self._leaving_rule()]

    def _leaving_rule(self) -> Claim:
        return findings.claims_of({leaving_rule.CLAIM_ID: self.leaving})[0]

    def to_json(self) -> Json:
        return {
            "players": self.setup.players,
            "jokers": self.setup.jokers,
            "rounds": self.setup.rounds,
            "deck": format_cards(self.setup.deck),
            "seed": self.seed,
            "extremes": self.extremes.result.to_json(),
            "tokens": self.tokens.result.to_json(),
            "states": Obtained(self.states, True).to_json() if self.states else None,
            "odds": self.odds.to_json(),
            "fairness": self.seats.result.to_json(),
            "solve": self.solve.result.to_json(),
            "thumb": self.thumb.result.to_json(),
            "thumb_match": Obtained(self.match, True).to_json() if self.match else None,
            "leaving_rule": self._leaving_rule().to_json(),
        }

    def title(self) -> Text:
        return views.title(self.setup, self.readings)

    def counterexample(self, claim: Claim) -> View:
        return views.counterexample(self.setup, self.readings, claim)

    def view(self) -> View:
        setup, readings = self.setup, self.readings
        yield screen.heading("Every game", "bounds by Z3, with games that the plain rules replayed")
        yield from part(self.extremes.result, _extremes)
        yield from part(self.tokens.result, _tokens)
        if self.states:
            yield views.state_count(Obtained(self.states, True))
        yield screen.heading("Odds", "round 1, if someone always stays; exact")
        yield from views.odds_sparkline(self.odds)
        yield views.odds_summary(self.odds)
        yield screen.heading("Is it fair?", "by symmetry")
        yield from part(self.seats.result, _seats)
        yield screen.heading("Best play", views.BEST_PLAY_AIM)
        yield from part(self.solve.result, views.best_play)
        yield from part(self.thumb.result, views.rule_of_thumb)
        if self.match:
            yield from views.thumb_match(Obtained(self.match, True))
        elif setup.players > 1:
            yield screen.note("That says little of who wins. The command thumb plays whole games.")
        yield screen.heading("One player alone", "in round 1, by Z3")
        rule = self._leaving_rule()
        yield screen.table([(screen.verdict(rule.verdict), rule.statement or rule.scope)])
        if rule.verdict == "holds":
            yield screen.note(
                "That is: multiply the gold that you hold by the number of cards left that would "
                "catch you. No other play gets more gold from the round on average."
            )
        yield from screen.commands(
            [
                ["kongens-gull", "replay", "7 J 5 out:1,3 9 J / 10 out:2"],
                ["kongens-gull", "advise", "10 J 8 Q 5"],
                ["kongens-gull", "simulate", "--strategy", "to-win", "best", "thumb"],
                ["kongens-gull", "settle", "remainder"],
                ["kongens-gull", "gaps"],
            ],
            readings,
        )


def _extremes(found: Extremes) -> View:
    yield screen.table(
        [
            ("Longest round", str(found.longest_round)),
            ("Most for one player", str(found.most_gold)),
            ("Most in play at once", str(found.most_tokens)),
        ]
    )


def _seats(found: SeatChances) -> View:
    if found.each is None:
        yield screen.indented(
            f'No: after "{found.unequal}", the seats\' numbers make a difference.'
        )
        return
    yield screen.indented(
        f"Each seat's chance is {screen.percent(found.each)} among players who play alike. All "
        f"choose at once, and a sample of {found.games} games went the same way with the seats "
        "renamed."
    )


def _tokens(found: Obtained[Tokens]) -> View:
    sample = found.result
    yield screen.indented(
        f"{screen.count(sample.tokens, 'token')} are enough in {TOKENS_ENOUGH_IN * 100} % of games "
        f"under best play (a sample of {sample.games:,}, 95 % interval {sample.low} to "
        f"{sample.high}){views.origin(found.stored)}."
    )
