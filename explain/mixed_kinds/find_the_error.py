"""Exactly one step of a division or a play is wrong. Which?"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from explain.chance import Chance
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Mistake, NumberField, Numbers, Option, Quick, Quiz, Wording
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.mixed_kinds.faulty import Record, Told
from explain.mixed_kinds.faulty_play import FaultyGame, FaultyRow
from explain.mixed_kinds.faulty_sharing import FaultySharing
from verify.errors import BadInput, Disagreement
from verify.results import Json

_RECORDS: Mapping[str, Record] = {
    "sharing": FaultySharing(),
    "row": FaultyRow(),
    "game": FaultyGame(),
}
_MOST_OPTIONS = 4


class FindTheError(Kind):
    id = "find-the-error"
    games = ("kongens-gull", "delkonge")
    years = range(5, 9)
    aims = ("KM13266", "KM13268", "KM13277")
    summary = "finds the faulty step in a play or a division"
    texts = "mixed_kinds/find_the_error"
    place = 70
    mixes: ClassVar = {5: 3, 7: 3}

    def game_of(self, given: Json) -> str:
        return "kongens-gull" if given["record"] == "sharing" else "delkonge"

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        difficulty = (
            Difficulty(chance.below(Difficulty.ANY)) if difficulty is Difficulty.ANY else difficulty
        )
        play = "game" if context.level == 3 else "row"
        return _RECORDS[play if difficulty is Difficulty.MIDDLE else "sharing"].draw(
            context, difficulty, chance
        )

    def solve(self, given: Json, context: Context) -> Json:
        record = _RECORDS[given["record"]]
        return {"step": _faults(record.written(given), record.allowed(given, context))[0]}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        record = _RECORDS[given["record"]]
        enumerated = record.enumerated(given, context)
        if (faults := _faults(record.written(given), enumerated)) != [answer["step"]]:
            raise Disagreement(f"The faulty steps of {given} are {faults}, not {answer}.")
        if enumerated != record.allowed(given, context):
            raise Disagreement(f"Two routes correct {given} differently.")

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, fault = Texts(language, self.texts), answer["step"]
        told = _RECORDS[given["record"]].tell(given, fault, context, texts, chance)
        suspects = sorted(told.suspects.items())
        wrong = tuple((Fraction(step), texts.plain(f"feedback.{key}")) for step, key in suspects)
        return Wording(
            prompt=texts.rich(f"prompt.{chance.between(1, 3)}", intro=told.intro),
            picture=told.picture,
            blocks=told.blocks,
            blanks=(texts.plain("blank.step"),),
            work_lines=3,
            rules=told.rules,
            answer=texts.rich("answer", step=fault, correction=told.correction),
            short_answer=texts.plain("short", step=fault),
            steps=told.steps,
            mistakes=(
                Mistake(texts.plain("none"), texts.rich(f"overlooks.{told.overlooked}")),
                *(
                    Mistake(texts.plain("short", step=step), texts.rich(f"shows.{key}"))
                    for step, key in suspects
                ),
            ),
            quiz=Quiz(
                texts.rich("quiz", intro=told.intro),
                Numbers((NumberField(texts.plain("blank.step"), Fraction(fault), wrong=wrong),)),
            ),
            quick=_quick(told, fault, texts.under("quick"), given["record"]),
        )

    def read_situation(self, fields: Mapping[str, object], context: Context) -> Json:
        raise BadInput(
            "'find-the-error' takes no situations of your own, since it plants the fault itself. "
            'Use kinds = ["find-the-error"], or give your numbers as kind = "share".'
        )


def _faults(written: Sequence[object], allowed: Sequence[set[object]]) -> list[int]:
    steps = enumerate(zip(written, allowed, strict=True), 1)
    return [step for step, (said, right) in steps if said not in right]


def _quick(told: Told, fault: int, texts: Texts, record: str) -> Quick | None:
    # A pair of equal cards turns on a rule that the short question has no room for.
    if not told.brief or told.overlooked == "equal":
        return None
    sound = (
        Option(text, False)
        for step, text in enumerate(told.brief, 1)
        if step != fault and told.suspects.get(step) != "same"
    )
    options = (Option(told.brief[fault - 1], True), *sound)
    return Quick(texts.plain(record), options[:_MOST_OPTIONS])
