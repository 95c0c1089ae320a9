"""A game at either table outlives reload, Back, damaged storage and a slip of the finger."""

import json
from typing import NamedTuple

import pytest

from tests.explain.table.pages import Player, delkonge_page, gull_page
from verify.delkonge import rules as delkonge
from verify.kongens_gull import rules as kongens_gull

pytestmark = pytest.mark.slow


class Table(NamedTuple):
    page: object
    readings: object
    step: str
    """A script that takes the pupil's next step."""
    quit: str
    record: str
    """The saved game's list of what was played."""

    def html(self, language="nb", seed=1):
        return self.page(self.readings, language, seed)


DELKONGE = Table(
    delkonge_page,
    delkonge.STANDARD,
    """() => {
      const move = engine.legalMoves(match.position).at(-1), rank = engine.rankOf(move);
      table.buttonsOf(rank).at(-1).click();
      if (!byId("chooser").hidden) byId("values").children[engine.movesOf(rank).indexOf(move)].click();
    }""",  # noqa: E501
    "#new-game",
    "moves",
)
GULL = Table(
    gull_page,
    kongens_gull.STANDARD,
    """() => ["stuck", "stay", "onward"].map(byId).find((button) => button.offsetParent).click()""",
    "#quit",
    "actions",
)
BOTH = pytest.mark.parametrize("table", [DELKONGE, GULL], ids=["delkonge", "kongens-gull"])

BEGIN = """() => {
  const fields = byId("settings").elements;
  fields[0].selectedIndex = 2;
  fields.number.value = 37;
  fields.jokers.checked = true;
  byId("start").click();
}"""
# Every word and picture of the game, with the settings.
SHOWN = """() => [
  byId("board").innerText,
  [...byId("board").querySelectorAll("use")].map((use) => use.href.baseVal).join(),
  byId("score")?.innerText ?? null,
  chosenSettings(),
]"""


def play_on(player, table, steps):
    for _ in range(steps):
        player.page.evaluate(table.step)
        player.wait()
    return player.page.evaluate(SHOWN)


def under_way(visit, table):
    player = Player(visit, table.html())
    player.page.evaluate(BEGIN)
    player.wait()
    return player, play_on(player, table, 3)


def go_away_and_back(page):
    page.goto("about:blank")
    page.go_back()


@BOTH
def test_a_game_goes_on_after_reload_and_back_and_ends_only_on_a_yes(visit, table):
    player, shown = under_way(visit, table)
    page = player.page
    page.reload()
    assert page.evaluate(SHOWN) == shown
    later = play_on(player, table, 2)
    assert later != shown
    go_away_and_back(page)
    assert page.evaluate(SHOWN) == later
    assert page.is_hidden("#notice")

    player.double_tap(table.quit)
    assert page.is_visible("#confirm")
    assert player.focused == "confirm-no"
    player.check_with_axe()
    player.tap("#confirm-no")
    player.tap(table.quit)
    player.press("Escape")
    assert page.evaluate(SHOWN) == later
    player.tap(table.quit)
    player.tap("#confirm-yes")
    page.reload()
    assert page.input_value("#number") == "38"

    # The same number and choices, with no reload on the way, give the same game.
    page.evaluate(BEGIN)
    player.wait()
    assert play_on(player, table, 5) == later
    player.leave()


@BOTH
def test_damaged_storage_is_dropped_with_a_notice(visit, table):
    player, shown = under_way(visit, table)
    page = player.page
    key = page.evaluate("storageKey('game')")
    sound = page.evaluate("(key) => localStorage[key]", key)
    game = json.loads(sound)
    damaged = [
        game | {table.record: [*game[table.record], "<b>"]},
        game | {table.record: game[table.record][1:]},
        game | {"settings": game["settings"] | {"number": "-1"}},
        game | {"settings": {}},
    ]
    for text in (sound[:-9], "null", *map(json.dumps, damaged)):
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
        page.reload()
        assert "kunne ikke leses" in page.inner_text("#notice"), text
        assert page.is_visible("#start")
        assert page.evaluate("byId('settings').checkValidity()")
    page.reload()
    assert page.is_hidden("#notice")
    page.evaluate(BEGIN)
    player.wait()
    assert play_on(player, table, 3) == shown
    player.leave()


REFUSED = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('No'); }})"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        pytest.param(DELKONGE, REFUSED, id="delkonge-refused"),
        pytest.param(GULL, FULL, id="kongens-gull-full"),
        pytest.param(DELKONGE, FULL, id="delkonge-full", marks=pytest.mark.full),
        pytest.param(GULL, REFUSED, id="kongens-gull-refused", marks=pytest.mark.full),
    ],
)
def test_without_storage_the_tab_keeps_the_game_and_the_page_says_so(visit, table, fault):
    player, _ = under_way(visit, table)
    page = player.page
    page.evaluate(f"() => {{ {fault} }}")
    page.add_init_script(fault)
    shown = play_on(player, table, 2)
    assert "når du lukker fanen" in page.inner_text("#notice")
    page.reload()
    assert page.evaluate(SHOWN) == shown
    go_away_and_back(page)
    assert page.evaluate(SHOWN) == shown
    player.leave()


# Waits for the computer players, and gives the selector of the pupil's next press.
NEXT_PRESS = """() => {
  const first = (...ids) => ids.find((id) => byId(id)?.offsetParent);
  if (byId("thumbs")) return `#${first("stuck", "stay", "onward")}`;
  const move = match.yourTurn ? engine.legalMoves(match.position).at(0) : null;
  return move !== null && `#hand [data-rank="${engine.rankOf(move)}"]`;
}"""
IS_READY = "() => performance.now() - lastTap.time > DOUBLE_PRESS_MS"
IS_STILL = "() => document.getAnimations().every((one) => one.playState !== 'running')"


def test_both_tables_in_webkit(webkit):
    def click(selector):
        webkit.wait_for(IS_READY)
        webkit.click(selector)

    for table in (DELKONGE, GULL):
        webkit.open(table.html())
        webkit.resize(768, 1024)
        click("#start")
        start = webkit.evaluate(SHOWN)
        for _ in range(2):
            click(webkit.wait_for(NEXT_PRESS))
        webkit.wait_for(NEXT_PRESS)
        shown = webkit.evaluate(SHOWN)
        assert shown != start
        webkit.wait_for(IS_STILL)
        assert webkit.errors == webkit.overflowing() == []
        webkit.reload()
        assert webkit.evaluate(SHOWN) == shown

        webkit.resize(740, 360)
        assert webkit.evaluate("() => byId('board').offsetHeight") <= 360
        click(table.quit)
        click("#confirm-yes")
        assert webkit.evaluate("() => byId('number').value") == "2"
        assert webkit.errors == webkit.overflowing() == []
