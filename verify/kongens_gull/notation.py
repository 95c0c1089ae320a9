"""Histories and decks as text: `7 J 5 out:1,3 9 J / 10 out:2`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from verify.cards import Rank, format_card, parse_card, parse_cards
from verify.errors import BadInput, quoted, shortened
from verify.results import Json

EXAMPLE = '"7 J 5 out:1,3 9 J / 10 out:2"'

_WORD = re.compile(r"/|[^\s,/]*:[^\s/]*|[^\s,/]+")
_OUT = re.compile(r"out:([0-9]{1,3}(?:,[0-9]{1,3})*),?", re.IGNORECASE)


@dataclass(frozen=True)
class Out:
    seats: tuple[int, ...]


@dataclass(frozen=True)
class NextRound:
    pass


Word = Rank | Out | NextRound
"""A choice at which everybody stays has no word."""


@dataclass(frozen=True)
class Case:
    """A history as a witness."""

    history: tuple[Word, ...]
    players: int
    jokers: bool

    def to_json(self) -> Json:
        return {
            "history": format_history(self.history),
            "players": self.players,
            "jokers": self.jokers,
        }


def format_word(word: Word) -> str:
    if isinstance(word, Out):
        return f"out:{','.join(map(str, word.seats))}"
    return "/" if isinstance(word, NextRound) else format_card(word)


def format_history(words: Iterable[Word]) -> str:
    return " ".join(map(format_word, words))


def read_words(text: str) -> Iterator[Word]:
    """One word at a time, so that a replay meets the first fault of either kind first."""
    words = _WORD.findall(text)
    for number, word in enumerate(words, 1):
        try:
            yield _parse_word(word, "".join(words[number : number + 1]))
        except BadInput as error:
            raise fault(number, word, error) from None


def fault(number: int, word: str, cause: BadInput) -> BadInput:
    """Makes the error that says which word of a history `cause` is about."""
    return BadInput.because(
        "history.word",
        "Word {number} of the history, {word!r}: {cause}",
        number=number,
        word=shortened(word),
        cause=cause,
    )


def _parse_word(word: str, following: str) -> Word:
    if word == "/":
        return NextRound()
    if ":" not in word and not word.casefold().startswith("out"):
        return parse_card(word)
    match = _OUT.fullmatch(word)
    # In "out:1, 3" the 3 could be a seat or a card, so it is not guessed at.
    if match is None or (word.endswith(",") and re.fullmatch("[1-8]", following)):
        raise BadInput.because(
            "history.out",
            "Write out: and then the seats that leave, with no spaces, as in out:1,3.",
        )
    return Out(tuple(sorted(map(int, match[1].split(",")))))


def parse_gold(text: str) -> tuple[Rank, ...]:
    try:
        return parse_cards(text)
    except BadInput:
        raise BadInput(
            f'--gold takes the cards A to 10, as in "1 2 3 3", not {quoted(text)}.'
        ) from None


def parse_guards(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
        raise BadInput(
            f'--guards takes the copies of J, Q and K, as in "2 2 2", not {quoted(text)}.'
        )
    return tuple(map(int, words))
