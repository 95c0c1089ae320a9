"""`python -m verify.store [NAME...]` recomputes the stored results, by default all of them."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from verify.errors import BadInput, unknown
from verify.files import make_folder, write_whole
from verify.games import GAMES
from verify.stored import FOLDER, StoredResult


def catalogue() -> Iterator[StoredResult[Any]]:
    for game in GAMES.values():
        yield from game.stored_results()


def main(names: list[str]) -> None:
    by_name = {result.name: result for result in catalogue()}
    for name in names:
        if name not in by_name:
            sys.exit(str(unknown("stored result", name, by_name)))
    make_folder(FOLDER)
    for result in map(by_name.__getitem__, names or by_name):
        print(result.name, file=sys.stderr)
        document = result.heading() | {"result": result.compute().to_json()}
        write_whole(result.path, json.dumps(document, indent=2) + "\n")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except BadInput as error:
        sys.exit(f"Error: {error}")
