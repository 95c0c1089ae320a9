"""The pupils' sheets and the key as tagged PDFs."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from explain.document.handout import Handout, Part
from explain.render.arrange import MM, PT
from explain.render.measure import LONGEST_WORD, in_font
from explain.render.paginate import paginate
from explain.render.pdf import Fonts, typeset
from explain.render.typst_library import typst
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.pages import handouts
from explain.worksheet.seal import GENERATOR
from verify import budget
from verify.errors import BadInput
from verify.files import MIB

# Typst keeps all that it has laid out until a document is finished.
_MEMORY_PER_EXERCISE = 0.85 * MIB


def export(class_set: ClassSet) -> Export:
    budget.reserve(_MEMORY_PER_EXERCISE * sum(len(sheet.exercises) for sheet in class_set.sheets))
    made = handouts(class_set)
    typed = {class_set.title, *(sheet.pupil or "" for sheet in class_set.sheets)}
    fonts = _fonts_for(sorted(typed), next(iter(made.values())))
    # Typst releases the interpreter's lock, so the two are set side by side.
    with ThreadPoolExecutor(len(made)) as pool:
        setting = {
            f"{name}.pdf": pool.submit(typeset, "sheets", one.palette, _content(one), fonts)
            for name, one in made.items()
        }
        return Export({name: future.result() for name, future in setting.items()})


def render(handout: Handout, fonts: Fonts = "embedded") -> bytes:
    return typeset("sheets", handout.palette, _content(handout), fonts)


def _content(handout: Handout) -> dict[str, object]:
    return {
        "title": handout.title,
        "language": handout.language,
        "generator": GENERATOR,
        "lengths": MM._asdict(),
        "sizes": PT._asdict(),
        "longest_word": LONGEST_WORD,
        "parts": paginate(handout),
    }


def _fonts_for(texts: list[str], like: Handout) -> Fonts:
    """Uses the machine's own fonts only if ours lack a letter, as they differ between machines."""

    def can_set(text: str, fonts: Fonts) -> bool:
        part = Part(like.language, GENERATOR, GENERATOR, (), name_label=GENERATOR, name=text)
        try:
            render(replace(like, parts=(part,)), fonts)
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
