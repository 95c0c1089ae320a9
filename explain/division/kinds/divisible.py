"""Divisibility rules, factor trees, the greatest common factor and the least common multiple."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import gcd, lcm, prod
from typing import ClassVar

from explain.chance import Chance
from explain.division.kinds import factor_tree
from explain.division.kinds.factor_tree import prime_factors
from explain.division.methods import marks
from explain.division.methods.groups import MOST_COINS
from explain.division.methods.method import sentence
from explain.document.blocks import Drawing, Paragraph, Rich, joined
from explain.draw import svg
from explain.exercises import mistakes, own_situation
from explain.exercises.kind import Context, Difficulty, Kind, Support
from explain.exercises.support import Diagram, support_picture
from explain.exercises.wording import Numbers, Option, Options, Quick, Quiz, Wording
from explain.language.norsk import Language, number
from explain.language.texts import Texts
from verify.errors import BadInput, one_of
from verify.results import Json

_LARGEST = 1000
_FIRST_YEAR_OF_PAIRS = 7
"""Before it, only level 3 asks about two numbers."""
_FORMS = ("rules", "tree", "gcf", "lcm")
_IN_NORWEGIAN = {"regler": "rules", "reglar": "rules", "tre": "tree", "sff": "gcf", "mfm": "lcm"}

# By level.
_NUMBERS = ((8, 50), (40, 300), (200, _LARGEST))
_TRIED = (((2, 5, 10), (2, 3, 5)), ((2, 3, 5, 9), (2, 3, 4, 10)), ((3, 4, 6, 9),))
_LARGEST_PRIME, _FEWEST_PRIMES = (7, 7, 13), (2, 3, 4)
_COMMON_FACTORS, _LARGEST_OTHER_FACTOR = ((2, 5), (3, 12), (6, 36)), (5, 7, 10)


def _digit_sum(whole: int) -> int:
    return sum(map(int, str(whole)))


def _by_digit_sum(whole: int, ends: tuple[int, ...]) -> bool:
    return whole in ends if whole < 10 else _by_digit_sum(_digit_sum(whole), ends)


_RULES: Mapping[int, Callable[[int], bool]] = {
    2: lambda whole: str(whole)[-1] in "02468",
    3: lambda whole: _by_digit_sum(whole, (3, 6, 9)),
    4: lambda whole: int(str(whole)[-2:]) in range(0, 100, 4),
    5: lambda whole: str(whole)[-1] in "05",
    6: lambda whole: _RULES[2](whole) and _RULES[3](whole),
    9: lambda whole: _by_digit_sum(whole, (9,)),
    10: lambda whole: str(whole)[-1] == "0",
}
"""The rules as a pupil uses them, on the digits alone."""


class Divisible(Kind):
    """`given` has a `form` and its `numbers`, and for the rules the divisors that are `tried`."""

    id = "divisible"
    summary = "uses divisibility rules and factor trees, and finds common factors and multiples"
    texts = "division/kinds/divisible"
    years = range(5, 11)
    aims = ("KM13298",)
    place = 190
    has_diagram = True
    forms = _FORMS
    form_fields: ClassVar = {"form": "sff", "numbers": "24 36"}

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        rung = context.level - 1
        has_pairs = context.year >= _FIRST_YEAR_OF_PAIRS or context.level == 3
        form = chance.pick(_FORMS if has_pairs else _FORMS[:2])
        least, most = _NUMBERS[rung]
        if difficulty is Difficulty.ANY:
            most = min(2 * most, _LARGEST)
        else:
            third = (most - least) // 3
            least += third * (difficulty is Difficulty.HARD)
            most -= third * (difficulty is Difficulty.EASY)
        if form == "rules":
            whole, tried = chance.between(least, most), chance.pick(_TRIED[rung])
            is_open = 0 < sum(whole % divisor == 0 for divisor in tried) < len(tried)
            return {"form": form, "numbers": [whole], "tried": list(tried)} if is_open else None
        if form == "tree":
            primes = [
                prime for prime in (2, 2, 2, 3, 3, 5, 7, 11, 13) if prime <= _LARGEST_PRIME[rung]
            ]
            count = _FEWEST_PRIMES[rung] + chance.below(3)
            whole = prod(chance.pick(primes) for _ in range(count))
            return {"form": form, "numbers": [whole]} if least <= whole <= most else None
        common = chance.between(*_COMMON_FACTORS[rung])
        pair = sorted(
            common * own for own in chance.sample(range(2, _LARGEST_OTHER_FACTOR[rung] + 1), 2)
        )
        largest = lcm(*pair) if form == "lcm" else pair[1]
        # Where one number divides the other, the answer is one of the two.
        is_plain = rung > 0 and pair[1] % pair[0] == 0
        return {"form": form, "numbers": pair} if largest <= most and not is_plain else None

    def solve(self, given: Json, context: Context) -> Json:
        form, wholes = given["form"], given["numbers"]
        if form == "rules":
            return {"values": [divisor for divisor in given["tried"] if wholes[0] % divisor == 0]}
        if form == "tree":
            return {"values": prime_factors(wholes[0])}
        return {"values": [(gcd if form == "gcf" else lcm)(*wholes)]}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        """By the digits, by the leaves of the tree, or by the prime factors of the two numbers."""
        form, wholes = given["form"], given["numbers"]
        if form == "rules":
            second = [divisor for divisor in given["tried"] if _RULES[divisor](wholes[0])]
        elif form == "tree":
            second = _leaves(wholes[0])
        else:
            second = [prod(_needed_primes(form, wholes))]
        self.require_same(given, answer, {"values": second})

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        form, wholes, right = given["form"], given["numbers"], answer["values"]
        texts = self.texts_in(language)
        way, values = texts.under(form), given | {"whole": wholes[0], "right": right}

        def written(found: list[int]) -> str:
            return way.plain("written", right=found)

        slips = mistakes.distinct(right, _slips(given, right))
        said = {slip: written(found) for slip, found in slips.items()}
        choices = mistakes.options(texts, written(right), said)
        if form == "rules":
            steps = [_tried(way, wholes[0], divisor) for divisor in given["tried"]]
            has_coins = context.needs_things and wholes[0] <= MOST_COINS
            draw, head_start = partial(_ringed, wholes[0], given["tried"], has_coins), 1
            response: Numbers | Options = Options(_ticks(given, right, way), several=True)
        else:
            steps = _tree_steps(given, right, texts)
            draw = partial(factor_tree.trees, wholes)
            head_start = int(len(prime_factors(wholes[0])) > 2)
            response = Options(choices)
        if len(wholes) > 1:
            wrong = {slip: found[0] for slip, found in slips.items()}
            response = Numbers((mistakes.number_field(texts, way.plain("label"), right[0], wrong),))
        alts = (way.plain(f"alt.{state}", **values) for state in ("unsolved", "solved"))
        worked = Diagram(f"divisible-{form}", len(steps), head_start, next(alts), next(alts), draw)
        picture, question = support_picture(worked, context), way.rich("ask", **values)
        reminder = [] if context.layout == "large" else _reminder(given, context, way)
        return Wording(
            prompt=question,
            picture=picture,
            blocks=(Paragraph(joined(*reminder), "small"),) if reminder else (),
            blanks=(way.plain("blank", **values),),
            work_lines=0 if picture or form == "rules" else 3,
            rules=(),
            answer=sentence(way, "answer", **values),
            short_answer=written(right),
            steps=tuple(steps),
            mistakes=mistakes.for_teacher(texts, said),
            quiz=Quiz(question, response),
            quick=Quick(way.plain("ask", **values), choices) if said else None,
            worked=worked,
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("form", "numbers"))
        form = own_situation.text(fields, "form").casefold()
        form = one_of("question", _IN_NORWEGIAN.get(form, form), _FORMS)
        wholes = sorted(own_situation.whole_numbers(fields, "numbers", 2, _LARGEST))
        if len(wholes) != (count := 2 if form in ("gcf", "lcm") else 1):
            raise BadInput.because(
                "numbers.count",
                "This question needs {count} in '{field}', not {found}.",
                field="numbers",
                count=count,
                found=len(wholes),
            )
        return {"form": form, "numbers": wholes} | ({"tried": [*_RULES]} if form == "rules" else {})


def _leaves(whole: int) -> list[int]:
    return sorted(leaf for part in factor_tree.halves(whole) for leaf in _leaves(part)) or [whole]


def _needed_primes(form: str, wholes: Sequence[int]) -> list[int]:
    first, second = (Counter(_leaves(whole)) for whole in wholes)
    return sorted((first & second if form == "gcf" else first | second).elements())


def _tried(way: Texts, whole: int, divisor: int) -> Rich:
    digits = [int(digit) for digit in str(whole)]
    facts = {"whole": whole, "divisor": divisor, "digits": digits, "end": whole % 100}
    holds = {each: rule(whole) for each, rule in _RULES.items()}
    why = sentence(way, f"why.{divisor}", **facts, holds=holds)
    return joined(why, way.rich("yes" if holds[divisor] else "no", **facts))


def _ticks(given: Json, right: list[int], way: Texts) -> tuple[Option, ...]:
    ticks = [Option(str(d), d in right, way.plain(f"rule.{d}")) for d in given["tried"]]
    return (*ticks, Option(way.plain("written", right=[]), not right))


def _reminder(given: Json, context: Context, way: Texts) -> list[Rich]:
    """A sheet's example shows one form only, so the other forms say what their words mean."""
    if given["form"] != "rules":
        return [way.rich("means")]
    is_supported = context.support is not Support.BARE or context.level == 1
    return [way.rich(f"rule.{divisor}") for divisor in given["tried"]] if is_supported else []


