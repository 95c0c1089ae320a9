"""Delkonge's practice page in Chromium, used as a pupil would."""

import re
from collections import Counter

import pytest

from explain.delkonge.table.lookups import MOVES
from explain.language import norsk
from explain.language.texts import Texts
from tests.explain.browser import Visit
from tests.explain.delkonge.table_page import page_of, position_of
from verify.cards import FACES, JACK, JOKER, KING, NUMBERS, QUEEN
from verify.delkonge import rules
from verify.delkonge.rules import STANDARD, Readings
from verify.engines.search.solve import solve

pytestmark = pytest.mark.slow

OPPOSITE = Readings("forbidden", "playable", "anything", "free-lead", "any")
EDITIONS = pytest.mark.parametrize(
    ("language", "readings"), [("nb", STANDARD), ("nn", OPPOSITE)], ids=["nb", "nn-house-rules"]
)
A_ROUND_MS = 10_000


class Pupil:
    """Sits at the page with a finger. The computer's pauses are skipped on a false clock."""

    def __init__(self, seen, readings, language):
        self.seen, self.page, self.readings = seen, seen.page, readings
        self.say = Texts(language, "delkonge/table").plain
        self.page.clock.install(time=0)

    @property
    def position(self):
        return position_of(self.page.evaluate("match.position"))

    @property
    def legal(self):
        return rules.legal_moves(self.position, self.readings)

    def read(self, selector):
        return self.page.text_content(selector)

    def tap_card(self, rank):
        self.page.tap(f'#hand [data-rank="{rank}"] >> nth=0')

    def tap_move(self, move):
        self.tap_card(move.rank)
        if len(rules.values_of(move.rank)) > 1:
            self.page.tap(f'#values :text-is("{move.value}")')

    def make(self, move):
        self.tap_move(move)
        self.page.clock.run_for(A_ROUND_MS)

    def deal(self, opponents, number, strength="random"):
        self.page.select_option("[name=opponents]", str(opponents))
        self.page.select_option("[name=strength]", strength)
        self.page.fill("[name=number]", str(number))
        self.page.check("[name=jokers]")
        self.page.tap("#settings button")
        self.page.clock.run_for(A_ROUND_MS)

    def check_the_screen(self):
        """At the width of a small phone, a tablet on end and a laptop."""
        size = self.page.viewport_size
        for width in (320, 768, 1280):
            self.seen.resize(width)
            # Nothing is measured while a card turns.
            self.page.evaluate("document.getAnimations().forEach((one) => one.finish())")
            assert self.seen.overflowing() == []
        self.page.set_viewport_size(size)
        assert self.seen.violations() == []


@pytest.fixture
def sit_down(chromium, tmp_path):
    context = chromium.new_context(viewport={"width": 768, "height": 1024}, has_touch=True)
    pupils = []

    def sit_down(readings=STANDARD, language="nb"):
        path = tmp_path / "delkonge.html"
        path.write_text(page_of(readings, language, 1), encoding="utf-8")
        pupils.append(Pupil(Visit.of(context, path), readings, language))
        return pupils[-1]

    yield sit_down
    context.close()
    assert [pupil.seen.errors + pupil.seen.requests for pupil in pupils] == [[]]


def first_deal_with_a_joker(page, opponents):
    return page.evaluate(
        """([opponents, joker]) => {
          for (let number = 1; ; number++) {
            const game = new Game(engine, players, data.seed, {opponents, jokers: 2, number});
            if (game.yourHand.includes(joker)) return number;
          }
        }""",
        [opponents, JOKER],
    )


@EDITIONS
def test_a_game_by_touch(sit_down, language, readings):
    pupil = sit_down(readings, language)
    page = pupil.page
    pupil.check_the_screen()
    pupil.deal(3, first_deal_with_a_joker(page, 3), "sensible")
    shown = page.eval_on_selector_all(".fan use", "(all) => all.map((use) => use.href.baseVal)")
    assert {shape.split("-")[-1] for shape in shown} == {"back", "J", "Q", "K"}

    before = pupil.position
    fitting = {move.rank for move in pupil.legal}
    misfit = next(r for r in before.hand if r in NUMBERS and r not in {*fitting, before.top})
    pupil.tap_card(misfit)
    assert norsk.division(max(misfit, before.top), min(misfit, before.top)) in pupil.read("#advice")
    pupil.check_the_screen()
    pupil.tap_card(JOKER)
    pupil.check_the_screen()
    page.tap("#cancel")
    assert pupil.position == before

    you = before.turn
    while legal := pupil.legal:
        assert pupil.position.turn == you
        pupil.make(min(legal, key=lambda move: (move.rank in FACES, -move.rank)))
    has_won = rules.winner(pupil.position) == you
    assert (pupil.say("say.won") in pupil.read("#events")) == has_won
    assert pupil.read("#advice") == pupil.say("say.tally", count=int(has_won), number=1)
    pupil.check_the_screen()


