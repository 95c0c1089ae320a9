"""The aims of the mathematics curriculum MAT01-06 that exercises cite, in our own words."""

from collections.abc import Mapping

from explain.document.blocks import Rich
from explain.language.norsk import Language
from explain.language.texts import Texts

YEAR_OF_AIM: Mapping[str, int] = {
    "KM13246": 3,
    "KM13255": 4, "KM13256": 4, "KM13257": 4, "KM13258": 4, "KM13259": 4,
    "KM13260": 4, "KM13262": 4,
    "KM13266": 5, "KM13268": 5, "KM13270": 5, "KM13274": 5,
    "KM13276": 6,
    "KM13288": 7,
    "KM13298": 8,
    "KM13315": 9,
    "KM13327": 10,
}  # fmt: skip


def describe(code: str, language: Language) -> Rich:
    texts = Texts(language, "curriculum")
    return texts.rich("line", code=code, year=YEAR_OF_AIM[code], aim=texts.rich(f"aims.{code}"))