def _tree_steps(given: Json, right: list[int], texts: Texts) -> list[Rich]:
    form, wholes = given["form"], given["numbers"]
    steps = [
        sentence(texts, "split", whole=value, parts=factor_tree.halves(value))
        for whole in wholes
        for value in factor_tree.splits(whole).values()
    ]
    steps += [sentence(texts, "primes", whole=whole, primes=_leaves(whole)) for whole in wholes]
    if form != "tree":
        primes = _needed_primes(form, wholes)
        steps.append(sentence(texts, f"{form}.step", primes=primes, value=right[0]))
    return steps


def _ringed(whole: int, tried: Sequence[int], has_coins: bool, shown: int) -> Drawing:
    """The divisors to try. Of the first `shown`, each has a ring or is struck out."""
    cells = []
    for place, divisor in enumerate(tried):
        body = svg.lettering(str(divisor), 22, 22, 22, bold=True)
        if place < shown and whole % divisor:
            body += marks.line(8, 36, 36, 8, marks.ACCENT, 2)
        elif place < shown:
            body += marks.ring(22, 22, 19)
        cells.append(svg.drawn(body, 44, 44))
    label = svg.boxed(svg.label(number(whole), 28, bold=True), 6)
    row = svg.row(label, svg.arrow(), *cells, gap=6)
    return svg.stack(marks.counters(whole, is_gold=True), row, align="left") if has_coins else row


