"""A class set as one page on which each pupil answers their own sheet. It holds no name."""

from jinja2.utils import htmlsafe_json_dumps

from explain.draw import theme
from explain.language.texts import Texts
from explain.render.html import render_page
from explain.table.phrases import fixed_phrases
from explain.worksheet.class_set import ClassSet, Export, Sheet
from explain.worksheet.practice import receipt
from explain.worksheet.practice.questions import questions_of
from explain.worksheet.practice.tasks import Gallery, task
from explain.worksheet.seal import GENERATOR
from verify import budget
from verify.results import Json

FILE = "oving.html"

_OWN_SCRIPTS = ("page", "answers", "receipt", "saving", "speech", "squares", "task", "main")


def export(class_set: ClassSet) -> Export:
    return Export({FILE: render(class_set).encode()})


def render(class_set: ClassSet) -> str:
    gallery, is_test = Gallery(), bool(class_set.order.diagnostic)
    sheets = [_sheet(sheet, gallery, is_test=is_test) for sheet in class_set.sheets]
    languages = [sheet.language for sheet in class_set.sheets]
    language = class_set.order.language if class_set.order.language in languages else languages[0]
    data = {
        "isTest": is_test,
        "language": language,
        "title": class_set.title,
        "sheets": sheets,
        "shapes": list(gallery.shapes),
        "phrases": {one: fixed_phrases(Texts(one, "practice")) for one in sorted(set(languages))},
        "receipt": {"checks": receipt.CHECKS, "signs": receipt.SIGNS, "weight": receipt.WEIGHT},
    }
    own = [f"worksheet/practice/{name}.js" for name in _OWN_SCRIPTS]
    return render_page(
        "worksheet/practice/practice.html",
        tuple(gallery.drawings),
        language,
        theme.DEFAULT,
        scripts=[own[0], "table/presses.js", *own[1:]],
        title=class_set.title,
        code=class_set.code,
        generator=GENERATOR,
        text=Texts(language, "practice.page").plain,
        data=htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False),
    )


def _sheet(sheet: Sheet, gallery: Gallery, *, is_test: bool) -> Json:
    budget.checkpoint()
    questions = questions_of(sheet)
    return {
        "number": sheet.number,
        "language": sheet.language,
        "title": sheet.title,
        "isLarge": sheet.layout == "large",
        "fingerprint": receipt.fingerprint(questions),
        "checkStart": receipt.check_start(questions),
        "tasks": [
            task(sheet, number, question, gallery, is_test=is_test)
            for number, question in enumerate(questions, 1)
        ],
    }
