"""The games that Delkonge's practice page plays in Chromium, against the Python rules."""

import json
from collections import Counter
from types import SimpleNamespace

import pytest

from explain.delkonge.table.lookups import MOVES, rule_tables, sensible_play
from tests import ROOT
from tests.explain.delkonge.table_page import position_of
from tests.explain.table.pages import delkonge_page as page_of
from tests.sweeps import covering
from verify.delkonge import rules
from verify.delkonge.play import players
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.engines.sampling.estimates import rate

pytestmark = pytest.mark.slow

MANUAL = ROOT / "docs/reference/practice-tables.md"

# The page's own games, with no screen. `pupil` names the strength that takes the pupil's seat.
PLAY = """(order) => {
  const {rules, sensible, setups, pupil, withSteps} = JSON.parse(order);
  const engine = makeEngine(rules), players = makePlayers(engine, sensible);
  return JSON.stringify(setups.map((setup) => {
    const game = new Game(engine, players, 1, setup), whim = seeded(2, setup.number), steps = [];
    while (!game.winner) {
      const {position} = game, view = viewOf(position, game.played), roll = whim();
      const move = game.yourTurn ? players[pupil](view, whim) : game.reply();
      if (withSteps) {
        const sensible = players.sensible(view, () => roll);
        steps.push({position, legal: engine.legalMoves(position), roll, sensible, move});
      }
      game.play(move);
    }
    return {steps, end: game.position, winner: game.winner, you: game.you};
  }));
}"""


def play(page, readings, setups, *, pupil="random", steps=True):
    tables = {"rules": rule_tables(readings), "sensible": sensible_play(readings)}
    order = tables | {"setups": setups, "pupil": pupil, "withSteps": steps}
    return json.loads(page.evaluate(PLAY, json.dumps(order)))


def every_setup(repeats, first=1):
    kinds = [
        {"opponents": opponents, "jokers": jokers, "strength": strength}
        for opponents in (1, 2, 3)
        for jokers in (0, 2)
        for strength in ("random", "sensible")
    ]
    in_turn = [kind for kind in kinds for _ in range(repeats)]
    return [kind | {"number": number} for number, kind in enumerate(in_turn, first)]


def check_deal(deal, setup):
    shares = [Counter(hand) - Counter(rules.OWN_CARDS) for hand in deal.hands]
    assert deal == rules.dealt(share.elements() for share in shares)
    assert [share.total() for share in shares] == [rules.FULL_HAND_SIZE] * setup.players
    assert sum(shares, Counter()) <= Counter(setup.deck)


def compare(game, setup, readings):
    """Every position, every list of legal moves and the winner."""
    steps = game["steps"]
    deal, moves = position_of(steps[0]["position"]), [MOVES[step["move"]] for step in steps]
    check_deal(deal, Setup(setup["opponents"] + 1, setup["jokers"]))
    *positions, end = rules.replay(deal, moves, readings)
    for position, step in zip(positions, steps, strict=True):
        assert position_of(step["position"]) == position
        assert tuple(MOVES[m] for m in step["legal"]) == rules.legal_moves(position, readings)
    assert (position_of(game["end"]), game["winner"]) == (end, rules.winner(end))
    return positions, moves


@pytest.mark.parametrize(
    "every",
    [
        pytest.param(list(covering(Readings.every())), id="pairwise"),
        pytest.param(list(Readings.every()), id="all", marks=pytest.mark.full),
    ],
)
def test_seeded_games_replay_through_the_rules(visit, every):
    page = visit(page_of(STANDARD, "nb", 1)).page
    made, deals = Counter(), set()
    for number, readings in enumerate(every):
        setups = every_setup(5, first=100 * number + 1)
        for setup, game in zip(setups, play(page, readings, setups), strict=True):
            positions, moves = compare(game, setup, readings)
            made.update(moves)
            deals.add(positions[0])
            for at, (position, step) in enumerate(zip(positions, game["steps"], strict=True)):
                view = players.View(position.hand, position.top, moves[:at], position.turn, ())
                chance = SimpleNamespace(random=lambda roll=step["roll"]: roll)
                assert MOVES[step["sensible"]] == players.sensible_move(view, readings, chance)
    assert set(made) == set(MOVES)
    assert len(deals) == 60 * len(every)


def test_the_replay_notices_a_page_with_other_rules(visit):
    page = visit(page_of(STANDARD, "nb", 1)).page
    setups = every_setup(3)
    assert play(page, STANDARD, setups) == play(page, STANDARD, setups)
    for question, (_, *others) in Readings.questions().items():
        for other in others:
            games = play(page, STANDARD.choosing({question: other}), setups)
            with pytest.raises((AssertionError, rules.IllegalMove)):
                for setup, game in zip(setups, games, strict=True):
                    compare(game, setup, STANDARD)


def strong_share(page, readings, opponents, games):
    setup = {"opponents": opponents, "jokers": 0, "strength": "random"}
    setups = [setup | {"number": number + 1} for number in range(games)]
    played = play(page, readings, setups, pupil="sensible", steps=False)
    assert set(Counter(game["you"] for game in played).values()) == {games / (opponents + 1)}
    return rate(sum(game["winner"] == game["you"] for game in played), games)


@pytest.mark.full
def test_the_strong_player_beats_the_weak_as_the_manual_says(visit):
    page = visit(page_of(STANDARD, "nb", 1)).page
    rows = []
    for opponents in (1, 2, 3):
        share = strong_share(page, STANDARD, opponents, 6000)
        assert share.low > 1 / (opponents + 1)
        value, low, high = (f"{100 * part:.1f}" for part in share.to_json().values())
        rows.append(f"| {opponents} | {value} % | {low} to {high} |")
    assert [row for row in rows if row not in MANUAL.read_text(encoding="utf-8")] == []
    assert all(strong_share(page, readings, 1, 200).low > 0.5 for readings in Readings.every())


# Counts the turns, and those at which the choice of a move, or a hint, read another's hand.
WATCH_THE_HANDS = """([setups, peeking]) => {
  let turns = 0, peeks = 0;
  for (const setup of setups) {
    const game = new Game(engine, players, 1, setup);
    if (peeking) game.suggestion = () => engine.legalMoves(game.position)[0];
    while (!game.winner) {
      const {position} = game;
      let hasPeeked = false;
      const watched = (hand) => new Proxy(hand, {get: (_, key) => ((hasPeeked = true), hand[key])});
      const hands = position.hands.map((hand, at) => at + 1 === position.turn ? hand : watched(hand));
      game.position = {...position, hands};
      const move = position.turn === game.you ? game.suggestion() : game.reply();
      game.position = position;
      game.play(move);
      turns += 1;
      peeks += hasPeeked;
    }
  }
  return [turns, peeks];
}"""  # noqa: E501


def test_no_computer_player_and_no_hint_reads_another_hand(visit):
    page = visit(page_of(STANDARD, "nb", 1)).page
    turns, peeks = page.evaluate(WATCH_THE_HANDS, [every_setup(10), False])
    assert turns > 3000
    assert peeks == 0
    assert page.evaluate(WATCH_THE_HANDS, [every_setup(1), True])[1] > 0
