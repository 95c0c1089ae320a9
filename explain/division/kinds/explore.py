"""Open problems with several solutions, all of which the pupil is to find."""

from explain.chance import Chance
from explain.division.kinds.explore_families import FAMILIES, Family, Solution
from explain.division.sums import require_true
from explain.document.blocks import Picture, Rich, joined, rich
from explain.exercises import mistakes
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Option, Options, Quiz, Wording
from explain.language.norsk import Language
from verify.results import Json

_SOLUTIONS = (range(2, 5), range(3, 7), range(3, 9))
"""How many there may be, by level."""
_DECOYS, _LONGEST_SHORT_ANSWER = 3, 24


class Explore(Kind):
    """`given` has a `family` and that family's own fields. Each solution is a list of numbers."""

    id = "explore"
    summary = "finds every solution of an open problem about factors and remainders"
    texts = "division/kinds/explore"
    years = range(4, 11)
    aims = ("KM13258",)
    place = 210
    forms = tuple(FAMILIES)

    def form_of(self, given: Json) -> str:
        return str(given["family"])

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        level, year = context.level, context.year
        reach = level - 1 + (year >= 6) + (year >= 8 and level > 1)
        family = FAMILIES[chance.pick(list(FAMILIES))]
        given = {"family": family.id} | family.draw(reach, chance)
        amounts = _SOLUTIONS[level - 1]
        if difficulty in (Difficulty.EASY, Difficulty.HARD):
            amounts = amounts[:-1] if difficulty is Difficulty.EASY else amounts[1:]
        return given if len(list(family.constructed(given))) in amounts else None

    def solve(self, given: Json, context: Context) -> Json:
        family = FAMILIES[given["family"]]
        found = (list(one) for one in family.candidates(given) if family.holds(given, one))
        return {"solutions": sorted(found)}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        built = sorted(map(list, FAMILIES[given["family"]].constructed(given)))
        self.require_same(given, answer, {"solutions": built})

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        family, texts = FAMILIES[given["family"]], self.texts_in(language)
        way, right = texts.under(family.id), [tuple(one) for one in answer["solutions"]]

        def listed(solutions: list[Solution]) -> str:
            return ", ".join(family.written(given, one) for one in solutions)

        beliefs = (
            *family.slips(given, right),
            ("finds-one", right[:1]),
            ("misses-last", right[:-1]),
        )
        slips = mistakes.distinct(right, ((slip, found) for slip, found in beliefs if found))
        prompt = way.rich("short" if context.needs_few_words else "ask", **given)
        proofs = [equation for one in right for equation in family.proof(given, one)]
        count, short = texts.plain("count", count=len(right)), listed(right)
        return Wording(
            prompt=prompt,
            picture=Picture(family.picture(given), way.plain("ask", **given)),
            blocks=(),
            blanks=(texts.plain("blank"),),
            work_lines=2,
            rules=(),
            answer=texts.rich("answer", count=count, listed=listed(right)),
            short_answer=short if len(short) <= _LONGEST_SHORT_ANSWER else count,
            steps=(way.rich("plan", **given), joined(texts.rich("these"), _checked(proofs))),
            mistakes=mistakes.for_teacher(texts, {id: listed(one) for id, one in slips.items()}),
            quiz=Quiz(
                joined(way.rich("ask", **given), texts.rich("tick")),
                Options(_ticks(family, given, right, chance, texts.plain("decoy")), several=True),
            ),
            quick=None,
        )


def _checked(equations: list[str]) -> Rich:
    text = tuple(span for one in equations for span in (*rich(", "), *rich(one, "math")))[1:]
    require_true(text)
    return (*text, *rich("."))


def _ticks(
    family: Family, given: Json, right: list[Solution], chance: Chance, hint: str
) -> tuple[Option, ...]:
    """The solutions, among candidates that lie close to them."""

    def distance(candidate: Solution) -> int:
        return min(sum(abs(a - b) for a, b in zip(candidate, one, strict=True)) for one in right)

    others = sorted((one for one in family.candidates(given) if one not in right), key=distance)
    shown = sorted([*right, *chance.sample(others[: 5 * _DECOYS], _DECOYS)])
    return tuple(
        Option(family.written(given, one), one in right, "" if one in right else hint)
        for one in shown
    )
