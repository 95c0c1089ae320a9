"""A seat's chance of winning the game from a choice: exact where that is quick, or else sampled."""

from verify.engines.sampling import estimates
from verify.kongens_gull.play.players import Best, Strategy, ToWin
from verify.kongens_gull.rules import Readings, Setup, Table
from verify.kongens_gull.wins import best_reply, lone_thief
from verify.kongens_gull.wins.results import WinChance

GAMES = 50_000
_ASSUMPTION = (
    "The others play for the most gold in each round, as best does, and you play on as to-win does."
)


def win_chance(
    table: Table, seat: int, setup: Setup, readings: Readings, games: int = GAMES, seed: int = 0
) -> WinChance:
    if setup.players == 1:
        return WinChance.exact(1.0, 1.0, "You have nobody to beat.")
    if table.round == setup.rounds and len(table.inside) == 1:
        return lone_thief.win_chance(table, readings)
    if best_reply.is_quick(table, setup):
        return best_reply.win_chance(table, seat, setup, readings)
    return sampled(table, seat, setup, readings, games, seed)


def sampled(
    table: Table, seat: int, setup: Setup, readings: Readings, games: int, seed: int
) -> WinChance:
    """Plays the same games to their end after each choice. The plan is fitted on other games."""
    from verify.kongens_gull.play import batches, to_win

    strategies: list[Strategy] = [Best()] * setup.players
    strategies[seat - 1] = ToWin()
    plans = to_win.fit(setup, readings, strategies, start=table)
    seats, cards = batches.seating(strategies), estimates.seed_for("advice", seed)

    def parts(leaves: bool) -> batches.Small:
        batch = batches.Batch(setup, readings, games, cards, table)
        played = batch.finish(seats, plans, batches.Forced(seat - 1, -1, leaves))
        return batches.shares(played.banked)[:, seat - 1]

    leave, stay = parts(True), parts(False)
    gain = batches.mean(leave - stay, batches.WHOLE_WIN)
    return WinChance(batches.share(leave), batches.share(stay), gain, "sampled", _ASSUMPTION, games)
