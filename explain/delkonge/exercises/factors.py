"""Prime factors show what fits: those of one value must all be among those of the other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import gcd

from explain.chance import Chance
from explain.delkonge import rule_sentences
from explain.delkonge.deck import Deck, side_by_side
from explain.delkonge.exercises import parts
from explain.delkonge.exercises.parts import listed, names, ranks_of
from explain.document.blocks import Picture, Rich
from explain.draw import svg
from explain.exercises import mistakes, own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Option, Options, Quiz, Wording, any_prompt
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import KING, NUMBERS, QUEEN
from verify.delkonge.rules import Readings, fits
from verify.errors import BadInput
from verify.results import Json

IMAGINED_HIGHEST = 100

_TOPS = ((4, 6, 9), (6, 8, 10), (8, 12))
_FITTING_COUNTS = (range(4, 7), range(6, 9), range(9, 20))
"""How many cards of the imagined deck fit, by difficulty."""


class Factors(Kind):
    """Level 1 has a hand, 2 asks what fits on two values, and 3 imagines a deck up to 100.

    Without `cards`, every value of the deck is in question.
    """

    id = "factors"
    games = ("delkonge",)
    years = range(8, 9)
    aims = ("KM13298",)
    summary = "uses prime factors to see what fits"
    texts = "delkonge/exercises/factors"
    place = 90

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        step = difficulty.resolved(chance)
        held: list[int] = []
        if context.level == 1:
            tops = [chance.pick(_TOPS[step])]
            held = sorted(chance.sample([rank for rank in NUMBERS if rank not in tops], 4))
        elif context.level == 2:
            tops = sorted(chance.sample((*NUMBERS, QUEEN), 2))
        else:
            tops = [chance.between(KING + 1, IMAGINED_HIGHEST)]
        given = {"tops": tops, "cards": names(held)}
        found = len(self.solve(given, context)["values"])
        primes = sum(len(prime_factors(top)) for top in tops)
        suits_level = {
            1: 0 < found < len(held),
            2: found > 1 and min(max(primes - 3, 0), 2) == step,
            3: primes > 2 and found in _FITTING_COUNTS[step],
        }
        return given if suits_level[context.level] else None

    def solve(self, given: Json, context: Context) -> Json:
        tops, readings = given["tops"], context.rules[Readings]
        return {"values": [v for v in _asked(given) if all(fits(v, t, readings) for t in tops)]}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        values, readings = _asked(given), context.rules[Readings]
        for top in given["tops"]:
            values = [value for value in values if _fits_by_primes(value, top, readings)]
        self.require_same(given, answer, {"values": values})

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = self.texts_in(language), context.rules[Readings]
        tops, held, values = given["tops"], ranks_of(given["cards"]), answer["values"]
        imagined = tops[-1] > KING
        form = "hand" if held else "imagined" if imagined else "deck"

        def written(some: Sequence[int]) -> str:
            return listed(some, language, ace=False)

        facts = {"tops": tops, "held": held, "highest": _highest(given)}
        prompt = any_prompt(texts.under(form), chance, context.needs_few_words, **facts)
        slips = mistakes.distinct(values, _slips(given, values))
        wrong = {name: written(some) for name, some in slips.items()}
        if held:
            options = parts.card_options(held, values, tops[0], readings, language)
        else:
            hinted = (Option(text, False, texts.plain(f"hint.{n}")) for n, text in wrong.items())
            options = (Option(written(values), True), *hinted)
        return Wording(
            prompt=prompt,
            picture=None if imagined else _picture(tops, held, texts, context, chance),
            blocks=(),
            blanks=(texts.plain("blank"),),
            work_lines=2,
            rules=rule_sentences.fitting(readings, language),
            answer=texts.rich("answer", values=written(values), tops=tops, any=bool(values)),
            short_answer=parts.brief(values, language),
            steps=tuple(_steps(given, readings, texts)),
            mistakes=mistakes.for_teacher(texts, wrong),
            quiz=Quiz(prompt, Options(options, several=bool(held))),
            quick=parts.quick(texts.plain("quick", **facts), written(values), wrong.values()),
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("tops",), ("cards",))
        tops = sorted(set(own_situation.whole_numbers(fields, "tops", 2, IMAGINED_HIGHEST)))
        held = sorted(set(parts.own_cards(fields, "cards", len(NUMBERS), "")))
        if not 1 <= len(tops) <= 2:
            raise BadInput.because(
                "own.tops",
                "'tops' has {count} different values. Give one or two.",
                count=len(tops),
                field="tops",
            )
        if held and (len(tops) > 1 or tops[0] > QUEEN):
            raise BadInput.because(
                "own.one-top", "With 'cards', 'tops' must be one value from 2 to 12.", field="tops"
            )
        if 1 in held:
            raise BadInput.because(
                "own.ace-factors",
                "The ace counts 1, which has no prime factors. Take it out of 'cards'.",
            )
        given = {"tops": tops, "cards": names(held)}
        if not held and self.solve(given, context)["values"] == [1]:
            raise BadInput.because(
                "own.only-ace",
                "Only the ace fits here, so factors show nothing. Change 'tops'.",
                field="tops",
            )
        return given


@cache
def prime_factors(value: int) -> tuple[int, ...]:
    if value == 1:
        return ()
    prime = next(divisor for divisor in range(2, value + 1) if value % divisor == 0)
    return (prime, *prime_factors(value // prime))


@cache
def _fits_by_primes(value: int, top: int, readings: Readings) -> bool:
    ours, theirs = Counter(prime_factors(value)), Counter(prime_factors(top))
    return readings.equal == "allowed" if ours == theirs else ours < theirs or theirs < ours


def _highest(given: Json) -> int:
    return IMAGINED_HIGHEST if given["tops"][-1] > KING else KING


def _asked(given: Json) -> list[int]:
    return ranks_of(given["cards"]) or list(range(1, _highest(given) + 1))


def _product(value: int) -> str:
    """`12 = 2 · 2 · 3`, or a prime alone."""
    primes = prime_factors(value)
    return f"{value} = {' · '.join(map(str, primes))}" if len(primes) > 1 else str(value)


def _picture(
    tops: list[int], held: list[int], texts: Texts, context: Context, chance: Chance
) -> Picture:
    deck = Deck(context.letters, chance)
    if held:
        table = deck.table(tops[0], texts.plain("table"))
        drawing = side_by_side(table, deck.hand(held, texts.plain("your-cards")))
    else:
        drawing = svg.row(*(deck.card(top, top if top > NUMBERS[-1] else None) for top in tops))
    return Picture(drawing, texts.plain("alt", tops=tops, held=held))


def _steps(given: Json, readings: Readings, texts: Texts) -> Iterator[Rich]:
    tops, asked = given["tops"], _asked(given)
    for top in tops:
        prime = len(prime_factors(top)) == 1
        yield texts.rich("step.split", top=top, prime=prime, product=_product(top))
        for value in ranks_of(given["cards"]):
            low, high = sorted((value, top))
            lacking = list(Counter(prime_factors(low)) - Counter(prime_factors(high)))
            key = readings.equal if low == high else "lacks" if lacking else "within"
            facts = {"value": value, "low": low, "high": high}
            if lacking:
                facts["prime"] = lacking[0]
                facts["in_low"] = prime_factors(low).count(lacking[0])
                facts["in_high"] = prime_factors(high).count(lacking[0])
            yield texts.rich(f"step.{key}", product=_product(value), **facts)
        if not given["cards"]:
            fitting = [value for value in asked if value > 1 and fits(value, top, readings)]
            if below := [_product(value) for value in fitting if value < top]:
                yield texts.rich("step.below", products=below)
            if above := [f"{top} · {value // top} = {value}" for value in fitting if value > top]:
                yield texts.rich("step.above", products=above)
            yield texts.rich("step.all", top=top, values=[1, *fitting], equal=top in fitting)
    if len(tops) > 1:
        yield texts.rich("step.both")


def _slips(given: Json, values: list[int]) -> list[parts.Slip]:
    tops, asked = given["tops"], _asked(given)
    primes = [value for value in values if len(prime_factors(value)) == 1]
    slips: list[parts.Slip] = [("only-primes", primes)] if primes else []
    slips.append(("only-factors", [value for value in values if value <= tops[-1]]))
    if len(tops) > 1:
        slips.append(("one-top", [v for v in asked if v in values or fits(v, tops[0])]))
    if _highest(given) == KING:
        sharing = [v for v in asked if v not in tops and all(gcd(v, top) > 1 for top in tops)]
        slips.append(("common-factor", sorted({*values, *sharing})))
    if len(tops) == 1:
        same = [v for v in asked if v < tops[0] and {*prime_factors(v)} <= {*prime_factors(*tops)}]
        slips.append(("uncounted", sorted({*values, *same})))
    slips.append(("forgets-one", [value for value in values if value != 1]))
    return slips
