"""Delkonge's practice page in Chromium, used as a pupil would."""

import re
from collections import Counter

import pytest

from explain.delkonge.table.lookups import MOVES
from explain.language import norsk
from explain.language.texts import Texts
from tests.explain.delkonge.table_page import position_of
from tests.explain.table.pages import OFF_SCREEN, PHONES, UNFILLED, Player
from tests.explain.table.pages import delkonge_page as page_of
from verify.cards import FACES, JACK, JOKER, KING, NUMBERS, QUEEN
from verify.delkonge import rules
from verify.delkonge.rules import STANDARD, Readings
from verify.engines.search.solve import solve

pytestmark = pytest.mark.slow

OPPOSITE = Readings("forbidden", "playable", "anything", "free-lead", "any")
EDITIONS = pytest.mark.parametrize(
    ("language", "readings"),
    [
        pytest.param("nb", STANDARD, id="nb"),
        pytest.param("nn", OPPOSITE, id="nn-house-rules", marks=pytest.mark.full),
    ],
)


class Pupil(Player):
    def __init__(self, visit, readings, language):
        super().__init__(visit, page_of(readings, language, 1))
        self.readings, self.say = readings, Texts(language, "delkonge/table").plain

    @property
    def position(self):
        return position_of(self.page.evaluate("match.position"))

    @property
    def legal(self):
        return rules.legal_moves(self.position, self.readings)

    def tap_card(self, rank):
        self.tap(f'#hand [data-rank="{rank}"] >> nth=0')

    def tap_move(self, move):
        self.tap_card(move.rank)
        if len(rules.values_of(move.rank)) > 1:
            self.tap(f'#values :text-is("{move.value}")')

    def make(self, move):
        self.tap_move(move)
        self.wait()

    def deal(self, opponents, number, strength="random"):
        self.page.evaluate(DEAL, {"opponents": opponents, "number": number, "strength": strength})
        self.wait()

    def play_quickly(self, move):
        self.page.evaluate(PRESS, MOVES.index(move))
        self.wait()


DEAL = """(settings) => {
  for (const name in settings) byId("settings").elements[name].value = settings[name];
  byId("settings").elements.jokers.checked = true;
  checkNumber();
  byId("start").click();
  if (byId("confirm").open) byId("confirm-yes").click();
}"""
PRESS = """(move) => {
  const rank = engine.rankOf(move);
  table.buttonsOf(rank)[0].click();
  if (!byId("chooser").hidden) byId("values").children[engine.movesOf(rank).indexOf(move)].click();
  return byId("advice").textContent;
}"""


@pytest.fixture
def sit_down(visit):
    pupils = []

    def sit_down(readings=STANDARD, language="nb"):
        pupils.append(Pupil(visit, readings, language))
        return pupils[-1]

    yield sit_down
    for pupil in pupils:
        pupil.leave()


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
    pupil.deal(3, first_deal_with_a_joker(page, 3), "sensible")
    shown = page.eval_on_selector_all(".fan use", "(all) => all.map((use) => use.href.baseVal)")
    assert {shape.split("-")[-1] for shape in shown} == {"back", "J", "Q", "K"}

    before = pupil.position
    fitting = {move.rank for move in pupil.legal}
    misfit = next(r for r in before.hand if r in NUMBERS and r not in {*fitting, before.top})
    pupil.tap_card(misfit)
    assert norsk.division(max(misfit, before.top), min(misfit, before.top)) in pupil.read("#advice")
    pupil.tap_card(JOKER)
    pupil.check_the_screen()
    pupil.check_with_axe()
    pupil.tap("#cancel")
    assert pupil.position == before

    you = before.turn
    while legal := pupil.legal:
        assert pupil.position.turn == you
        pupil.make(min(legal, key=lambda move: (move.rank in FACES, -move.rank)))
    has_won = rules.winner(pupil.position) == you
    assert (pupil.say("say.won") in pupil.read("#events")) == has_won
    assert pupil.read("#advice") == pupil.say("say.tally", won=int(has_won), games=1)
    pupil.check_the_screen()
    page.reload()
    assert pupil.read("#advice") == pupil.say("say.tally", won=int(has_won), games=1)


# On the pupil's turn: presses each card that may not be played, asks for both hints, and plays.
TRY_EVERYTHING = """(roll) => {
  const game = match;
  const {position} = game, legal = engine.legalMoves(position);
  const press = PRESS;
  const ranksOf = (selector) => [...byId("hand").querySelectorAll(selector)].map((b) => +b.dataset.rank);
  const held = [...new Set(game.yourHand)].flatMap(engine.movesOf);
  const refusals = held.filter((move) => !legal.includes(move)).map((move) => [move, press(move)]);
  const hints = [1, 2].map(() => (byId("hint").click(), byId("advice").textContent));
  const seen = {position: game.position, events: byId("events").textContent, refusals, hints};
  Object.assign(seen, {cards: ranksOf("button"), marked: ranksOf(":has(svg + svg)"), raised: ranksOf(".raised")});
  press(legal[Math.floor(roll * legal.length)]);
  return {...seen, isUntouched: seen.position === position};
}""".replace("PRESS", PRESS)  # noqa: E501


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
    top = position.top or pupil.say("say.no-top")
    told = pupil.say("card.must-throw", rank=rules.lowest_face(position.hand), top=top)
    assert (told in options) == turn["events"].endswith(told) == must_throw
    return "throw" if must_throw else "lay"


