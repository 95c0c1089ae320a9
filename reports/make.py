"""Regenerates the reports, by running the commands as a user would.

Usage: python -m reports.make [FOLDER]
"""

import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from explain.division.methods.working import METHODS
from explain.draw.compare_chart import as_file, chart
from explain.games import GAMES
from explain.language.norsk import LANGUAGES
from explain.site.report import chapters_for
from verify.files import make_folder, write_whole
from verify.readings import STANDARD_RULES
from verify.stored import SEED

HERE = Path(__file__).parent
SAMPLE_SHEETS = {3: "nb", 5: "nn", 8: "nb", 10: "nb"}
CHOICES = {
    "compact": "--year 4 --kind divide --count 30 --layout compact --key answers",
    "large": "--year 3 --count 6 --layout large --key answers",
    "low-ink": "--year 4 --count 6 --low-ink",
    "key-answers": "--year 6 --kind divide --layout compact --variants 8 --key answers",
    "diagnostic": "--year 5 --diagnostic --format practice",
    **{f"method-{one}": f"--year 5 --kind divide --count 4 --method {one}" for one in METHODS},
}
"""Each is a small sample in PDF, by the name of its folder."""


def commands(folder: Path) -> Iterator[tuple[list[str], Path | None]]:
    """Each command, and the file for its standard output if it writes none itself."""
    for game in GAMES:
        yield ["verify", game, "--players", "3", "--json"], folder / f"{game}.json"
        for language in LANGUAGES:
            for ending in ("html", "pdf"):
                file = folder / "booklets" / f"{game}-{language}.{ending}"
                yield ["explain", "booklet", game, "--language", language, "-o", str(file)], None
    for year, written_in in SAMPLE_SHEETS.items():
        options = ["--year", str(year), "--language", written_in, "--format", "html,pdf"]
        sheets = folder / "worksheets" / f"trinn-{year}"
        yield ["explain", "worksheet", *options, "-o", str(sheets)], None
    for name, choices in CHOICES.items():
        sheets = folder / "worksheets" / name
        yield ["explain", "worksheet", *choices.split(), "--format", "pdf", "-o", str(sheets)], None
    lesson = ["--year", "4", "--lesson", "5", "--format", "pdf"]
    yield ["explain", "unit", *lesson, "-o", str(folder / "unit")], None


def run(words: list[str], output: Path | None) -> None:
    done = subprocess.run([sys.executable, "-m", *words], stdout=subprocess.PIPE, check=True)
    if output:
        write_whole(output, done.stdout)


def draw_charts(folder: Path) -> None:
    """From the stored samples, at the smallest tables where every question can come up."""
    for game, chapter in chapters_for(STANDARD_RULES, SEED).items():
        found = chapter.comparison.result
        table = f"{GAMES[game].title('nb')}, {len(found.seats)} players with jokers"
        drawing = chart(GAMES[game].palette, f"{table}: what each other reading changes", found)
        write_whole(folder / f"{game}-compare.svg", as_file(drawing))


def make(folder: Path) -> None:
    make_folder(folder / "booklets")
    draw_charts(folder)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda command: run(*command), commands(folder)))


if __name__ == "__main__":
    make(Path(sys.argv[1]) if sys.argv[1:] else HERE)
