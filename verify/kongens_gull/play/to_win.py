"""Fits the player who plays for the win, a round at a time, to the table that it sits at.

A player's only decision is when to leave. So each sampled round is played once with the player
inside to the end, and once more for each choice, with the same cards and the player leaving there.
A regression on the differences gives the plan, as in Longstaff and Schwartz's method.
"""

from collections.abc import Sequence
from math import pi, sqrt

import numpy as np

from verify import budget
from verify.engines.sampling import estimates
from verify.kongens_gull.kernels import to_win
from verify.kongens_gull.kernels.tables import Floats
from verify.kongens_gull.play import batches
from verify.kongens_gull.play.batches import Batch, Forced, Plans, Small
from verify.kongens_gull.play.players import AtRandom, Best, Strategy, ToWin
from verify.kongens_gull.results import ThumbLimits
from verify.kongens_gull.rules import Phase, Readings, Setup, Table

FITTED_GAMES = 15_000
_CHOICES, _PASSES = 24, 2
"""Few rounds have more choices than this, and the plan learns nothing from the later ones."""
_SPREAD_GAMES = 4_000
_DECIMALS = 9


def fit(
    setup: Setup, readings: Readings, strategies: Sequence[Strategy],
    thumb: ThumbLimits | None = None, start: Table | None = None, games: int = FITTED_GAMES,
) -> Plans:  # fmt: skip
    """Fits the first seat that plays to win. It takes any other such seat for a best player."""
    seat = strategies.index(ToWin())
    rivals = [Best() if one == ToWin() else one for one in strategies]
    playing, staying = (
        batches.seating([*rivals[:seat], own, *rivals[seat + 1 :]], thumb)
        for own in (ToWin(), AtRandom(0))
    )
    seed = estimates.seed_for("to win", 0)
    batch, plans = Batch(setup, readings, games, seed, start), {}
    spread = _spread(setup, readings, seed) if batch.round < setup.rounds else 0
    first_card = -1 if start and start.phase is Phase.CHOICE else 0
    budget.reserve(games * _CHOICES * (2 * len(to_win.SIGNS) + 8))
    while True:
        plan = plans[batch.round] = to_win.new_plan(batch.round == setup.rounds)
        scale = spread * sqrt(setup.rounds - batch.round)
        seen = np.full((games, _CHOICES, len(to_win.SIGNS)), to_win.NOT_SEEN, np.int16)
        to_the_end = batch.trial()._replace(seen=seen)
        batch.play_round(to_the_end, playing, plan)
        stayed, left = _prospects(to_the_end.banked, seat, scale), np.zeros((games, _CHOICES))
        for choice in range(_CHOICES):
            signs, trial = seen[:, choice], batch.trial()
            reached, alone = signs[:, 0] != to_win.NOT_SEEN, signs[:, to_win.COMPANY] == 0
            leaving = Forced(seat, first_card + choice, True)
            batch.play_round(trial, staying, plan, leaving, reached & ~alone)
            # Once the others are out, leaving changes no bank but the player's own.
            banked = np.where(alone[:, None], to_the_end.banked, trial.banked)
            banked[alone, seat] = batch.games.banked[alone, seat] + signs[alone, to_win.HAUL]
            left[reached, choice] = _prospects(banked[reached], seat, scale)
        visits = np.zeros_like(plan.weights)
        for _ in range(_PASSES):
            to_win.learn(plan, visits, seen, left, stayed)
        if plan.is_last:
            return plans
        batch.play_round(batch.games, playing, plan)
        batch.advance()
        first_card = 0


def _spread(setup: Setup, readings: Readings, seed: int) -> float:
    """The scale of the logistic curve that varies as much as one round changes a lead."""
    batch = Batch(setup, readings, _SPREAD_GAMES, seed)
    batch.play_round(batch.games, batches.seating([Best()] * setup.players), to_win.new_plan(False))
    leads = batch.games.banked[:, 0].astype(np.int64) - batch.games.banked[:, -1]
    return max(1.0, sqrt(3 * int((leads**2).sum()) / _SPREAD_GAMES) / pi)


def _prospects(banked: Small, seat: int, scale: float) -> Floats:
    """The seat's share of the win if no round is left, and otherwise a smooth guess at it."""
    if not scale:
        return batches.shares(banked)[:, seat] / batches.WHOLE_WIN
    columns = np.ascontiguousarray(banked.T)
    behind = columns.max(axis=0) - columns
    # Rounded, since the last digit of an exponential depends on the processor.
    odds = np.exp(-np.arange(behind.max(initial=0) + 1) / scale).round(_DECIMALS)[behind]
    chances: Floats = odds[seat] / odds.sum(axis=0)
    return chances
