"""Every file of the site. Each language has a folder, with the same names in both."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from explain import games
from explain.booklet import FORMATS, PLAYERS
from explain.exercises.kind import YEARS
from explain.language.norsk import LANGUAGES, Language
from explain.site import front, lesson, report, toolbar
from explain.site.frame import FRONT, REPORT, Frame
from explain.unit import YEARS as UNIT_YEARS
from explain.unit import delivery as unit_delivery
from explain.unit.file import read_unit, shipped
from explain.unit.sheets import draw
from explain.worksheet import delivery, folder, seal
from explain.worksheet.order import Order
from verify import budget
from verify.files import make_folder
from verify.readings import HouseRules


def build(
    language: Language, rules: HouseRules, seed: int, *, has_studio: bool = False
) -> dict[str, bytes]:
    """From relative path to content. `index.html` is the front page in `language`.

    With `has_studio` the pages link to the studio, whose files `explain.in_browser` makes.
    """
    with budget.summarised("no file yet, since the report's results are being computed"):
        chapters = report.chapters_for(rules, seed)
        files = {FRONT: front.render(Frame(language, rules, has_studio), chapters, at_top=True)}
    for each in LANGUAGES:
        waiting = iter(_files(Frame(each, rules, has_studio), chapters, seed))
        while True:
            with budget.summarised(f"{len(files)} of the site's files"):
                made = next(waiting, None)
            if made is None:
                break
            name, content = made
            files[f"{each}/{name}"] = content
    return {name: seal.sealed(name, content) for name, content in files.items()}


def require_room(destination: Path) -> None:
    """Refuses a file, or a folder with somebody's own front page, before any work is spent."""
    if os.path.lexists(destination):
        make_folder(destination)
    folder.require_free([destination / FRONT])


def save(files: Mapping[str, bytes], destination: Path) -> list[Path]:
    return folder.save(files, destination)


def _files(frame: Frame, chapters: report.Chapters, seed: int) -> Iterator[tuple[str, bytes]]:
    language = frame.language
    yield FRONT, front.render(frame, chapters)
    yield REPORT, report.render(frame, chapters)
    for game in games.GAMES.values():
        readings = frame.readings(game)
        if game.table:
            name, table = f"{game.id}-spill.html", games.table_file(readings, language, seed)
            yield name, toolbar.added(frame, name, table, part="spill", prints=False)
        if game.lesson:
            plan = lesson.render(frame, game, game.lesson(readings, language))
            yield lesson.file_name(game.id), plan
        for ending in FORMATS:
            booklet = partial(games.booklet_file, readings, PLAYERS, False, language, ending)
            if game.booklet:
                yield _printable(frame, f"{game.id}-regler.{ending}", booklet(), "spill")
            if game.short_booklet:
                yield _printable(frame, f"{game.id}-kort.{ending}", booklet(short=True), "spill")
    for year in YEARS:
        order = Order(year, seed=seed, language=language, rules=frame.rules)
        for name, content in delivery.make(order, FORMATS).files.items():
            yield _printable(frame, f"trinn-{year}-{name}", content, "ark")
    for year in UNIT_YEARS:
        drawn = draw(read_unit(shipped(year, language), frame.rules).content, seed)
        # Each page prints as its PDF would, so the site is spared the time and size of those.
        for name, content in unit_delivery.make(drawn, ["html"], unit_delivery.PARTS).files.items():
            yield name, toolbar.added(frame, name, content, part="opplegg", prints=True, pdf=False)


def _printable(frame: Frame, name: str, content: bytes, part: str) -> tuple[str, bytes]:
    """One of a pair of files, HTML and PDF, to which the front page's `part` leads."""
    if name.endswith(".html"):
        content = toolbar.added(frame, name, content, part=part, prints=True)
    return name, content
