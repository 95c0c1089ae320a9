"""The Kongens gull practice page in Chromium, against the Python rules."""

import json
import re
from collections import Counter
from fractions import Fraction

import pytest

from explain.kongens_gull.table.lookups import rule_tables
from explain.kongens_gull.table.page import render
from explain.language import norsk
from verify.kongens_gull import rules
from verify.kongens_gull.notation import NextRound, Out
from verify.kongens_gull.replay import Departure, Draw, replay
from verify.kongens_gull.rules import STANDARD, Readings, Setup

pytestmark = pytest.mark.slow

OPPOSITE = Readings("left-behind", "only-even", "kept", "carried", "one")

# In a hoarding game all the gold comes first and nobody leaves, so that the remainder piles up.
PLAY = """(order) => {
  const {rules, setups} = JSON.parse(order);
  return JSON.stringify(setups.map((setup) => {
    const game = new Game(rules, setup.seed, setup), whim = seeded(setup.number, setup.seed, 99);
    const steps = [];
    const note = (chance, asked) => steps.push(
      [[...game.banked], game.held, game.remainder, chance, asked && [asked.dividend, asked.divisor]]);
    while (!game.over) {
      if (game.phase === "ended") game.nextRound();
      if (setup.hoarding) game.deck.sort((a, b) => a - b);
      const chance = [game.dangers.length, game.deck.length];
      game.draw();
      let asked = game.division;
      if (game.phase === "share") game.settle();
      note(chance, asked);
      if (game.phase === "ended" || setup.hoarding) continue;
      const pupil = game.inside.includes(1) && whim() < 0.12 ? [1] : [];
      game.choose([...pupil, ...game.computersLeaving()]);
      asked = game.division;
      if (game.phase === "leave") { game.settle(); note(null, asked); }
    }
    return {history: game.history, steps, winners: game.winners};
  }));
}"""  # noqa: E501


def play(page, readings, setups):
    order = json.dumps({"rules": rule_tables(readings), "setups": setups})
    return json.loads(page.evaluate(PLAY, order))


def words(history):
    return [
        NextRound() if word == "/" else Out(tuple(word)) if isinstance(word, list) else word
        for word in history
    ]


def division_due(step, readings):
    """The dividend and the divisor that the pupil should be asked about, if any."""
    before = step.before
    if isinstance(step, Draw):
        carried = before.remainder if readings.remainder == "pooled" else 0
        dividend, divisor = (step.rank + carried if step.shares else 0), len(before.inside)
    else:
        withheld = readings.after_guard == "kept" and not before.after_gold
        dividend, divisor = (0 if withheld else before.remainder), len(step.seats)
    return [dividend, divisor] if dividend and divisor > 1 else None


def compare(game, setup, readings):
    setup = Setup(setup["players"], setup["jokers"])
    replayed = replay(words(game["history"]), setup, readings)
    steps = [step for step in replayed.steps if isinstance(step, Draw | Departure)]
    for step, (banked, held, remainder, chance, asked) in zip(steps, game["steps"], strict=True):
        after = step.after
        assert (tuple(banked), held, remainder) == (after.banked, after.held, after.remainder)
        assert asked == division_due(step, readings)
        if isinstance(step, Draw):
            assert Fraction(*chance) == rules.bust_chance(step.before)
            assert chance[1] == len(step.before.deck)
    assert tuple(game["winners"]) == rules.winners(replayed.table, setup)
    return steps


def setups(seed, games):
    return [
        {
            "players": players,
            "jokers": jokers,
            "seed": seed,
            "number": 100 * number + 10 * jokers + players,
        }
        for players in range(3, 9)
        for jokers in (False, True)
        for number in range(games)
    ]


def test_seeded_games_replay_through_the_rules_under_every_reading(visit):
    page = visit(render(STANDARD, "nb", 1)).page
    seen, largest = Counter(), 0
    for number, readings in enumerate(Readings.every()):
        orders = setups(number, 8)
        orders += [
            {"players": n, "jokers": True, "seed": 0, "number": 1, "hoarding": True} for n in (3, 8)
        ]
        for setup, game in zip(orders, play(page, readings, orders), strict=True):
            for step in compare(game, setup, readings):
                largest = max(largest, step.after.remainder)
                if isinstance(step, Draw):
                    seen["caught"] += step.caught
                else:
                    seen["together" if len(step.seats) > 1 else "alone"] += 1
                    seen[step.before.jokers, step.jokers] += 1
    assert min(seen["caught"], seen["together"], seen["alone"]) > 1000
    assert all(seen[jokers] for jokers in [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2)])
    assert largest == 4 * 4 * sum(gold % 8 for gold in rules.GOLD)


