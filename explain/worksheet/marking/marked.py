"""A class's answers to a set, from the code and the text to the overview and the files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from explain.language.norsk import Language
from explain.worksheet import delivery
from explain.worksheet.class_set import ClassSet
from explain.worksheet.marking import overview
from explain.worksheet.marking.follow_up import follow_up
from explain.worksheet.marking.reading import read
from explain.worksheet.marking.signs import Diagnosis, diagnose
from explain.worksheet.order import Note
from explain.worksheet.pages import KEY, SHEETS
from explain.worksheet.seal import sealed
from verify.results import Json

FORMATS = ("html", "pdf", "docx")
OVERVIEW = "oversikt.html"

# Other names than the set's own, so that both can lie in one folder.
_STEMS = {SHEETS: "oppfolging", KEY: "oppfolging-fasit"}


@dataclass(frozen=True)
class Marked:
    class_set: ClassSet
    diagnoses: tuple[Diagnosis, ...]
    notes: tuple[Note, ...]

    def overview(self, language: Language) -> overview.Overview:
        return overview.overview(self.class_set, self.diagnoses, self.notes, language)

    def files(self, formats: Sequence[str], language: Language) -> dict[str, bytes]:
        """The overview, and the follow-up sheets with their key in each format."""
        files = {OVERVIEW: overview.render(self.overview(language), language).encode()}
        sheets = follow_up(self.class_set, self.diagnoses)
        for name in formats:
            for file, content in delivery.exporter(name)(sheets).files.items():
                files[PurePath(file).with_stem(_STEMS[PurePath(file).stem]).name] = content
        return {name: sealed(name, content) for name, content in files.items()}

    def pupils_json(self) -> list[Json]:
        return [
            {
                "name": one.pupil.name,
                "right": one.pupil.right,
                "misconceptions": [sign.id for sign in one.signs],
                "sheet": one.pupil.sheet.number,
                "answers": [reply.text or None for reply in one.pupil.replies],
                "hints": sum(reply.had_hint for reply in one.pupil.replies),
            }
            for one in self.diagnoses
        ]


def mark(text: str, class_set: ClassSet, notes_on_code: Sequence[Note] = ()) -> Marked:
    pupils, notes = read(text, class_set)
    # What a code's other notes say of names and of the key does not bear on marking.
    kept = (note for note in notes_on_code if note.key == "note.without-own")
    return Marked(class_set, tuple(map(diagnose, pupils)), (*kept, *notes))
