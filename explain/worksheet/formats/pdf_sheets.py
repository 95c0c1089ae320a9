"""The pupils' sheets and the key as tagged PDFs."""

import sys
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from explain.document.handout import Handout, Part
from explain.draw import theme
from explain.render.measure import LONGEST_WORD, in_font
from explain.render.paginate import Paged, paginate
from explain.render.pdf import Fonts, forget, typeset
from explain.render.sizes import MM, PT
from explain.render.typst_library import typst
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.pages import NAMES, paged
from explain.worksheet.seal import GENERATOR
from verify import budget
from verify.errors import BadInput
from verify.files import MIB

# Typst keeps all that it has laid out until a document is finished.
_MEMORY_PER_EXERCISE = 0.6 * MIB
_MOST_SIDE_BY_SIDE = 800
"""With more exercises than this, memory counts for more than time."""


def export(class_set: ClassSet) -> Export:
    return begin(class_set)()


def begin(class_set: ClassSet) -> Callable[[], Export]:
    """Starts to set the two files, and gives what waits for them. Other work can go on between."""
    exercises = sum(len(sheet.exercises) for sheet in class_set.sheets)
    budget.reserve(_MEMORY_PER_EXERCISE * exercises)
    typed = {class_set.title, *(sheet.pupil or "" for sheet in class_set.sheets)}
    fonts = fonts_for(sorted(typed))
    # A browser has no threads.
    if exercises > _MOST_SIDE_BY_SIDE or sys.platform == "emscripten":
        return partial(_one_by_one, class_set, fonts)
    # Typst releases the interpreter's lock, so it sets the sheets while the key is laid out.
    pool = ThreadPoolExecutor(len(NAMES))
    setting = {name: pool.submit(set_pages, paged(class_set, name), fonts) for name in NAMES}
    pool.shutdown(wait=False)
    return lambda: Export({f"{name}.pdf": future.result() for name, future in setting.items()})


def _one_by_one(class_set: ClassSet, fonts: Fonts) -> Export:
    files = {}
    for name in NAMES:
        budget.checkpoint()
        files[f"{name}.pdf"] = set_pages(paged(class_set, name), fonts)
        forget()
    return Export(files)


def render(handout: Handout, fonts: Fonts = "embedded") -> bytes:
    return set_pages(paginate(handout), fonts)


def set_pages(handout: Paged, fonts: Fonts) -> bytes:
    content = {
        "title": handout.title,
        "language": handout.language,
        "generator": GENERATOR,
        "lengths": MM._asdict(),
        "sizes": PT._asdict(),
        "longest_word": LONGEST_WORD,
        "low_ink": handout.low_ink,
        "parts": handout.parts,
    }
    return typeset("sheets", handout.palette, content, fonts)


def fonts_for(texts: list[str]) -> Fonts:
    """Uses the machine's own fonts only if ours lack a letter, as they differ between machines."""

    def can_set(text: str, fonts: Fonts) -> bool:
        part = Part("nb", GENERATOR, GENERATOR, (), name_label=GENERATOR, name=text)
        try:
            render(Handout("nb", GENERATOR, theme.DEFAULT, (part,)), fonts)
        except typst.TypstError:
            return False
        return True

    foreign = [text for text in texts if not in_font(text)]
    choices: tuple[Fonts, ...] = ("embedded", "system")
    for fonts in choices:
        if not foreign or can_set(" ".join(foreign), fonts):
            return fonts
    text = next((text for text in foreign if not can_set(text, "system")), foreign[0])
    unusual = [letter for letter in text if not in_font(letter)]
    letter = next((letter for letter in unusual if not can_set(letter, "system")), unusual[0])
    described = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
    raise BadInput.because(
        "set.font",
        "No font on this machine can put '{letter}' ({described}), in '{text}', into a PDF. "
        "Use --format html or --format docx, or install a font that has it.",
        letter=letter,
        described=described,
        text=text,
    )