def test_the_replay_notices_a_page_with_other_rules(visit):
    page = visit(render(STANDARD, "nb", 1)).page
    orders = setups(99, 20)
    games = play(page, STANDARD, orders)
    assert games == play(page, STANDARD, orders)
    assert len({str(game["history"]) for game in games}) == len(games)
    for question, (_, other) in Readings.questions().items():
        with pytest.raises(AssertionError):
            for setup, game in zip(orders, games, strict=True):
                compare(game, setup, STANDARD.choosing({question: other}))


def division(gold, divisor, lying=0, *, joins=True, crowds=(), kind="gold"):
    dividend = gold + lying * joins
    return {"kind": kind, "gold": gold, "lying": lying, "joins": joins} | {
        "dividend": dividend,
        "divisor": divisor,
        "crowds": crowds,
    }


ANSWERS = [
    (division(5, 2), "right", ["2 rest 1", "2 r 1", "2r1", " 2  REST 1. ", "2, rest 1", "2 r. 1"]),
    (division(5, 2), "right", ["5 : 2 = 2 rest 1", "2 og 1 til overs", "2\u00a0rest\u00a01"]),
    (division(9, 4), "right", ["2 og rest 1", "2 hver, rest 1", "2 til kvar, og 1 i rest"]),
    (division(8, 4), "right", ["2", "2 rest 0", "2,0"]),
    (division(2, 5), "right", ["0 rest 2"]),
    (division(2, 5), "rest-missing", ["0"]),
    (division(5, 2), "rest-missing", ["2", "2 rest "]),
    (division(5, 2), "cannot-split", ["2,5", "2.5", "2,50"]),
    (division(8, 3), "cannot-split", ["2,6", "2,67", "2,666…"]),
    (division(5, 2), "rest-as-decimal", ["2,1"]),
    (division(9, 2), "stopped-early", ["3 rest 3", "0 rest 9"]),
    (division(7, 3, 2), "forgot-carry", ["2 rest 1", "2"]),
    (division(7, 3, 2, joins=False), "added-carry", ["3", "3 rest 0"]),
    (division(7, 3, 2, joins=False), "right", ["2 rest 1"]),
    (division(2, 5), "turned-round", ["2 rest 1", "2,5", "2"]),
    (division(4, 2), "turned-round", ["0,5"]),
    (division(9, 2, crowds=[4, 2]), "by-all-gold", ["2 rest 1", "2,25"]),
    (division(0, 2, 7, crowds=[8, 5], kind="leave"), "by-all-leave", ["1 rest 2"]),
    (division(9, 2), "wrong-rest", ["4 rest 0", "4 rest 3"]),
    (division(9, 2), "wrong-decimal", ["4,7"]),
    (division(9, 2), "too-many", ["5", "18"]),
    (division(9, 2), "too-few", ["0", "3 rest 1"]),
    (division(9, 2), "unread", ["", "fire", "-4", "4 1", "rest 1", "<b>4</b>", "9" * 30]),
]


@pytest.mark.parametrize("language", norsk.LANGUAGES)
def test_each_answer_is_understood_and_each_misconception_named(visit, language):
    page = visit(render(STANDARD, language, 1)).page
    cases = [(typed, asked, verdict) for asked, verdict, forms in ANSWERS for typed in forms]
    judged = page.evaluate(
        """(cases) => cases.map(([typed, asked]) => {
          const verdict = judge(typed, asked);
          return [verdict, verdict === "right" ? "" : words.feedback(verdict, typed, asked)];
        })""",
        cases,
    )
    assert [(c[0], j[0]) for c, j in zip(cases, judged, strict=True)] == [c[::2] for c in cases]
    assert not [text for _, text in judged if re.search("undefined|null|NaN|[{}]", text)]
    phrases = page.evaluate("Object.keys(data.phrases)")
    wrong = {key.removeprefix("wrong.") for key in phrases if key.startswith("wrong.")}
    assert wrong == {verdict for _, verdict, _ in ANSWERS} - {"right"}


def focused(page):
    return page.evaluate("document.activeElement.id")


def tab_to(page, control):
    for _ in range(12):
        if focused(page) == control:
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {control}.")


def table_of(page, setup, readings=STANDARD):
    return replay(words(page.evaluate("game.history")), setup, readings).table


