"""Every file of the site. Each language has a folder, with the same names in both."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from explain import games
from explain.booklet import FORMATS, PLAYERS
from explain.exercises.kind import YEARS
from explain.games import table_file
from explain.language.norsk import LANGUAGES, Language
from explain.site import findings, front, lesson, report
from explain.site.edition import FRONT, REPORT, Edition
from explain.worksheet import delivery, folder, seal
from explain.worksheet.order import Order
from verify import budget
from verify.delkonge import rules as delkonge_rules
from verify.files import make_folder
from verify.kongens_gull import rules as gull_rules
from verify.readings import HouseRules


def build(
    language: Language,
    delkonge_readings: delkonge_rules.Readings,
    gull_readings: gull_rules.Readings,
    seed: int,
) -> dict[str, bytes]:
    """From relative path to content. `index.html` is the front page in `language`."""
    editions = {each: Edition(each, delkonge_readings, gull_readings) for each in LANGUAGES}
    found = findings.gather(delkonge_readings, gull_readings, seed)
    files = {FRONT: front.render(editions[language], at_top=True)}
    for edition in editions.values():
        for name, content in _files(edition, found, seed):
            files[f"{edition.language}/{name}"] = content
            budget.checkpoint(f"{len(files)} files of the site are made")
    return {name: seal.sealed(name, content) for name, content in files.items()}


def require_room(destination: Path) -> None:
    """Refuses a file, or a folder with somebody's own front page, before any work is spent."""
    if os.path.lexists(destination):
        make_folder(destination)
    folder.require_free([destination / FRONT])


def save(files: Mapping[str, bytes], destination: Path) -> list[Path]:
    return folder.save(files, destination)


def _files(edition: Edition, found: findings.Findings, seed: int) -> Iterator[tuple[str, bytes]]:
    language = edition.language
    yield FRONT, front.render(edition)
    yield REPORT, report.render(edition, found)
    for game, readings in edition.games.items():
        yield f"{game}-spill.html", table_file(readings, language, seed)
    for game, readings in edition.games.items():
        yield lesson.file_name(game), lesson.render(edition, game)
        for ending in FORMATS:
            booklet = games.booklet_file(readings, PLAYERS, False, language, ending)
            yield f"{game}-regler.{ending}", booklet
    for year in YEARS:
        order = Order(
            year, seed=seed, language=language, rules=HouseRules.of(*edition.games.values())
        )
        for name, content in delivery.make(order, ("html", "pdf")).files.items():
            yield f"trinn-{year}-{name}", content
