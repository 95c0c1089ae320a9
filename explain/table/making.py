"""Either game's practice table."""

from explain.delkonge.table import page
from explain.kongens_gull.table import page as kongens_gull
from explain.language.norsk import Language
from verify.delkonge import rules as delkonge_rules
from verify.kongens_gull import rules as gull_rules
from verify.readings import BaseReadings


def render(readings: BaseReadings, language: Language, seed: int) -> bytes:
    if isinstance(readings, delkonge_rules.Readings):
        return page.render(readings, language, seed).encode()
    assert isinstance(readings, gull_rules.Readings)
    return kongens_gull.render(readings, language, seed).encode()