@EDITIONS
def test_every_refusal_and_hint_of_whole_games_is_true(sit_down, language, readings):
    pupil = sit_down(readings, language)
    kinds = Counter()
    for number in range(1, 4):
        pupil.deal(number, number)
        while not pupil.page.evaluate("match.winner"):
            turn = pupil.page.evaluate(TRY_EVERYTHING, kinds.total() % 5 / 10)
            pupil.wait()
            position = position_of(turn["position"])
            assert turn["isUntouched"]
            assert tuple(turn["cards"]) == position.hand
            said = [turn["events"], *turn["hints"], *(text for _, text in turn["refusals"])]
            assert all(said)
            assert not UNFILLED.search(" ".join(said))
            kinds[check_hints(pupil, turn, position)] += 1
            kinds.update(check_refusal(pupil, MOVES[m], t, position) for m, t in turn["refusals"])
    bound = {"bound"} if rules.binding_ranks(readings) else set()
    assert set(kinds) == {"lay", "throw", "misfit", "waits", *bound}


def solved(pupil):
    return solve(rules.Game(pupil.position, pupil.readings))


@EDITIONS
def test_the_ladder_is_climbed_with_the_solvers_moves(sit_down, language, readings):
    pupil = sit_down(readings, language)
    pupil.tap("#mode-puzzles")
    for number in range(1, 9):
        assert pupil.read("#title") == pupil.say("say.puzzle", number=number)
        (only,), promised = solved(pupil).winning_moves, len(solved(pupil).line[::2])
        assert f"på {promised} trekk" in pupil.read("#events")
        pupil.page.evaluate("byId('hint').click(), byId('hint').click()")
        named = only.rank == JACK
        assert pupil.read("#advice") == pupil.say("move.solution", **only._asdict(), named=named)
        for _ in range(promised):
            pupil.play_quickly(solved(pupil).line[0])
        assert rules.winner(pupil.position) == 1
        assert pupil.page.locator("#ladder .solved").count() == number
        assert (pupil.say("say.all-solved") in pupil.read("#events")) == (number == 8)
        if number == 8:
            pupil.check_the_screen()
            pupil.check_with_axe()
        pupil.tap("#next")
    pupil.page.reload()
    assert pupil.page.locator("#ladder .solved").count() == 8
    pupil.tap("#afresh")
    pupil.tap("#confirm-yes")
    pupil.page.reload()
    assert pupil.page.locator("#ladder .solved").count() == 0


def test_a_wrong_move_in_a_puzzle_is_punished_and_can_be_taken_back(sit_down):
    pupil = sit_down()
    pupil.tap("#mode-puzzles")
    for place in (0, 7):
        pupil.tap(f"#ladder button >> nth={place}")
        start, winning = pupil.position, solved(pupil).winning_moves
        pupil.make(next(move for move in pupil.legal if move not in winning))
        pupil.page.reload()
        assert "Nå kan Jonas vinne" in pupil.read("#events")
        pupil.tap("#hint")
        pupil.tap("#hint")
        assert pupil.read("#advice") == pupil.say("say.no-win")
        while legal := pupil.legal:
            pupil.play_quickly(legal[0])
        assert "Jonas vant." in pupil.read("#events")
        pupil.tap("#retry")
        assert pupil.position == start
    assert pupil.page.locator("#ladder .solved").count() == 0


def key_in(pupil, move):
    """The focus must be in the hand already."""
    pupil.press_until("ArrowRight", move.rank)
    pupil.press("Enter")
    if len(rules.values_of(move.rank)) > 1:
        pupil.press("Escape")
        assert pupil.focused == str(move.rank)
        pupil.press("Space")
        pupil.press_until("ArrowLeft", move.value)
        pupil.press("Enter")
    pupil.wait()


def test_a_game_and_a_puzzle_by_keyboard_alone(sit_down):
    pupil = sit_down(STANDARD, "nn")
    page, keys = pupil.page, pupil.page.keyboard
    for control in ("opponents", "strength"):
        pupil.press_until("Tab", control)
        keys.press("ArrowDown")
    pupil.press_until("Tab", "number")
    number = first_deal_with_a_joker(page, 2)
    keys.type(str(number))
    pupil.press_until("Tab", "jokers")
    keys.press("Space")
    keys.press("Tab")
    pupil.press("Enter")
    pupil.wait()
    assert len(pupil.position.hands) == 3
    assert page.evaluate("match.strength") == "sensible"
    made = set()
    while legal := pupil.legal:
        key_in(pupil, legal[-1])
        made.add(legal[-1].rank)
    assert made >= {JOKER, JACK, QUEEN, KING}
    assert pupil.focused == "new-game"
    pupil.press("Enter")
    assert pupil.read("#title") == pupil.say("say.game", number=number + 1)

    pupil.press_until("Shift+Tab", "mode-puzzles")
    pupil.press("Enter")
    pupil.press_until("Tab", "hint")
    pupil.press("Enter")
    assert pupil.say("say.ask-again") in pupil.read("#advice")
    keys.press("Shift+Tab")
    key_in(pupil, solved(pupil).line[0])
    assert pupil.focused == "next"


