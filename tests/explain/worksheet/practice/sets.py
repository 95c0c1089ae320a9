"""Small sets for the tests of the practice page and of marking."""

from functools import cache

from explain.worksheet.generate import generate
from explain.worksheet.order import Order, Situation
from explain.worksheet.recipe import Recipe


@cache
def diagnostic(year=5, variants=1):
    return generate(Recipe(year=year, variants=variants, diagnostic=True).order())


@cache
def known_sums(**choices):
    """17 : 5, 12 : 4, a story of 17 and 5, 5 : 2 as a decimal, 0 : 3, and 612 : 6 set up."""
    situations = (
        Situation("divide", {"dividend": 17, "divisor": 5}),
        Situation("divide", {"dividend": 12, "divisor": 4}),
        Situation("story", {"dividend": 17, "divisor": 5, "asks": "up"}),
        Situation("decimal", {"dividend": "5", "divisor": "2"}),
        Situation("divide", {"dividend": 0, "divisor": 3}),
        Situation("written", {"dividend": 612, "divisor": 6}),
    )
    return generate(Order(5, count=0, situations=situations, **choices))


@cache
def of_kind(kind, language="nb"):
    """One exercise of each level."""
    return generate(Order(kind.years[-1], (kind.id,), count=3, language=language))