def _slips(given: Json, right: list[int]) -> Iterator[tuple[str, list[int]]]:
    form, wholes = given["form"], given["numbers"]
    if form == "rules":
        whole, last = wholes[0], wholes[0] % 10
        beliefs = {
            "last-digit-for-three": {3: last in (3, 6, 9), 9: last == 9},
            "last-digit-for-four": {4: last in (0, 4, 8)},
            "three-means-nine": {9: _RULES[3](whole)},
            "five-means-ten": {10: _RULES[5](whole)},
            "even-means-six": {6: _RULES[2](whole)},
        }
        for slip, believed in beliefs.items():
            yield slip, [d for d in given["tried"] if believed.get(d, d in right)]
        yield "finds-one", right[:1]
    elif form == "tree":
        yield "stops-at-composite", list(factor_tree.halves(wholes[0])) or right
        yield "drops-repeats", sorted(set(right))
        yield "includes-one", [1, *right]
    elif form == "gcf":
        yield "swaps-factor-and-multiple", [lcm(*wholes)]
        yield "not-greatest", prime_factors(right[0])[-1:] or right
        yield "takes-smaller", [wholes[0]]
    else:
        yield "swaps-factor-and-multiple", [gcd(*wholes)]
        yield "not-least", [prod(wholes)]
        yield "takes-larger", [wholes[1]]
