import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from explain.delkonge import value_graph
from explain.draw import artwork, cards, charts, svg, theme, tokens
from explain.draw.cards import Suit, card
from explain.draw.shapes import shape
from explain.games import GAMES

DIVISORS = [(a, b) for a in range(1, 14) for b in range(1, 14) if a % b == 0]
AWKWARD = '<b> & "Čáhci"'

GALLERY = {
    **{
        f"{suit.value}-{letters}": cards.hand(
            [card(r, suit, letters=letters) for r in range(1, 15)]
        )
        for suit in Suit
        for letters in ("AJQK", "EKnDK")
    },
    "marks": svg.row(*(card(11, mark=m, value=4, faded=True) for m in ("yes", "no", "chosen"))),
    "table": svg.stack(cards.deck(), cards.hand([]), cards.pile(cards.joker()), svg.arrow("up")),
    "gold": svg.grid([tokens.gold(0), tokens.gold(7), tokens.gold(47), tokens.chest(1000)], 3),
    "thieves": svg.row(*(tokens.thief(1, state) for state in ("inside", "out", "caught"))),
    "players": svg.row(*(tokens.player(seat, seat == 1, seat == 2) for seat in range(1, 11))),
    "thumbs": svg.boxed(svg.row(tokens.sack(12), tokens.thumb(True), tokens.thumb(False))),
    "icons": svg.scaled(svg.row(*map(artwork.icon, artwork.ICONS)), 0.5),
    "graph": value_graph.draw(DIVISORS),
    **{game.id: game.banner() for game in GAMES.values()},
}


def parsed(drawing):
    return ElementTree.fromstring(svg.standalone(drawing))


def texts(drawing):
    return [element.text for element in parsed(drawing).iterfind(".//{*}text")]


@pytest.mark.parametrize("name", GALLERY)
def test_every_shape_is_defined_once_and_styled_by_attributes(name):
    elements = list(parsed(GALLERY[name]).iter())
    ids = [element.get("id") for element in elements if element.get("id")]
    assert sorted(ids) == sorted({e.get("href")[1:] for e in elements if e.get("href")})
    assert not any({"class", "style", "filter"} & set(element.attrib) for element in elements)
    assert " id=" not in GALLERY[name].body


@pytest.mark.parametrize("suit", Suit)
@pytest.mark.parametrize("rank", range(1, 11))
def test_a_card_has_as_many_pips_as_its_rank_and_one_under_its_index(rank, suit):
    (face,) = card(rank, suit).symbols
    pips = re.findall(rf'href="#s-{suit.value}" transform="([^"]+)"', shape(face))
    assert len(set(pips)) == len(pips) == rank + 1


def test_court_cards_have_their_letters_and_portraits():
    assert [texts(card(rank))[0] for rank in (1, 11, 12, 13)] == list("AJQK")
    assert [texts(card(r, letters="EKnDK"))[0] for r in (1, 11, 12, 13)] == ["E", "Kn", "D", "K"]
    for rank, portrait in enumerate(("jack", "queen", "king", "joker"), start=11):
        assert f'id="s-{portrait}"' in svg.standalone(card(rank))


def test_a_card_costs_a_page_few_bytes():
    assert len(cards.hand([card(10, Suit.DIAMONDS)] * 100).body) < 100 * 80


def test_a_chosen_card_is_lifted_above_the_rest():
    body = cards.hand([card(2, mark="chosen"), card(3)]).body
    assert re.findall(r"translate\((.*?)\)", body) == ["30 14"]


@pytest.mark.parametrize("amount", range(tokens.MOST_COUNTABLE + 1))
def test_gold_can_be_counted(amount):
    assert len(set(re.findall(r'<use href="#s-coin"[^>]*>', tokens.gold(amount).body))) == amount


def test_numbers_are_written_where_they_cannot_be_counted():
    assert texts(tokens.gold(21)) == ["21"]
    assert texts(tokens.chest(1000)) == ["1\N{NO-BREAK SPACE}000"]
    assert texts(tokens.thief(3, "caught")) == texts(tokens.player(3)) == ["3"]


def test_text_is_escaped():
    assert texts(svg.captioned(svg.arrow(), AWKWARD)) == [AWKWARD]
    assert texts(charts.bars([(AWKWARD, 1, AWKWARD)], AWKWARD, AWKWARD)) == [AWKWARD] * 4


def test_labels_are_as_wide_as_their_letters():
    assert svg.text_width("100", 10) == 18
    assert svg.label("ili").width < svg.label("møm").width < svg.label("møm", bold=True).width


def test_layouts_hold_their_parts():
    def size(drawing):
        return drawing.width, drawing.height

    one = card(2)
    assert size(svg.row(one, one, gap=10)) == (154, 102)
    assert size(svg.stack(one, one, gap=10)) == (72, 214)
    assert size(svg.grid([one] * 3, 2, gap=10)) == (154, 214)
    assert size(svg.place([(one, -8, -8), (one, 0, 0)])) == (80, 110)


def test_bars_are_in_proportion():
    chart = parsed(charts.bars([("a", 0, ""), ("b", 1, ""), ("c", 4, "")], "x", "y"))
    none, short, tall = (float(bar.get("height")) for bar in chart.iterfind(".//{*}rect"))
    assert (none, tall / short) == (0, 4)


def test_the_graph_has_a_line_for_each_pair_that_fits():
    pairs = sum(b % a == 0 for a, b in combinations(range(1, 14), 2))
    assert value_graph.draw(DIVISORS).body.count("<path") == pairs
    assert texts(value_graph.draw(DIVISORS)) == [str(value) for value in range(1, 14)]


@pytest.mark.parametrize(
    "draw",
    [
        lambda: card(0),
        lambda: card(15),
        lambda: tokens.gold(-1),
        lambda: artwork.icon("dice"),
        lambda: charts.bars([], "x", "y"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw):
    with pytest.raises(ValueError, match=r"rank|negative|icon|chart"):
        draw()


def luminance(colour):
    levels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("palette", [game.palette for game in GAMES.values()])
def test_text_colours_meet_wcag_aa(palette):
    inks = [theme.INK, theme.MUTED, theme.CARD_RED, theme.GOLD_DARK, theme.YES, theme.NO]
    pairs = [
        (ink, ground)
        for ink in [*inks, palette.deep, palette.accent]
        for ground in (theme.PAPER, theme.GOLD_TINT, palette.tint)
    ]
    for dark, light in [*pairs, (theme.INK, theme.GOLD), (palette.deep, theme.GOLD)]:
        assert (luminance(light) + 0.05) / (luminance(dark) + 0.05) >= 4.5, (dark, light)
