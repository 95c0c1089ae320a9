"""Either game's practice table."""

from explain.norsk import Language
from explain.play import delkonge, kongens_gull
from verify.delkonge import rules as delkonge_rules
from verify.kongens_gull import rules as gull_rules
from verify.readings import BaseReadings


def render(readings: BaseReadings, language: Language, seed: int) -> bytes:
    if isinstance(readings, delkonge_rules.Readings):
        return delkonge.render(readings, language, seed).encode()
    assert isinstance(readings, gull_rules.Readings)
    return kongens_gull.render(readings, language, seed).encode()
