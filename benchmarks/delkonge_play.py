"""Sensible games on the kernel against the plain rules, and how long advice takes."""

import subprocess
import sys
import time
from random import Random

from benchmarks.harness import Row, measure
from verify.cards import format_cards
from verify.delkonge import rules
from verify.delkonge.notation import format_move
from verify.delkonge.play import players
from verify.delkonge.rules import STANDARD, Hand, Move, Setup
from verify.engines.sampling.estimates import rate
from verify.errors import Disagreement

PLAIN_GAMES, COMPILED_GAMES = 2_000, 400_000
FLOOR = 100
_MOST_DIFFERENCE_IN_INTERVALS = 2


def run() -> list[Row]:
    return [
        *_games(Setup(3)),
        *_games(Setup(4, jokers=2)),
        *_advice(Setup(2)),
        *_advice(Setup(4, 2)),
    ]


def _games(setup: Setup) -> list[Row]:
    peer = measure(plain_wins, setup)
    ours = measure(compiled_wins, setup, COMPILED_GAMES, warm_up=load_kernels)
    plain = rate(peer.result, PLAIN_GAMES)
    slack = _MOST_DIFFERENCE_IN_INTERVALS * (plain.high - plain.value)
    if abs(ours.result / COMPILED_GAMES - plain.value) > slack:
        raise Disagreement("The last seat wins a different share on the kernel.")
    ratio = (peer.seconds / PLAIN_GAMES) / (ours.seconds / COMPILED_GAMES)
    work = f"{COMPILED_GAMES:,} games, one core"
    return [
        Row(f"Plain rules, {_table(setup)}", f"{PLAIN_GAMES:,} games", peer.seconds, peer.peak_mib),
        Row(f"Kernel, {_table(setup)}", work, ours.seconds, ours.peak_mib, ratio, FLOOR),
    ]


def plain_wins(setup: Setup) -> int:
    chance, table = Random(1), [players.sensible_move] * setup.players
    deals = (rules.deal(setup, chance) for _ in range(PLAIN_GAMES))
    return sum(players.finish(deal, table, STANDARD, chance)[1] == setup.players for deal in deals)


def compiled_wins(setup: Setup, games: int) -> int:
    from verify.delkonge.kernels.play import tables
    from verify.delkonge.kernels.play.games import play_games
    from verify.delkonge.play import styles, tallies

    table = tables.rule_table(STANDARD, [styles.sensible(STANDARD)])
    results = play_games(table, tallies.start(setup), games, 1)
    return tallies.by_seat(results, setup)[f"seat {setup.players - 1}"]


def load_kernels() -> None:
    compiled_wins(Setup(), 1)


def _advice(setup: Setup) -> list[Row]:
    """Advises every turn of one game, and runs the command on the slowest turn."""
    chance = Random(1)
    deal = rules.deal(setup, chance)
    moves = players.play_out(deal, [players.sensible_move] * setup.players, STANDARD, chance)
    turns = [(at.hand, moves[:n]) for n, at in enumerate(rules.replay(deal, moves)[:-1])]
    every = measure(advice_seconds, setup, turns)
    seconds, (hand, played) = max(zip(every.result, turns, strict=True))
    words = [format_cards(hand), "--played", " ".join(map(format_move, played))]
    words += ["--players", str(setup.players), "--jokers", str(setup.jokers)]
    started = time.perf_counter()
    command = [sys.executable, "-m", "verify", "delkonge", "advise", *words]
    subprocess.run(command, check=True, capture_output=True)
    whole = time.perf_counter() - started
    name = f"advise, {_table(setup)}"
    return [
        Row(name, f"the slowest of {len(turns)} turns", seconds, every.peak_mib),
        Row(name, "that turn, as a whole command", whole, every.peak_mib),
    ]


def advice_seconds(setup: Setup, turns: list[tuple[Hand, tuple[Move, ...]]]) -> list[float]:
    from verify.delkonge.play.advice.advise import advise

    # The first and the last turn load the kernels for sampled and for exact chances.
    for turn in (turns[0], turns[-1]):
        advise(*turn, setup)
    seconds = []
    for turn in turns:
        started = time.perf_counter()
        advise(*turn, setup)
        seconds.append(time.perf_counter() - started)
    return seconds


def _table(setup: Setup) -> str:
    return f"{setup.players} players{', jokers' if setup.jokers else ''}"
