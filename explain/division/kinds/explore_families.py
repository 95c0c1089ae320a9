"""The families of open problems. Each finds all its solutions by two unrelated routes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import combinations, permutations, product
from math import lcm, prod
from typing import ClassVar

from explain.chance import Chance
from explain.division.kinds.factor_tree import prime_factors
from explain.division.methods import marks
from explain.division.methods.groups import MOST_COINS
from explain.document.blocks import Drawing
from explain.draw import cards, svg
from explain.language import norsk
from explain.language.norsk import number
from verify.results import Json

Solution = tuple[int, ...]
Slips = Iterator[tuple[str, list[Solution]]]


class Family(ABC):
    id: ClassVar[str]

    @abstractmethod
    def draw(self, reach: int, chance: Chance) -> Json:
        """`reach` runs from 0 to 4, and rises with the year and the level."""

    @abstractmethod
    def candidates(self, given: Json) -> Iterable[Solution]:
        """All that could be an answer."""

    @abstractmethod
    def holds(self, given: Json, candidate: Solution) -> bool: ...

    @abstractmethod
    def constructed(self, given: Json) -> Iterable[Solution]:
        """The solutions again, built up without `candidates` or `holds`."""

    @abstractmethod
    def proof(self, given: Json, solution: Solution) -> list[str]:
        """The equations that show it to be a solution."""

    @abstractmethod
    def picture(self, given: Json) -> Drawing:
        """All that is given, without words."""

    def written(self, given: Json, solution: Solution) -> str:
        return number(solution[0])

    def slips(self, given: Json, right: list[Solution]) -> Slips:
        """Misconceptions of this family's own, with the lists that they lead to."""
        return iter(())


