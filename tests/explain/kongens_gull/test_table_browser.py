"""The Kongens gull practice page in Chromium, against the Python rules."""

import json
import re
from collections import Counter
from fractions import Fraction

import pytest

from explain.kongens_gull.table.lookups import rule_tables
from explain.language import norsk
from tests.explain.table.pages import OFF_SCREEN, PHONES, UNFILLED, Player
from tests.explain.table.pages import gull_page as render
from tests.sweeps import covering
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


@pytest.mark.parametrize(
    "every",
    [
        pytest.param([*covering(Readings.every()), OPPOSITE], id="pairwise"),
        pytest.param(list(Readings.every()), id="all", marks=pytest.mark.full),
    ],
)
def test_seeded_games_replay_through_the_rules(visit, every):
    page = visit(render(STANDARD, "nb", 1)).page
    seen, largest = Counter(), 0
    for number, readings in enumerate(every):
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
    assert min(seen["caught"], seen["together"], seen["alone"]) > 30 * len(every)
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
    (division(8, 3), "right", ["2 og 2 igjen", "2 og 2 rest", "2 hver 2 i rest", "2 (rest 2)"]),
    (division(8, 3), "right", ["2 og resten er 2", "to og to til overs", "2 kvar og 2 att"]),
    (division(9, 4), "right", ["1 til overs og 2 hver", "rest 1, hver får 2", "2,1 i rest"]),
    (division(9, 4), "right", ["2 gullbrikker hver og én igjen", "2 i rest 1", "2 med rest på 1"]),
    (division(8, 4), "right", ["2", "2 rest 0", "2,0", "2 gullbrikker", "2 og ingen rest", "to"]),
    (division(8, 4), "right", ["2 uten rest", "2 kvar, inga att", "2, det går opp", "2 hver!"]),
    (division(9, 4), "wrong-rest", ["2 og ingen rest"]),
    (division(9, 4), "rest-missing", ["2 gullbrikker"]),
    (division(9, 4), "too-few", ["1 og 2 igjen"]),
    (division(2, 5), "right", ["0 rest 2"]),
    (division(2, 5), "rest-missing", ["0"]),
    (division(5, 2), "rest-missing", ["2", "2 rest "]),
    (division(5, 2), "cannot-split", ["2,5", "2.5", "2,50", "2,5 gullbrikker hver"]),
    (division(8, 3), "cannot-split", ["2,6", "2,67", "2,666…"]),
    (division(5, 2), "rest-as-decimal", ["2,1"]),
    (division(9, 2), "stopped-early", ["3 rest 3", "0 rest 9"]),
    (division(7, 3, 2), "forgot-carry", ["2 rest 1", "2"]),
    (division(7, 3, 2, joins=False), "added-carry", ["3", "3 rest 0"]),
    (division(7, 3, 2, joins=False), "whole-heap", ["2 rest 3"]),
    (division(7, 3, 2, joins=False), "right", ["2 rest 1"]),
    (division(2, 5), "turned-round", ["2 rest 1", "2,5", "2"]),
    (division(4, 2), "turned-round", ["0,5"]),
    (division(9, 2, crowds=[4, 2]), "by-all-gold", ["2 rest 1", "2,25"]),
    (division(0, 2, 7, crowds=[8, 5], kind="leave"), "by-all-leave", ["1 rest 2"]),
    (division(9, 2), "wrong-rest", ["4 rest 0", "4 rest 3"]),
    (division(9, 2), "wrong-decimal", ["4,7"]),
    (division(9, 2), "too-many", ["5", "18"]),
    (division(9, 2), "too-few", ["0", "3 rest 1"]),
    (division(9, 2), "unread", ["", "mange", "-4", "4 1", "rest 1", "<b>4</b>", "9" * 30]),
    (division(9, 2), "unread", ["4 igjen", "4 og 1", "ikke 4", "4 eller 5", "constructor"]),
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
    assert not [text for _, text in judged if UNFILLED.search(text)]
    phrases = page.evaluate("Object.keys(data.phrases)")
    wrong = {key.removeprefix("wrong.") for key in phrases if key.startswith("wrong.")}
    assert wrong == {verdict for _, verdict, _ in ANSWERS} - {"right"}


