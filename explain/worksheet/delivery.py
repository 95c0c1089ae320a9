"""From an order to files in a folder."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from explain.worksheet.class_set import MARK, Export
from explain.worksheet.generate import generate
from explain.worksheet.order import Order
from verify.engines import budget
from verify.errors import BadInput
from verify.files import make_folder, write_whole

# Each module has `export(class_set) -> Export`, and loads only when its format is asked for.
FORMATS: Mapping[str, str] = {
    "html": "html_sheets",
    "pdf": "pdf_sheets",
    "docx": "word",
    "json": "json_key",
    "moodle": "moodle",
    "qti": "qti",
    "kahoot": "kahoot",
}
_LARGEST_FILE = 1 << 30


def make(order: Order, formats: Sequence[str]) -> Export:
    """Every file, in memory, so that a fault in one format leaves nothing half made."""
    class_set = generate(order)
    files: dict[str, bytes] = {}
    notes: list[str] = []
    for name in formats:
        budget.checkpoint(f"the exercises are made, and {name} is being written")
        made: Export = import_module(f"explain.export.{FORMATS[name]}").export(class_set)
        files |= made.files
        notes += made.notes
    return Export(files, tuple(notes))


def save(files: Mapping[str, bytes], folder: Path) -> list[Path]:
    """Replaces only what an earlier run wrote, and writes nothing if another file is in the way."""
    make_folder(folder)
    paths = [folder / name for name in files]
    for path in paths:
        if path.exists() and not _is_ours(path):
            raise BadInput(
                f"{path} is already there, and Regelvakt did not write it, or it has been edited "
                "since. Move it, or choose another folder with -o."
            )
    for path in paths:
        write_whole(path, files[path.name])
    return paths


def _is_ours(path: Path) -> bool:
    try:
        small_file = path.is_file() and path.stat().st_size < _LARGEST_FILE
        return small_file and MARK.encode() in path.read_bytes()
    except OSError:
        return False
