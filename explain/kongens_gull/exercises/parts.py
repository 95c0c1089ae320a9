"""The cards, the gold and the thieves, as the exercises show them."""

from collections.abc import Sequence

from explain.chance import Chance
from explain.document.blocks import Drawing
from explain.draw import cards, svg, tokens
from explain.exercises.kind import Letters
from explain.kongens_gull.scenes import suited
from explain.language.texts import Texts
from verify.cards import Rank
from verify.kongens_gull.rules import GOLD, MOST_PLAYERS
from verify.results import Json

_CARDS_A_ROW, _CARD_SIZE, _ROW_WIDTH = 15, 0.8, 520


def card_row(ranks: Sequence[Rank], letters: Letters) -> Drawing:
    faces = [cards.card(rank, suit, letters=letters) for rank, suit in suited(ranks)]
    step = min(cards.WIDTH + 6, (_ROW_WIDTH - cards.WIDTH) / min(len(faces), _CARDS_A_ROW))
    rows = [
        cards.hand(faces[first : first + _CARDS_A_ROW], step)
        for first in range(0, len(faces), _CARDS_A_ROW)
    ]
    return svg.scaled(svg.stack(*rows, align="left"), _CARD_SIZE)


def to_share(given: Json, texts: Texts, letters: Letters, chance: Chance) -> Drawing:
    """The gold, what lies on the table, and the thieves who are to share it."""
    lying, players = given["remainder"], given["players"]
    loot = [_loot(given["gold"], letters, chance)]
    if lying:
        loot.append(svg.captioned(tokens.gold(lying), texts.plain("lying", lying=lying)))
    if players > MOST_PLAYERS:
        crowd = svg.captioned(tokens.thief(1), texts.plain("crowd", players=players))
    else:
        thieves = [svg.scaled(tokens.thief(seat + 1), 0.6) for seat in range(players)]
        crowd = svg.grid(thieves, players if players <= 4 else (players + 1) // 2, gap=3)
    return svg.row(*loot, svg.arrow(), crowd)


def shared(given: Json, texts: Texts, letters: Letters, chance: Chance) -> Drawing:
    """The gold, and what is known of how it was shared."""
    shown = [_loot(given["gold"], letters, chance), svg.arrow()]
    shown.append(svg.captioned(svg.label("?", 44, bold=True), texts.plain("thieves")))
    if each := given.get("each"):
        shown.append(svg.captioned(tokens.gold(each), texts.plain("each", each=each)))
    if left := given["remainder"]:
        shown.append(svg.captioned(tokens.gold(left), texts.plain("left", left=left)))
    return svg.row(*shown, gap=14)


def _loot(gold: int, letters: Letters, chance: Chance) -> Drawing:
    if gold in GOLD:
        return cards.card(gold, chance.pick(list(cards.Suit)), letters=letters)
    return tokens.gold(gold)