class Remainders(Family):
    """Which numbers leave these remainders?"""

    id = "remainders"

    def draw(self, reach: int, chance: Chance) -> Json:
        # A divisor that divides another would add no clue.
        sets = combinations(range(2, 6 + reach), 3 if reach > 2 else 2)
        divisors = list(chance.pick([s for s in sets if all(b % a for a, b in combinations(s, 2))]))
        hidden = chance.below(lcm(*divisors))
        return {
            "divisors": divisors,
            "remainders": [hidden % divisor for divisor in divisors],
            "least": 10,
            "most": (40, 60, 100, 200, 500)[reach],
        }

    def candidates(self, given: Json) -> Iterable[Solution]:
        return product(range(given["least"], given["most"] + 1))

    def holds(self, given: Json, candidate: Solution) -> bool:
        return bool([candidate[0] % d for d in given["divisors"]] == given["remainders"])

    def constructed(self, given: Json) -> Iterable[Solution]:
        pairs = zip(given["remainders"], given["divisors"], strict=True)
        rows = [range(first, given["most"] + 1, step) for first, step in pairs]
        return product(set(range(given["least"], given["most"] + 1)).intersection(*rows))

    def proof(self, given: Json, solution: Solution) -> list[str]:
        return [norsk.division(solution[0], divisor) for divisor in given["divisors"]]

    def picture(self, given: Json) -> Drawing:
        pairs = zip(given["divisors"], given["remainders"], strict=True)
        lines = (marks.equation(f"? : {divisor} = … rest {left}") for divisor, left in pairs)
        return svg.stack(*lines, gap=2, align="left")

    def slips(self, given: Json, right: list[Solution]) -> Slips:
        yield "jumps-by-product", right[:: prod(given["divisors"]) // lcm(*given["divisors"])]


class Divisors(Family):
    """What can this number be divided by, to leave this remainder?"""

    id = "divisors"

    def draw(self, reach: int, chance: Chance) -> Json:
        whole = chance.between(10 + 15 * reach, (30, 50, 80, 130, 200)[reach])
        return {"whole": whole, "remainder": chance.between(1, 3 + 2 * reach)}

    def candidates(self, given: Json) -> Iterable[Solution]:
        return product(range(2, given["whole"] + 1))

    def holds(self, given: Json, candidate: Solution) -> bool:
        return bool(given["whole"] % candidate[0] == given["remainder"])

    def constructed(self, given: Json) -> Iterable[Solution]:
        factors = _factors(given["whole"] - given["remainder"])
        return product(factor for factor in factors if factor > given["remainder"])

    def proof(self, given: Json, solution: Solution) -> list[str]:
        return [norsk.division(given["whole"], solution[0])]

    def picture(self, given: Json) -> Drawing:
        return _with_coins(given["whole"], f"{given['whole']} : ? = … rest {given['remainder']}")

    def slips(self, given: Json, right: list[Solution]) -> Slips:
        yield "too-few", list(product(_factors(given["whole"] - given["remainder"])[1:]))


class Rectangles(Family):
    """Which rectangles can be laid with all these coins?"""

    id = "rectangles"

    def draw(self, reach: int, chance: Chance) -> Json:
        return {"whole": chance.between(12 + 20 * reach, (40, 50, 120, 240, 400)[reach])}

    def candidates(self, given: Json) -> Iterable[Solution]:
        whole = given["whole"]
        return ((a, b) for a in range(1, whole + 1) for b in range(a, whole // a + 1))

    def holds(self, given: Json, candidate: Solution) -> bool:
        return bool(prod(candidate) == given["whole"])

    def constructed(self, given: Json) -> Iterable[Solution]:
        factors = _factors(given["whole"])
        return ((a, b) for a, b in zip(factors, reversed(factors), strict=True) if a <= b)

    def proof(self, given: Json, solution: Solution) -> list[str]:
        return [f"{self.written(given, solution)} = {given['whole']}"]

    def picture(self, given: Json) -> Drawing:
        return _with_coins(given["whole"], f"? · ? = {given['whole']}")

    def written(self, given: Json, solution: Solution) -> str:
        return "{} · {}".format(*solution)

    def slips(self, given: Json, right: list[Solution]) -> Slips:
        yield "forgets-one", right[1:]


class Bags(Family):
    """In which ways can the gold be packed in bags of two sizes?"""

    id = "bags"

    def draw(self, reach: int, chance: Chance) -> Json:
        sizes = sorted(chance.sample(range(2 + reach, 6 + 2 * reach), 2))
        return {"whole": chance.between(10 + 15 * reach, 30 + 35 * reach), "sizes": sizes}

    def candidates(self, given: Json) -> Iterable[Solution]:
        return product(*(range(given["whole"] // size + 1) for size in given["sizes"]))

    def holds(self, given: Json, candidate: Solution) -> bool:
        small, large = given["sizes"]
        return bool(candidate[0] * small + candidate[1] * large == given["whole"])

    def constructed(self, given: Json) -> Iterable[Solution]:
        small, large = given["sizes"]
        for bags, left in enumerate(range(given["whole"], -1, -large)):
            if left % small == 0:
                yield left // small, bags

    def proof(self, given: Json, solution: Solution) -> list[str]:
        return [f"{self.written(given, solution)} = {given['whole']}"]

    def picture(self, given: Json) -> Drawing:
        bags = (svg.boxed(marks.counters(size, 5, is_gold=True), 6) for size in given["sizes"])
        sum_ = marks.equation("? · {} + ? · {} = {}".format(*given["sizes"], given["whole"]))
        return svg.stack(svg.row(*bags), sum_, gap=2)

    def written(self, given: Json, solution: Solution) -> str:
        return "{0} · {2} + {1} · {3}".format(*solution, *given["sizes"])

    def slips(self, given: Json, right: list[Solution]) -> Slips:
        yield "forgets-zero", [solution for solution in right if all(solution)]


class DigitCards(Family):
    """Which divisions without a remainder can be laid with these cards?"""

    id = "digit-cards"

    def draw(self, reach: int, chance: Chance) -> Json:
        cards = sorted(chance.sample(range(2, 10), 4 if reach else 3))
        return {"cards": cards, "digits": 3 if reach > 2 else 2}

    def candidates(self, given: Json) -> Iterable[Solution]:
        for divisor, *digits in permutations(given["cards"], given["digits"] + 1):
            yield int("".join(map(str, digits))), divisor

    def holds(self, given: Json, candidate: Solution) -> bool:
        return candidate[0] % candidate[1] == 0

    def constructed(self, given: Json) -> Iterable[Solution]:
        for divisor in given["cards"]:
            others = {str(card) for card in given["cards"] if card != divisor}
            for multiple in range(0, 10 ** given["digits"], divisor):
                if len(others & set(str(multiple))) == given["digits"]:
                    yield multiple, divisor

    def proof(self, given: Json, solution: Solution) -> list[str]:
        return [norsk.division(*solution)]

    def picture(self, given: Json) -> Drawing:
        faces = (svg.scaled(cards.card(rank), 0.6) for rank in given["cards"])
        return svg.stack(svg.row(*faces, gap=4), marks.equation(f"{'?' * given['digits']} : ?"))

    def written(self, given: Json, solution: Solution) -> str:
        return "{} : {}".format(*solution)

    def slips(self, given: Json, right: list[Solution]) -> Slips:
        yield "one-divisor", [solution for solution in right if solution[1] == right[0][1]]


class HiddenDigits(Family):
    """Which digits make this number divisible?"""

    id = "hidden-digits"

    def draw(self, reach: int, chance: Chance) -> Json:
        digits = list(str(chance.between(*((10, 99), (100, 999), (1000, 9999))[(reach + 1) // 2])))
        for place in chance.sample(range(1, len(digits)), 2 if reach > 2 else 1):
            digits[place] = "?"
        divisors = (12, 15, 18, 36, 45) if reach > 2 else (2, 3, 4, 6)
        return {"pattern": "".join(digits), "by": chance.pick(divisors)}

    def candidates(self, given: Json) -> Iterable[Solution]:
        pattern = given["pattern"]
        fillings = product(range(10), repeat=pattern.count("?"))
        return ((int(pattern.replace("?", "{}").format(*digits)),) for digits in fillings)

    def holds(self, given: Json, candidate: Solution) -> bool:
        return bool(candidate[0] % given["by"] == 0)

    def constructed(self, given: Json) -> Iterable[Solution]:
        multiples = range(0, 10 ** len(given["pattern"]), given["by"])
        return product(n for n in multiples if fnmatchcase(str(n), given["pattern"]))

    def proof(self, given: Json, solution: Solution) -> list[str]:
        return [norsk.division(solution[0], given["by"])]

    def picture(self, given: Json) -> Drawing:
        return marks.equation(f"{given['pattern']} : {given['by']} = … rest 0")

    def slips(self, given: Json, right: list[Solution]) -> Slips:
        gaps = [place for place, digit in enumerate(given["pattern"]) if digit == "?"]
        yield "forgets-zero", [one for one in right if all(str(one[0])[g] != "0" for g in gaps)]


FAMILIES: Mapping[str, Family] = {
    family.id: family()
    for family in (Remainders, Divisors, Rectangles, Bags, DigitCards, HiddenDigits)
}


def _factors(whole: int) -> list[int]:
    """All of them in rising order, as products of the prime factors."""
    primes = prime_factors(whole)
    return sorted({prod(some) for n in range(len(primes) + 1) for some in combinations(primes, n)})


def _with_coins(amount: int, equation: str) -> Drawing:
    coins = [marks.counters(amount, is_gold=True)] if amount <= MOST_COINS else []
    return svg.stack(*coins, marks.equation(equation), align="left")