# On the pupil's turn: presses each card that may not be played, asks for both hints, and plays.
TRY_EVERYTHING = """(roll) => {
  const game = match;
  const {position} = game, legal = engine.legalMoves(position);
  const press = (move) => {
    const {rank, value} = engine.rules.moves[move];
    byId("hand").querySelector(`[data-rank="${rank}"]`).click();
    if (!byId("chooser").hidden) [...byId("values").children].find((b) => b.textContent == value).click();
    return byId("advice").textContent;
  };
  const ranksOf = (selector) => [...byId("hand").querySelectorAll(selector)].map((b) => +b.dataset.rank);
  const held = [...new Set(game.yourHand)].flatMap(engine.movesOf);
  const refusals = held.filter((move) => !legal.includes(move)).map((move) => [move, press(move)]);
  const hints = [1, 2].map(() => (byId("hint").click(), byId("advice").textContent));
  const seen = {position: game.position, events: byId("events").textContent, refusals, hints};
  Object.assign(seen, {cards: ranksOf("button"), marked: ranksOf(":has(svg + svg)"), raised: ranksOf(".raised")});
  press(legal[Math.floor(roll * legal.length)]);
  return {...seen, isUntouched: seen.position === position};
}"""  # noqa: E501


def check_refusal(pupil, move, text, position):
    """Returns the kind of refusal."""
    readings, (hand, top) = pupil.readings, (position.hand, position.top)
    may_be_laid = rules.answers((move.rank,), None, readings)
    if may_be_laid and move.value != top:
        assert norsk.division(max(move.value, top), min(move.value, top)) in text
    if move.rank not in FACES:
        return "misfit"
    if pupil.say("say.bound") in text:
        binding = rules.binding_ranks(readings)
        assert any(laid.rank in binding for laid in rules.answers(hand, top, readings))
        return "bound"
    first = rules.lowest_face(hand)
    assert first in {legal.rank for legal in rules.legal_moves(position, readings)}
    assert pupil.say("card.waits", rank=move.rank, first=first) in text
    return "waits"


def check_hints(pupil, turn, position):
    """Returns the kind of hint."""
    legal = rules.legal_moves(position, pupil.readings)
    options, suggestion = turn["hints"]
    assert set(turn["marked"]) == {move.rank for move in legal}
    assert turn["raised"][0] in turn["marked"]
    assert pupil.say("say.rule-of-thumb" if len(legal) > 1 else "say.only-move") in suggestion
    must_throw = not rules.answers(position.hand, position.top, pupil.readings)
    told_to = pupil.say("card.must-throw", rank=rules.lowest_face(position.hand)) in options
    assert told_to == must_throw
    return "throw" if must_throw else "lay"


@EDITIONS
def test_every_refusal_and_hint_of_whole_games_is_true(sit_down, language, readings):
    pupil = sit_down(readings, language)
    kinds = Counter()
    for number in range(1, 7):
        pupil.deal((number + 1) // 2, number)
        while not pupil.page.evaluate("match.winner"):
            turn = pupil.page.evaluate(TRY_EVERYTHING, kinds.total() % 5 / 10)
            pupil.page.clock.run_for(A_ROUND_MS)
            position = position_of(turn["position"])
            assert turn["isUntouched"]
            assert tuple(turn["cards"]) == position.hand
            said = [turn["events"], *turn["hints"], *(text for _, text in turn["refusals"])]
            assert all(said)
            assert not re.search("undefined|null|NaN|[{}]", " ".join(said))
            kinds[check_hints(pupil, turn, position)] += 1
            kinds.update(check_refusal(pupil, MOVES[m], t, position) for m, t in turn["refusals"])
    bound = {"bound"} if rules.binding_ranks(readings) else set()
    assert set(kinds) == {"lay", "throw", "misfit", "waits", *bound}


def solved(pupil):
    return solve(rules.Game(pupil.position, pupil.readings))


@EDITIONS
def test_the_ladder_is_climbed_with_the_solvers_moves(sit_down, language, readings):
    pupil = sit_down(readings, language)
    pupil.page.tap("#mode-puzzles")
    for number in range(1, 9):
        assert pupil.read("#title") == pupil.say("say.puzzle", number=number)
        (only,), promised = solved(pupil).winning_moves, len(solved(pupil).line[::2])
        assert f"på {promised} trekk" in pupil.read("#events")
        pupil.page.tap("#hint")
        pupil.page.tap("#hint")
        named = only.rank == JACK
        assert pupil.read("#advice") == pupil.say("move.solution", **only._asdict(), named=named)
        if number == 8:
            pupil.check_the_screen()
        for _ in range(promised):
            pupil.make(solved(pupil).line[0])
        assert rules.winner(pupil.position) == 1
        assert pupil.page.locator("#ladder .solved").count() == number
        assert (pupil.say("say.all-solved") in pupil.read("#events")) == (number == 8)
        if number == 8:
            pupil.check_the_screen()
        pupil.page.tap("#next")


def test_a_wrong_move_in_a_puzzle_is_punished_and_can_be_taken_back(sit_down):
    pupil = sit_down()
    pupil.page.tap("#mode-puzzles")
    for place in (0, 4, 7):
        pupil.page.tap(f"#ladder button >> nth={place}")
        start, winning = pupil.position, solved(pupil).winning_moves
        pupil.make(next(move for move in pupil.legal if move not in winning))
        assert "Nå kan Jonas vinne" in pupil.read("#events")
        pupil.page.tap("#hint")
        pupil.page.tap("#hint")
        assert pupil.read("#advice") == pupil.say("say.no-win")
        while legal := pupil.legal:
            pupil.make(legal[0])
        assert "Jonas vant." in pupil.read("#events")
        pupil.page.tap("#retry")
        assert pupil.position == start
    assert pupil.page.locator("#ladder .solved").count() == 0


def focused(page):
    return page.evaluate(
        "(({id, name, dataset, textContent}) => id || name || dataset.rank || textContent)"
        "(document.activeElement)"
    )


def press_until(page, key, control):
    for _ in range(30):
        if focused(page) == str(control):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} does not reach {control}.")


