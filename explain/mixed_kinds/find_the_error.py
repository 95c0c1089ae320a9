"""Exactly one step of a division or a play is wrong. Which?"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from explain.chance import Chance
from explain.delkonge.exercises.records import CardRow, GameStretch
from explain.document.blocks import Paragraph
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.records import Record, RecordWording
from explain.exercises.wording import (
    MOST_OPTIONS,
    Mistake,
    NumberField,
    Numbers,
    Option,
    Quick,
    Quiz,
    Wording,
    any_prompt,
)
from explain.kongens_gull.exercises.records import SharedChests
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.errors import Disagreement
from verify.results import Json

_DIVISION, _SHORT_PLAY, _LONG_PLAY = SharedChests(), CardRow(), GameStretch()
_RECORDS: Mapping[str, Record] = {one.id: one for one in (_DIVISION, _SHORT_PLAY, _LONG_PLAY)}


class FindTheError(Kind):
    id = "find-the-error"
    games = (_DIVISION.game, _SHORT_PLAY.game)
    years = range(5, 9)
    aims = ("KM13258", "KM13259")
    summary = "finds the faulty step in a play or a division"
    texts = "mixed_kinds/find_the_error"
    place = 70

    def game_of(self, given: Json) -> str:
        return _RECORDS[given["record"]].game

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        difficulty = difficulty.resolved(chance)
        play = _LONG_PLAY if context.level == 3 else _SHORT_PLAY
        record = play if difficulty is Difficulty.MIDDLE else _DIVISION
        return record.draw(context, difficulty, chance)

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
        record = _RECORDS[given["record"]]
        of_record = Texts(language, record.texts)
        told = record.word(given, fault, context, of_record, chance)
        suspects = sorted(told.suspects.items())
        wrong = tuple((Fraction(step), of_record.plain(f"hint.{key}")) for step, key in suspects)
        is_short = context.layout == "large"
        return Wording(
            prompt=any_prompt(texts, chance, is_short, intro=told.intro),
            picture=told.picture,
            blocks=(Paragraph(told.intro), *told.blocks) if is_short else told.blocks,
            blanks=(texts.plain("blank.step"),),
            work_lines=3,
            rules=told.rules,
            answer=texts.rich("answer", step=fault, correction=told.correction),
            short_answer=texts.plain("short", step=fault),
            steps=told.steps,
            mistakes=(
                Mistake(
                    texts.plain("none"),
                    of_record.rich(f"overlooks.{told.overlooked}"),
                    f"overlooks-{told.overlooked}",
                ),
                *(
                    Mistake(
                        texts.plain("short", step=step),
                        of_record.rich(f"shows.{key}"),
                        f"suspects-{key}",
                    )
                    for step, key in suspects
                ),
            ),
            quiz=Quiz(
                texts.rich("quiz", intro=told.intro),
                Numbers((NumberField(texts.plain("blank.step"), Fraction(fault), wrong=wrong),)),
            ),
            quick=_quick(told, fault, of_record),
        )


def _faults(written: Sequence[object], allowed: Sequence[set[object]]) -> list[int]:
    steps = enumerate(zip(written, allowed, strict=True), 1)
    return [step for step, (said, right) in steps if said not in right]


def _quick(told: RecordWording, fault: int, texts: Texts) -> Quick | None:
    if fault not in told.brief:
        return None
    sound = (Option(text, False) for step, text in told.brief.items() if step != fault)
    options = (Option(told.brief[fault], True), *sound)
    return Quick(texts.plain("quick"), options[:MOST_OPTIONS])
