"""Cards to lay in a row in which each fits on the one before. Only one order does it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise, permutations
from math import gcd
from typing import ClassVar

from explain.chance import Chance
from explain.delkonge import rule_sentences
from explain.delkonge.deck import Deck, side_by_side
from explain.delkonge.exercises import parts
from explain.delkonge.exercises.parts import listed, names, ranks_of
from explain.document.blocks import Picture, Rich
from explain.exercises import mistakes, own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Mistake, Option, Options, Quiz, Wording, any_prompt
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import ACE, NUMBERS, Rank
from verify.delkonge.rules import Readings, fits
from verify.errors import BadInput, Disagreement
from verify.results import Json

Row = tuple[Rank, ...]

_LENGTHS = {1: (3, 3, 4), 2: (4, 5, 5), 3: (5, 6, 6)}
"""Cards after the first, by level and difficulty."""
_MOST_CARDS, _MOST_ALIKE, _MOST_SLIPS = 7, 2, 3


class Chain(Kind):
    """From level 2 a card that fits can lead to a dead end, and level 3 has an ace to place."""

    id = "chain"
    games = ("delkonge",)
    years = range(5, 9)
    aims = ("KM13262",)
    summary = "lays cards in a legal row"
    texts = "delkonge/exercises/chain"
    place = 50
    form_fields: ClassVar = {"first": "9", "cards": "2 3 6"}

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        level, readings = context.level, context.rules[Readings]
        length = _LENGTHS[level][difficulty.resolved(chance)]
        ace_at = chance.between(1, length - 1) if level == 3 else None
        row = [chance.pick(NUMBERS)]
        for place in range(1, length + 1):
            fitting = [
                r for r in NUMBERS if fits(r, row[-1], readings) and row.count(r) < _MOST_ALIKE
            ]
            if not fitting:
                return None
            fresh = [rank for rank in fitting if rank not in row]
            row.append(ACE if place == ace_at else chance.pick(fitting + 3 * fresh))
        first, rest = row[0], sorted(row[1:])
        if row[1:] == rest or len(list(islice(_legal_rows(first, rest, readings), 2))) > 1:
            return None
        forks = sum(len(_choices(row, place, readings)) > 1 for place in range(1, len(row)))
        if not (forks <= 1 if level == 1 else forks >= level - 1):
            return None
        return {"first": names([first])[0], "cards": names(rest)}

    def solve(self, given: Json, context: Context) -> Json:
        first, *rest = _cards(given)
        return {"row": names(next(_legal_rows(first, rest, context.rules[Readings])))}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        first, *rest = held = _cards(given)
        readings = context.rules[Readings]
        pairs = {(a, b) for a in held for b in held if parts.in_times_table(b, a, readings)}
        orders = ((first, *order) for order in permutations(rest))
        rows = {row for row in orders if pairs.issuperset(pairwise(row))}
        if len(rows) != 1:
            raise Disagreement(f"{given} can be laid in {len(rows)} orders, not in one.")
        self.require_same(given, answer, {"row": names(rows.pop())})

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = self.texts_in(language), context.rules[Readings]
        first, *rest = _cards(given)
        row = tuple(ranks_of(answer["row"]))
        prompt = any_prompt(texts, chance, context.needs_few_words, first=first)
        deck = Deck(context.letters, chance)
        drawing = side_by_side(
            deck.table(first, texts.plain("first")), deck.hand(rest, texts.plain("rest"))
        )
        facts = {"first": first, "rest": listed(rest, language)}
        right = _written(row, language)
        slips = list(mistakes.distinct(row, _slips(row, readings)).items())[:_MOST_SLIPS]
        wrong = {
            _written(other, language): (name, _first_misfit(other, readings, texts))
            for name, other in slips
        }
        options = [Option(text, False, fault) for text, (_, fault) in wrong.items()]
        return Wording(
            prompt=prompt,
            picture=Picture(drawing, texts.plain("alt", **facts)),
            blocks=(),
            blanks=(texts.plain("blank"),),
            work_lines=2,
            rules=rule_sentences.fitting(readings, language),
            answer=texts.rich("answer", row=right),
            short_answer=parts.brief(row, language),
            steps=tuple(_steps(row, readings, texts)),
            mistakes=tuple(
                Mistake(text, texts.rich(f"shows.{name}", fault=fault), name)
                for text, (name, fault) in wrong.items()
            ),
            quiz=Quiz(prompt, Options((Option(right, True), *options))),
            quick=parts.quick(texts.plain("quick"), right, wrong),
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("first", "cards"))
        (first,) = parts.own_cards(fields, "first", 1)
        rest = parts.own_cards(fields, "cards", _MOST_CARDS)
        own_situation.require_one_deck([first, *rest])
        if len(set(rest)) < 2:
            raise BadInput.because(
                "own.alike", "'cards' leaves no order to find. Give at least two different cards."
            )
        rows = list(islice(_legal_rows(first, rest, context.rules[Readings]), 2))
        if not rows:
            raise BadInput.because(
                "own.no-row", "These cards cannot all be laid in one row. Change or remove a card."
            )
        if len(rows) > 1:
            one, other = (" ".join(names(row)) for row in rows)
            raise BadInput.because(
                "own.rows",
                "More than one row is legal, such as {one} and {other}. Change or remove a card.",
                one=one,
                other=other,
            )
        return {"first": names([first])[0], "cards": names(rest)}


def _cards(given: Json) -> list[Rank]:
    return ranks_of([given["first"], *given["cards"]])


def _rows(row: Row, rest: Sequence[Rank], test: Callable[[int, int], bool]) -> Iterator[Row]:
    if not rest:
        yield row
    for place, rank in enumerate(rest):
        if rank not in rest[:place] and test(rank, row[-1]):
            yield from _rows((*row, rank), [*rest[:place], *rest[place + 1 :]], test)


def _legal_rows(first: Rank, rest: Sequence[Rank], readings: Readings) -> Iterator[Row]:
    return _rows((first,), rest, lambda rank, top: fits(rank, top, readings))


def _choices(row: Sequence[Rank], place: int, readings: Readings) -> list[Rank]:
    return sorted({rank for rank in row[place:] if fits(rank, row[place - 1], readings)})


def _written(row: Sequence[Rank], language: Language) -> str:
    return ", ".join(listed([rank], language) for rank in row)


def _steps(row: Row, readings: Readings, texts: Texts) -> Iterator[Rich]:
    for place, (top, rank) in enumerate(pairwise(row), 1):
        others = [other for other in _choices(row, place, readings) if other != rank]
        why = parts.reason(rank, top, readings, texts.language)
        yield texts.rich("step", top=top, rank=rank, why=why, others=others)


def _slips(row: Row, readings: Readings) -> Iterator[parts.Slip]:
    first, rest = row[0], sorted(row[1:])

    def loosely(rank: int, top: int) -> bool:
        return fits(rank, top, readings) or (rank != top and gcd(rank, top) > 1)

    loose = (wrong for wrong in _rows((first,), rest, loosely) if wrong != row)
    yield from (("common-factor", wrong) for wrong in islice(loose, 1))
    for place in range(1, len(row)):
        if others := [rank for rank in _choices(row, place, readings) if rank != row[place]]:
            left = list(row[place:])
            left.remove(others[0])
            yield "dead-end", (*row[:place], others[0], *left)
            break
    yield "rising", (first, *rest)
    yield "falling", (first, *reversed(rest))


def _first_misfit(row: Sequence[Rank], readings: Readings, texts: Texts) -> str:
    top, rank = next((a, b) for a, b in pairwise(row) if not fits(b, a, readings))
    return texts.plain("fault", top=top, rank=rank)
