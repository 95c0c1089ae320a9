"""Class sets for the formats: one made to be awkward, and one with every kind and level."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from explain.document.blocks import Listing, Picture, Span, Table, rich
from explain.draw import svg
from explain.exercises.kind import LEVELS, Exercise
from explain.exercises.wording import (
    Mistake,
    NumberField,
    Numbers,
    Option,
    Options,
    Quick,
    Quiz,
    Wording,
)
from explain.kinds import KINDS
from explain.worksheet.class_set import ClassSet, Sheet
from explain.worksheet.generate import generate
from explain.worksheet.order import Order

AWKWARD = r"=1+1 <b> ]]> {{ 1 }} &amp; a:b~c#d\} {1:NUMERICAL:=3} /«Čáhci»"
PUPILS = ("Bjørn <b>", "=1+1 Čáhci")
SECRET = "hemmelig"
KIND = KINDS["share"]

ZERO = NumberField("Rest", Fraction(0), wrong=((Fraction(5, 2), AWKWARD),))
HALF = NumberField(AWKWARD, Fraction(5, 2), wrong=((Fraction(0), AWKWARD), (Fraction(2), "To\\")))
THIRD = NumberField("Del", Fraction(-1, 3))
OPTIONS = (Option(AWKWARD, True), Option("2,5", False, AWKWARD), Option("0", False))
SHORT_OPTIONS = (Option(AWKWARD[:60], True), *OPTIONS[1:])
RESPONSES = (
    Numbers((ZERO,)),
    Numbers((HALF, ZERO, THIRD)),
    Options(OPTIONS),
    Options((*OPTIONS, Option("3", True), Option("4", True)), several=True),
)


def exercise(given, response=RESPONSES[0], level=1, **changes):
    wording = Wording(
        prompt=(Span(AWKWARD), Span("8 : 4", "math")),
        picture=Picture(svg.boxed(svg.label(str(given))), f"Bilde {AWKWARD}"),
        blocks=(
            Table("Tabell", (rich("Kort"), rich("Gull")), ((rich("Ida"), ()),), "form"),
            Listing("if 1 < 2:\n    print({1})"),
        ),
        blanks=("Hver får",),
        work_lines=2,
        rules=(rich("Del likt."),),
        answer=rich(f"{SECRET} svar"),
        short_answer=SECRET,
        steps=(rich(f"{SECRET} steg"), rich("Ferdig.")),
        mistakes=(Mistake("7", rich(f"{SECRET} feil")),),
        quiz=Quiz(rich(f"Spørsmål {given}: {AWKWARD}"), response),
        quick=Quick(AWKWARD, SHORT_OPTIONS),
    )
    return Exercise(KIND, level, {"gold": given}, {}, replace(wording, **changes))


def class_set(*sheets, languages=("nb",), title=AWKWARD):
    made = tuple(
        Sheet(
            n + 1,
            PUPILS[n % 2],
            languages[n % len(languages)],
            title,
            (),
            tuple(exercises),
            5,
            "roomy",
            "ABC-123",
        )
        for n, exercises in enumerate(sheets)
    )
    return ClassSet(Order(5, variants=len(sheets)), "ABC-123", title, made)


def awkward(**options):
    sheets = ([exercise(top + n, one) for n, one in enumerate(RESPONSES)] for top in (0, 10))
    return class_set(*sheets, **options)


@cache
def every_kind():
    """One sheet, on which each kind stands once at each level."""
    sets = [
        generate(Order(kind.years[-1], (kind.id,), count=len(LEVELS))) for kind in KINDS.values()
    ]
    exercises = tuple(exercise for one in sets for exercise in one.sheets[0].exercises)
    return replace(sets[0], sheets=(replace(sets[0].sheets[0], exercises=exercises),))
