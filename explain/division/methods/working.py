"""A division worked out by a method: its checked sentences, and its picture at any step."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, partial

from explain.division.methods.array import Array
from explain.division.methods.chunks import Chunks
from explain.division.methods.groups import Groups
from explain.division.methods.method import TEXTS, Method, require_sound, sentence
from explain.division.methods.number_line import NumberLine
from explain.division.methods.split import Split
from explain.division.methods.written import SetUp, Written
from explain.division.sums import Division
from explain.document.blocks import Drawing, Picture, Rich
from explain.language import norsk
from explain.language.norsk import Language
from explain.language.texts import Texts

METHODS: Mapping[str, Method] = {
    method.id: method() for method in (Groups, Array, NumberLine, Split, Chunks, Written)
}
"""From the most concrete to the most abstract."""

_YEARS_OWN = {3: "groups", 4: "number-line", 5: "split"}


@dataclass(frozen=True)
class Working:
    method: str
    language: Language
    steps: tuple[Rich, ...]
    """The last one states the answer."""
    problem: str
    """Such as `184 : 4`."""
    _draw: Callable[[int], Drawing] = field(compare=False)

    def picture(self, shown: int | None = None) -> Picture:
        """After so many steps, by default all. With none it is an empty frame to work in."""
        shown = len(self.steps) if shown is None else shown
        state = "frame" if not shown else "begun" if shown < len(self.steps) - 1 else "solved"
        texts = Texts(self.language, f"{TEXTS}.{self.method}")
        return Picture(self._draw(shown), texts.plain(f"alt.{state}", problem=self.problem))

    def opening_with(self, step: Rich) -> "Working":
        """The same, after a step that changes nothing in the picture."""
        return replace(self, steps=(step, *self.steps), _draw=partial(_one_step_later, self._draw))

    @property
    def head_start(self) -> int:
        """How many steps to show of a task that is begun, or 0 if any would give it all away."""
        frame, solved = self._draw(0), self._draw(len(self.steps))
        begun = (n for n in range(1, len(self.steps) - 1) if self._draw(n) not in (frame, solved))
        return next(begun, 0)


def _one_step_later(draw: Callable[[int], Drawing], shown: int) -> Drawing:
    return draw(max(shown - 1, 0))


def title(method: str, language: Language) -> str:
    return Texts(language, f"{TEXTS}.{method}").plain("title")


def years_own(year: int) -> str:
    return _YEARS_OWN.get(year, Written.id)


def method_for(division: Division, wanted: str) -> Method:
    """The wanted method or, for numbers that it does not suit, the nearest one that does."""
    ids = list(METHODS)
    nearest_first = sorted(ids, key=lambda id: (abs(ids.index(id) - ids.index(wanted)), id))
    return next(METHODS[id] for id in nearest_first if METHODS[id].suits(division))


def work(division: Division, wanted: str, language: Language) -> Working:
    method = method_for(division, wanted)
    steps, texts = method.steps(division), Texts(language, TEXTS)
    require_sound(steps, division.dividend, division.divisor)
    known = {
        "dividend": division.dividend,
        "divisor": division.divisor,
        "quotient": sum(step.adds for step in steps).numerator,
        "remainder": steps[-1].left.numerator,
    }
    said = [sentence(texts, f"{method.id}.{step.key}", **known, **step.values) for step in steps]
    problem = f"{norsk.number(division.dividend)} : {norsk.number(division.divisor)}"
    closing = sentence(texts, "answer", **known)
    return Working(
        method.id, language, (*said, closing), problem, partial(_drawn, method.id, division)
    )


@lru_cache(maxsize=1 << 10)
def _drawn(method: str, division: Division, shown: int) -> Drawing:
    """The task, the example, the key and each format ask for the same pictures."""
    return METHODS[method].draw(division, shown)


def work_decimals(dividend: Fraction, divisor: int, language: Language) -> Working:
    """The written method, carried on past the comma. The quotient's decimals must end."""
    set_up, texts = SetUp.decimal(dividend, divisor), Texts(language, TEXTS)
    steps = set_up.steps()
    require_sound(steps, dividend, divisor)
    said = [sentence(texts, "written.round", divisor=divisor, **step.values) for step in steps]
    problem = f"{norsk.decimal(dividend)} : {norsk.number(divisor)}"
    quotient = norsk.decimal(sum(step.adds for step in steps))
    closing = sentence(texts, "decimal-answer", problem=problem, quotient=quotient)
    draw = partial(set_up.draw, with_remainder=False)
    return Working(Written.id, language, (*said, closing), problem, draw)
