"""What do a few lines of Python about one of the games print?"""

import io
from collections.abc import Iterator
from functools import partial
from itertools import islice

from explain.chance import Chance
from explain.delkonge.exercises.programs import Hand, Pile
from explain.document.blocks import Listing
from explain.exercises import mistakes
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.programs import Program
from explain.exercises.wording import Options, Quick, Quiz, Wording, any_prompt
from explain.kongens_gull.exercises.programs import (
    ChestAndRemainder,
    OneChest,
    SeveralChests,
    UntilCaught,
)
from explain.language import norsk
from explain.language.norsk import LANGUAGES, Language
from explain.language.texts import Texts
from verify.results import Json

# By level and difficulty: straight lines, then a loop, then a loop that must remember.
_PROGRAMS: dict[int, tuple[Program, ...]] = {
    1: (OneChest(), OneChest(), ChestAndRemainder()),
    2: (Hand(), SeveralChests(), SeveralChests()),
    3: (Pile(), UntilCaught(), UntilCaught()),
}
_BY_ID = {program.id: program for level in _PROGRAMS.values() for program in level}
_MOST_MISTAKES = 3


class ReadCode(Kind):
    """It takes no situations of a teacher's own, because code from a recipe is never run."""

    id = "read-code"
    games = tuple(dict.fromkeys(program.game for program in _BY_ID.values()))
    years = range(8, 11)
    aims = ("KM13327",)
    summary = "says what a few lines of Python about the game print"
    texts = "mixed_kinds/read_code"
    place = 120

    def game_of(self, given: Json) -> str:
        return _BY_ID[given["program"]].game

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        difficulty = difficulty.resolved(chance)
        return _PROGRAMS[context.level][difficulty].draw(context, difficulty, chance)

    def solve(self, given: Json, context: Context) -> Json:
        return {"prints": _BY_ID[given["program"]].trace(given, context).prints}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        for language in LANGUAGES:
            code = _BY_ID[given["program"]].listing(given, context, language)
            self.require_same(given, list(map(str, answer["prints"])), _printed_by(code))

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        program = _BY_ID[given["program"]]
        texts, of_program = Texts(language, self.texts), Texts(language, program.texts)
        code, right = (
            program.listing(given, context, language),
            " ".join(map(str, answer["prints"])),
        )
        misread = mistakes.distinct(right, _misread_outputs(program, code, texts))
        wrong = dict(islice(misread.items(), _MOST_MISTAKES))
        options = mistakes.options(of_program, right, wrong)
        about = of_program.rich(f"about.{program.id}")
        prompt = any_prompt(texts, chance, context.needs_few_words, about=about)
        steps = program.trace(given, context).steps
        question = program.quick(given, of_program)
        return Wording(
            prompt=prompt,
            picture=None,
            blocks=(Listing(code),),
            blanks=(texts.plain("blank"),),
            work_lines=program.work_lines,
            rules=(*program.rules(context, language), texts.rich("python")),
            answer=texts.rich(
                "answer-lines" if program.prints_lines else "answer",
                printed=right,
                numbers=answer["prints"],
            ),
            short_answer=right,
            steps=tuple(of_program.rich(f"step.{step.key}", **step.values) for step in steps),
            mistakes=mistakes.for_teacher(of_program, wrong),
            quiz=Quiz(prompt, Options(options)),
            quick=Quick(question, options) if question else None,
        )


def _printed_by(code: str) -> list[str]:
    """Runs a listing of our own making, and never anything that a user wrote."""
    output = io.StringIO()
    exec(code, {"__builtins__": {}, "print": partial(print, file=output)})
    return output.getvalue().split()


def _misread_outputs(program: Program, code: str, texts: Texts) -> Iterator[tuple[str, str]]:
    """For each misreading that the listing allows, what a pupil who makes it would answer."""
    for name, written, read in program.misreadings:
        if written in code:
            printed = _printed_by(code.replace(written, read))
            numbers = (norsk.number(float(one), 2).rstrip("0").rstrip(",") for one in printed)
            yield name, " ".join(numbers) or texts.plain("nothing")