def key_in(pupil, move):
    """The focus must be in the hand already."""
    press_until(pupil.page, "ArrowRight", move.rank)
    pupil.page.keyboard.press("Enter")
    if len(rules.values_of(move.rank)) > 1:
        pupil.page.keyboard.press("Escape")
        assert focused(pupil.page) == str(move.rank)
        pupil.page.keyboard.press("Space")
        press_until(pupil.page, "ArrowLeft", move.value)
        pupil.page.keyboard.press("Enter")
    pupil.page.clock.run_for(A_ROUND_MS)


@pytest.mark.parametrize("language", norsk.LANGUAGES)
def test_a_game_and_a_puzzle_by_keyboard_alone(sit_down, language):
    pupil = sit_down(STANDARD, language)
    page, keys = pupil.page, pupil.page.keyboard
    for control in ("opponents", "strength"):
        press_until(page, "Tab", control)
        keys.press("ArrowDown")
    press_until(page, "Tab", "number")
    number = first_deal_with_a_joker(page, 2)
    keys.type(str(number))
    press_until(page, "Tab", "jokers")
    keys.press("Space")
    keys.press("Tab")
    keys.press("Enter")
    page.clock.run_for(A_ROUND_MS)
    assert len(pupil.position.hands) == 3
    assert page.evaluate("match.strength") == "sensible"
    made = set()
    while legal := pupil.legal:
        key_in(pupil, legal[-1])
        made.add(legal[-1].rank)
    assert made >= {JOKER, JACK, QUEEN, KING}
    assert focused(page) == "new-game"
    keys.press("Enter")
    assert pupil.read("#title") == pupil.say("say.game", number=number + 1)

    press_until(page, "Shift+Tab", "mode-puzzles")
    keys.press("Enter")
    press_until(page, "Tab", "hint")
    keys.press("Enter")
    assert pupil.say("say.ask-again") in pupil.read("#advice")
    keys.press("Shift+Tab")
    key_in(pupil, solved(pupil).line[0])
    assert focused(page) == "next"


def test_a_hasty_tap_a_look_at_the_puzzles_and_a_bad_number_lose_nothing(sit_down):
    pupil = sit_down()
    page = pupil.page
    page.clock.pause_at(24 * 3600)
    pupil.tap_move(pupil.legal[1])
    waiting = pupil.position
    pupil.tap_card(1)
    assert (pupil.position, pupil.read("#advice")) == (waiting, pupil.say("say.wait"))

    page.tap("#mode-puzzles")
    puzzle = pupil.position
    page.clock.run_for(A_ROUND_MS)
    assert pupil.position == puzzle
    page.tap("#mode-game")
    assert pupil.position == waiting
    page.clock.run_for(A_ROUND_MS)
    answered = pupil.position
    assert [len(hand) for hand in answered.hands] == [12, 12]

    for typed in ("", "0", "2.5", "10000"):
        page.fill("[name=number]", typed)
        page.tap("#settings button")
        fault = page.eval_on_selector("[name=number]", "(field) => field.validationMessage")
        assert fault.startswith("Skriv et helt tall fra 1 til")
        assert pupil.position == answered
    pupil.deal(1, 9999)
    page.tap("#new-game")
    assert pupil.read("#title") == "Spill 1"


def test_without_scripts_the_page_says_so_and_gives_the_rules(visit):
    shown = visit(page_of(STANDARD, "nb", 1), javascript=False).page.inner_text("main")
    assert "Slå på skript" in shown
    assert "Reglene i korte trekk" in shown
    assert "Hint" not in shown