def test_a_hasty_tap_a_look_at_the_puzzles_and_a_bad_number_lose_nothing(sit_down):
    pupil = sit_down()
    page = pupil.page
    pupil.tap_move(pupil.legal[1])
    waiting = pupil.position
    pupil.tap_card(1)
    assert (pupil.position, pupil.read("#advice")) == (waiting, pupil.say("say.wait"))

    page.tap("#mode-puzzles")
    puzzle = pupil.position
    pupil.wait()
    assert pupil.position == puzzle
    pupil.tap("#mode-game")
    assert pupil.position == waiting
    pupil.wait()
    answered = pupil.position
    assert [len(hand) for hand in answered.hands] == [12, 12]

    for typed in ("", "0", "2.5", "10000"):
        page.fill("[name=number]", typed)
        pupil.tap("#settings button")
        fault = page.eval_on_selector("[name=number]", "(field) => field.validationMessage")
        assert fault.startswith("Skriv et helt tall fra 1 til")
        assert pupil.position == answered
    pupil.deal(1, 9999)
    pupil.tap("#new-game")
    assert pupil.read("#title") == "Spill 1"


def test_a_double_tap_counts_once(sit_down):
    pupil = sit_down()
    pupil.page.evaluate("bringIntoView('board', 'own')")
    assert pupil.double_tap("#hint") == "hint"
    assert pupil.say("say.ask-again") in pupil.read("#advice")
    assert pupil.double_tap("#new-game") == "new-game"
    assert pupil.read("#title") == "Spill 2"


def test_every_throw_has_its_reason_and_a_pupil_who_is_out_sees_the_rest(sit_down):
    pupil = sit_down()
    page, reasons = pupil.page, 0
    for number in range(1, 20):
        pupil.deal(3, number, "sensible")
        while page.evaluate("match.yourTurn"):
            page.evaluate(PRESS, MOVES.index(pupil.legal[0]))
            if not page.evaluate("match.isDecided"):
                pupil.wait()
        if sum(map(bool, pupil.position.hands)) > 2:
            break
    assert re.match(
        r"Du kan ikke legge på \d+ og må kaste kongen. Du er ute", pupil.read("#events")
    )
    assert (pupil.focused, page.evaluate("match.winner")) == ("skip", None)
    before = page.evaluate("match.played.length")
    pupil.wait(1000)
    assert page.evaluate("match.played.length") == before + 1
    pupil.tap("#skip")
    _, _, *moves, result = page.locator("#events p").all_text_contents()
    assert len(moves) == page.evaluate("match.played.length") - before
    for told in moves:
        reasons += bool(re.match(r"\w+ kan ikke legge på \d+ og må kaste", told))
        assert re.match(r"\w+ (legger .*passer|kan ikke legge på)", told)
    assert reasons >= 2
    assert result.endswith("vant.")


# Asks for both hints, opens a card's values if it has any, and plays. Gives what was out of sight.
LOOK_AND_PLAY = """() => {
  const matters = "#opponents, #pile, #top, #events p:last-child, #own button, #advice";
  const missing = offScreen(matters);
  if (!match.yourTurn) return missing;
  for (const id of ["hint", "hint"]) byId(id).click(), missing.push(...offScreen(matters));
  const move = engine.legalMoves(match.position).at(-1), rank = engine.rankOf(move);
  table.buttonsOf(rank)[0].click();
  missing.push(...offScreen(matters));
  if (!byId("chooser").hidden) byId("values").children[engine.movesOf(rank).indexOf(move)].click();
  return missing;
}"""


def test_all_that_matters_is_on_a_phones_screen_through_a_game_and_a_puzzle(sit_down):
    pupil = sit_down()
    page = pupil.page
    page.evaluate(OFF_SCREEN)

    def play_it_out():
        while not page.evaluate("match.winner"):
            assert page.evaluate(LOOK_AND_PLAY) == []
            pupil.wait()
        assert page.evaluate(LOOK_AND_PLAY) == []

    for size in PHONES:
        page.set_viewport_size(size)
        pupil.deal(3, 4)
        assert JOKER in pupil.position.hand
        play_it_out()
        assert "vant" in pupil.read("#events p:last-child")
        pupil.tap("#mode-puzzles")
        pupil.tap("#ladder button >> nth=7")
        play_it_out()
        pupil.tap("#mode-game")


def test_without_scripts_the_page_says_so_and_gives_the_rules(visit):
    shown = visit(page_of(STANDARD, "nb", 1), javascript=False).page.inner_text("main")
    assert "annen nettleser" in shown
    assert "Reglene i korte trekk" in shown
    assert "Hint" not in shown