# The decks of round 2 in one game number, with all cards in play and with some gone.
DECKS = """() => [[false, []], [false, [11]], [false, [13, 13]], [true, []]].map(([jokers, gone]) => {
  const game = new Game(data.rules, data.seed, {players: 3 + gone.length, jokers, number: 7});
  for (const rank of gone) game.deck.splice(game.deck.indexOf(rank), 1);
  game.nextRound();
  return game.deck;
})"""  # noqa: E501


def test_one_game_number_gives_one_order_of_cards_whatever_is_out_of_play(visit):
    whole, no_jack, no_kings, with_joker = visit(render(STANDARD, "nb", 1)).page.evaluate(DECKS)
    for fewer, more, gone in [
        (no_jack, whole, [11]),
        (no_kings, whole, [13, 13]),
        (whole, with_joker, [14]),
    ]:
        assert Counter(more) - Counter(fewer) == Counter(gone)
        rest = iter(more)
        assert all(rank in rest for rank in fewer)
    assert sorted(whole) == list(Setup().deck) != whole


# Two jokers come in round 3, and the pupil leaves alone. Then a seven comes on a remainder of 2.
TWO_JOKERS = """() => {
  const game = new Game(data.rules, 1, {players: 3, jokers: true, number: 1});
  game.nextRound(), game.nextRound();
  game.deck = [14, 14, 7];
  const [one, two] = [1, 2].map(() => words.drawn(game.draw(), game).join(" "));
  game.choose([PUPIL]);
  const paid = words.settled(game.settle(), game).join(" ");
  game.remainder = 2;
  game.draw();
  return [one, two, paid, game.banked[0], words.question(game.division)];
}"""


@pytest.mark.parametrize(
    ("readings", "worth", "asked"),
    [(STANDARD, 20, "hva blir resten?"), (OPPOSITE, 10, "av det nye gullet blir til overs?")],
    ids=["standard", "house-rules"],
)
def test_jokers_pay_what_is_promised_and_the_question_has_one_answer(visit, readings, worth, asked):
    *said, banked, question = visit(render(readings, "nb", 1)).page.evaluate(TWO_JOKERS)
    amounts = [{int(amount) for amount in re.findall(r"\d+", text)} for text in said]
    assert (amounts, banked) == ([{10}, {worth}, {worth}], worth)
    assert question.endswith(asked)


def table_of(page, setup, readings=STANDARD):
    return replay(words(page.evaluate("sitting.game.history")), setup, readings).table


def test_a_round_by_keyboard_alone(visit):
    pupil = Player(visit, render(STANDARD, "nb", 1))
    page, keys, setup = pupil.page, pupil.page.keyboard, Setup(4, jokers=True)
    pupil.press_until("Tab", "jokers")
    pupil.press("Space")
    pupil.press_until("Tab", "start")
    pupil.press("Enter")
    divisions = chances = 0
    while "er slutt" not in page.inner_text("#news"):
        if pupil.focused == "answer":
            *amounts, thieves = map(int, re.findall(r"\d+", page.inner_text("#question")))
            each, rest = divmod(sum(amounts), thieves)
            before = page.inner_text("#seats"), page.inner_text("#remainder")
            keys.type("Kari Vik\n99\n")
            assert page.inner_text("#feedback")
            assert (page.inner_text("#seats"), page.inner_text("#remainder")) == before
            keys.type(f"{each}\n{rest}\n" if rest else f"{each}\n")
            # A second Enter must not choose to stay.
            keys.press("Enter")
            news = " ".join(page.inner_text("#news").split())
            assert news.startswith("Riktig!")
            assert norsk.division(sum(amounts), thieves) in news
            divisions += 1
        elif pupil.focused == "stay":
            table = table_of(page, setup)
            chance = rules.bust_chance(table)
            assert not page.inner_text("#chance")
            pupil.press_until("Tab", "reveal")
            pupil.press("Enter")
            counted = f"{chance * len(table.deck)} av {len(table.deck)}, altså"
            assert (counted if chance else "er 0.") in page.inner_text("#chance")
            assert not chance or norsk.percent(chance) in page.inner_text("#chance")
            chances += bool(chance)
            for _ in range(1 if chance else 2):
                keys.press("Shift+Tab")
            pupil.press("Space")
        else:
            assert pupil.focused == "onward"
            pupil.press("Enter")
    assert divisions
    assert chances
    banked = tuple(map(int, re.findall(r"(\d+) i sekken", page.inner_text("#seats"))))
    assert banked == table_of(page, setup).banked
    assert banked[0]
    assert page.inner_text("#score").endswith(f"0 av {divisions}")
    kept = page.evaluate("JSON.stringify([localStorage, sessionStorage, history.state])")
    assert "missed" in kept
    assert "Kari" not in kept
    pupil.leave()


