"""Whole games between strategies: who wins, and how many tokens the table needs."""

from collections.abc import Sequence

from verify.engines.sampling import estimates
from verify.engines.sampling.estimates import Estimate
from verify.errors import BadInput, require_range
from verify.kongens_gull.play.players import Best, Strategy, Thumb, ToWin, parse_strategy
from verify.kongens_gull.play.rule_of_thumb import fitted_limits
from verify.kongens_gull.results import (
    TOKENS_ENOUGH_IN,
    SeatResult,
    Simulation,
    ThumbMatch,
    Tokens,
)
from verify.kongens_gull.rules import STANDARD, Readings, Setup

GAMES = 100_000
TOKEN_GAMES = MATCH_GAMES = 20_000
FEWEST_GAMES, MOST_GAMES = 2, 20_000_000


def simulate(
    setup: Setup,
    readings: Readings,
    strategies: Sequence[Strategy | str],
    games: int = GAMES,
    seed: int = 0,
) -> Simulation:
    """Plays whole games with one strategy a seat. The rule of thumb does not vary with `seed`."""
    chosen = [parse_strategy(one) if isinstance(one, str) else one for one in strategies]
    _require_one_a_seat(len(chosen), setup.players)
    require_range("--games", games, FEWEST_GAMES, MOST_GAMES)
    from verify.kongens_gull.play import batches, to_win

    thumb = fitted_limits(setup, readings) if Thumb() in chosen else None
    plans = to_win.fit(setup, readings, chosen, thumb) if ToWin() in chosen else None
    seats, cards = batches.seating(chosen, thumb), estimates.seed_for("games", seed)
    banked = batches.play(setup, readings, seats, games, cards, plans).banked
    results = []
    for strategy, parts, gold in zip(chosen, batches.shares(banked).T, banked.T, strict=True):
        wins, ties = batches.wins_and_ties(parts)
        rate, share = estimates.rate(wins, games), batches.share(parts)
        results.append(SeatResult(str(strategy), wins, ties, rate, batches.mean(gold), share))
    return Simulation(games, seed, tuple(results), thumb)


def thumb_match(
    setup: Setup, readings: Readings = STANDARD, games: int = MATCH_GAMES, seed: int = 0
) -> ThumbMatch:
    """Plays the rule of thumb against best play, since its cost in one round says little of that.

    It takes two players or more.
    """

    def win_rates(first: Strategy, others: Strategy) -> list[Estimate]:
        table = [first, *[others] * (setup.players - 1)]
        return [seat.rate for seat in simulate(setup, readings, table, games, seed).seats]

    one_best, *_, follower = win_rates(Best(), Thumb())
    return ThumbMatch(
        games,
        seed,
        all_best=win_rates(Best(), Best())[0],
        one_follower=win_rates(Thumb(), Best())[0],
        one_best=one_best,
        followers=follower,
    )


def tokens_needed(
    setup: Setup, readings: Readings = STANDARD, games: int = TOKEN_GAMES, seed: int = 0
) -> Tokens:
    """Samples the tokens that a game needs: the most gold that is in play at any one time."""
    require_range("--games", games, estimates.fewest_for_quantile(TOKENS_ENOUGH_IN), MOST_GAMES)
    from verify.kongens_gull.play import batches

    seats = batches.seating([Best()] * setup.players)
    played = batches.play(setup, readings, seats, games, estimates.seed_for("tokens", seed))
    counts = batches.histogram(played.most_gold)
    needed = estimates.quantile(counts, TOKENS_ENOUGH_IN)
    return Tokens(int(needed.value), int(needed.low), int(needed.high), max(counts), games, seed)


def prepare(setup: Setup, readings: Readings) -> None:
    """Compiles the simulation into the disk cache, where every worker finds it."""
    from verify.kongens_gull.play import batches

    batches.compile_kernel(setup, readings)


def _require_one_a_seat(strategies: int, players: int) -> None:
    if strategies != players:
        raise BadInput(
            f"Each seat needs one strategy, but --players is {players} and --strategy was given "
            f"{'once' if strategies == 1 else f'{strategies} times'}. Make the two agree."
        )