def test_a_round_by_keyboard_alone(visit):
    seen = visit(render(STANDARD, "nb", 1))
    page, keys, setup = seen.page, seen.page.keyboard, Setup(4, jokers=True)
    tab_to(page, "jokers")
    keys.press("Space")
    tab_to(page, "start")
    keys.press("Enter")
    divisions = chances = 0
    while "er slutt" not in page.inner_text("#news"):
        if focused(page) == "answer":
            *amounts, thieves = map(int, re.findall(r"\d+", page.inner_text("#question")))
            each, rest = divmod(sum(amounts), thieves)
            before = page.inner_text("#seats"), page.inner_text("#remainder")
            keys.type("99\n")
            assert page.inner_text("#feedback")
            assert (page.inner_text("#seats"), page.inner_text("#remainder")) == before
            keys.type(f"{each}\n{rest}\n" if rest else f"{each}\n")
            news = " ".join(page.inner_text("#news").split())
            assert news.startswith("Riktig!")
            assert norsk.division(sum(amounts), thieves) in news
            divisions += 1
        elif focused(page) == "stay":
            table = table_of(page, setup)
            chance = rules.bust_chance(table)
            assert not page.inner_text("#chance")
            tab_to(page, "reveal")
            keys.press("Enter")
            counted = f"{chance * len(table.deck)} av {len(table.deck)}, altså"
            assert (counted if chance else "er 0.") in page.inner_text("#chance")
            assert not chance or norsk.percent(chance) in page.inner_text("#chance")
            chances += bool(chance)
            for _ in range(1 if chance else 2):
                keys.press("Shift+Tab")
            keys.press("Space")
        else:
            assert focused(page) == "onward"
            keys.press("Enter")
    assert divisions
    assert chances
    banked = tuple(map(int, re.findall(r"(\d+) i kisten", page.inner_text("#seats"))))
    assert banked == table_of(page, setup).banked
    assert banked[0]
    assert page.inner_text("#score").endswith(f"0 av {divisions}")
    assert seen.errors == seen.requests == []


# Presses what the page offers until `until` holds, and returns all that it said on the way.
CLICK_ON = """(until) => {
  const said = [];
  while (!game.over && !(game[until] && game.round > 1)) {
    const thumb = game.held > 9 ? "leave" : "stay";
    ["stuck", thumb, "onward"].map(byId).find((button) => button.offsetParent).click();
    byId("reveal").click();
    said.push(byId("game").textContent);
  }
  return said.join(" ");
}"""


@pytest.mark.parametrize(("language", "readings"), [("nb", STANDARD), ("nn", OPPOSITE)], ids=str)
def test_whole_games_on_a_small_touch_screen(visit, language, readings):
    seen = visit(render(readings, language, 2), width=320, touch=True)
    page = seen.page
    assert seen.violations() == seen.overflowing() == []
    page.select_option("#players", "8")
    page.check("#jokers")
    page.tap("#start")
    said = page.evaluate(CLICK_ON, "division")
    page.fill("#answer", "99")
    page.tap("#sum button")
    assert seen.violations() == seen.overflowing() == []
    page.tap("#stuck")
    assert page.inner_text("#news").startswith("Slik blir det")
    seen.resize(1280)
    assert seen.violations() == seen.overflowing() == []
    seen.resize(320)
    for number in range(2, 5):
        said += page.evaluate(CLICK_ON, "over")
        setup = Setup(8, jokers=True)
        winners = rules.winners(table_of(page, setup, readings), setup)
        assert page.locator(".seat.winner").count() == len(winners)
        assert seen.overflowing() == []
        assert number > 2 or seen.violations() == []
        page.tap("#onward")
        assert page.input_value("#number") == str(number)
        page.tap("#start")
    assert not re.search("undefined|null|NaN|[{}]", said)
    assert seen.errors == seen.requests == []


IN_SIGHT = """(id) => {
  const {top, bottom} = document.getElementById(id).getBoundingClientRect();
  return top >= 0 && bottom > top && bottom <= innerHeight;
}"""


def test_feedback_and_the_chance_come_into_sight_on_a_short_screen(visit):
    page = visit(render(STANDARD, "nb", 1), touch=True).page
    page.set_viewport_size({"width": 360, "height": 640})
    page.tap("#start")
    page.evaluate(CLICK_ON, "division")
    page.fill("#answer", "99")
    page.tap("#sum button")
    assert page.evaluate(IN_SIGHT, "feedback")
    assert page.evaluate(IN_SIGHT, "question")
    page.tap("#stuck")
    held = page.evaluate("game.held")
    assert re.search(rf"Du har {held}\sgullbrikker? på spill", page.inner_text("#news"))
    page.tap("#reveal")
    assert page.evaluate(IN_SIGHT, "chance")
    assert page.evaluate(IN_SIGHT, "thumbs")