# Presses what the page offers until `until` holds, with a wrong answer to each division.
# Gives all that was said on the way, and all that was out of sight.
CLICK_ON = """(until) => {
  const said = [], missing = [], {game} = sitting;
  const look = () => {
    said.push(byId("game").textContent);
    missing.push(...offScreen("#cards li:last-child, #remainder, #turn, .seat"));
  };
  while (!game.over && !(game[until] && game.round > 1)) {
    if (game.division) byId("answer").value = "1,1", byId("sum").requestSubmit(), look();
    const thumb = game.held > 9 ? "leave" : "stay";
    ["stuck", thumb, "onward"].map(byId).find((button) => button.offsetParent).click();
    look();
    if (!byId("risk").hidden) byId("reveal").click(), look();
  }
  return [said.join(" "), missing];
}"""


@pytest.mark.parametrize(
    ("language", "readings", "players"),
    [("nn", OPPOSITE, 4), pytest.param("nb", STANDARD, 8, marks=pytest.mark.full)],
    ids=["nn-house-rules", "nb"],
)
def test_whole_games_stay_on_a_phones_screen(visit, language, readings, players):
    pupil = Player(visit, render(readings, language, 2))
    page, setup = pupil.page, Setup(players, jokers=True)
    page.evaluate(OFF_SCREEN)
    pupil.check_the_screen()
    page.select_option("#players", str(players))
    page.check("#jokers")
    for number, size in enumerate(PHONES, 2):
        page.set_viewport_size(size)
        pupil.tap("#start")
        first, missing = page.evaluate(CLICK_ON, "division")
        assert missing == []
        if size is PHONES[0]:
            page.fill("#answer", "99")
            pupil.tap("#sum button >> nth=0")
            pupil.check_the_screen()
            pupil.check_with_axe()
        rest, missing = page.evaluate(CLICK_ON, "over")
        assert missing == []
        assert not UNFILLED.search(first + rest)
        winners = rules.winners(table_of(page, setup, readings), setup)
        assert page.locator(".seat.winner").count() == len(winners)
        pupil.check_the_screen()
        pupil.double_tap("#onward")
        assert page.input_value("#number") == str(number)
        assert page.is_checked("#jokers")
    pupil.leave()


def test_a_double_tap_on_check_does_not_choose_to_stay_or_leave(visit):
    pupil = Player(visit, render(STANDARD, "nb", 1))
    page, beneath = pupil.page, set()
    pupil.tap("#start")
    while page.evaluate("sitting.game.round") < 3:
        if division := page.evaluate("sitting.game.division"):
            done = page.evaluate("sitting.actions")
            page.fill(
                "#answer", "{} rest {}".format(*divmod(division["dividend"], division["divisor"]))
            )
            beneath.add(pupil.double_tap("#sum button >> nth=0"))
            assert page.evaluate("sitting.actions") == [*done, "right"]
            if beneath & {"stay", "leave"}:
                break
        else:
            page.evaluate("['stay', 'onward'].map(byId).find((one) => one.offsetParent).click()")
    assert beneath & {"stay", "leave"}
    pupil.leave()
