"""Card ranks and their notation, shared by the games."""

import re
from collections.abc import Iterable

from verify.errors import BadInput, nearest, shortened

Rank = int

ACE, JACK, QUEEN, KING, JOKER = 1, 11, 12, 13, 14
NUMBERS = tuple(range(2, 11))
FACES = (JACK, QUEEN, KING)
RANKS = (ACE, *NUMBERS, *FACES, JOKER)
SUITS = 4
MOST_JOKERS = 2

_SYMBOLS = {ACE: "A", JACK: "J", QUEEN: "Q", KING: "K", JOKER: "*"}
_NAMES = (
    "ace", "two", "three", "four", "five", "six", "seven",
    "eight", "nine", "ten", "jack", "queen", "king", "joker",
)  # fmt: skip
_ALIASES = {
    "1": ACE, "e": ACE, "ess": ACE, "kn": JACK, "knekt": JACK,
    "d": QUEEN, "dame": QUEEN, "konge": KING, "joker": JOKER,
}  # fmt: skip


def format_card(rank: Rank) -> str:
    return _SYMBOLS.get(rank, str(rank))


def format_cards(ranks: Iterable[Rank]) -> str:
    return " ".join(map(format_card, ranks))


def card_name(rank: Rank, *, plural: bool = False) -> str:
    name = _NAMES[rank - 1]
    return name + ("es" if name.endswith("x") else "s") if plural else name


_SPELLINGS = {format_card(rank).casefold(): rank for rank in RANKS} | _ALIASES


def parse_card(word: str) -> Rank:
    if (rank := _SPELLINGS.get(word.casefold())) is not None:
        return rank
    guess = _likely_card(word)
    hint = " Did you mean {guess}?" if guess else ""
    raise BadInput.because(
        "card.unknown",
        "There is no card {word!r}." + hint + " Cards are A 2 3 4 5 6 7 8 9 10 J Q K and * "
        "(a joker), with spaces between them and no suits.",
        word=shortened(word),
        guess=format_card(guess) if guess else "",
    )


def parse_cards(text: str) -> tuple[Rank, ...]:
    """Reads cards in the order written, with spaces or commas between them."""
    return tuple(parse_card(word) for word in text.replace(",", " ").split())


def _likely_card(word: str) -> Rank | None:
    slips = (
        _SPELLINGS
        | {card_name(rank): rank for rank in RANKS}
        | {str(rank): rank for rank in FACES}
        | {"t": 10}
    )
    without_suit = re.sub(r"(?<=.)[shdc]$|[♠♥♦♣]", "", word.casefold())
    if without_suit in slips:
        return slips[without_suit]
    guess = nearest(word, (slip for slip in slips if slip.isalpha()))
    return slips[guess] if guess else None
