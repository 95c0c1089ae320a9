"""`python -m verify.store [NAME...]` recomputes the stored results, by default all of them."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from verify.cards import MOST_JOKERS
from verify.delkonge import census, census_sample
from verify.delkonge import compare as delkonge_compare
from verify.delkonge import figures as delkonge_figures
from verify.delkonge import rules as delkonge
from verify.errors import unknown
from verify.files import make_folder, write_whole
from verify.kongens_gull import compare, figures
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, STANDARD, Setup
from verify.stored import FOLDER, SEED, Figure


def catalogue() -> Iterator[Figure[Any]]:
    yield from _delkonge()
    yield from _kongens_gull()


def _delkonge() -> Iterator[Figure[Any]]:
    yield delkonge_figures.text_findings()
    yield census.figure(delkonge.STANDARD)
    yield census.figure(delkonge.Readings(equal="forbidden"))
    for players in range(delkonge.FEWEST_PLAYERS, delkonge.MOST_PLAYERS + 1):
        for jokers in (0, MOST_JOKERS):
            yield delkonge_figures.proofs(delkonge.Setup(players, jokers), delkonge.STANDARD)
            yield delkonge_compare.figure(delkonge.Setup(players, jokers), delkonge.STANDARD)
            if players > delkonge.FEWEST_PLAYERS:
                yield census_sample.figure(delkonge.Setup(players, jokers), delkonge.STANDARD)


def _kongens_gull() -> Iterator[Figure[Any]]:
    yield figures.text_findings()
    for players in range(2, MOST_PLAYERS + 1):
        yield figures.best_play(Setup(players), STANDARD, SEED)
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        yield figures.state_count(Setup(players), STANDARD)
        yield figures.rule_of_thumb(Setup(players), STANDARD, SEED)
        for jokers in (False, True):
            yield figures.tokens(Setup(players, jokers), STANDARD, SEED)
            yield figures.proofs(Setup(players, jokers), STANDARD)
            yield compare.figure(Setup(players, jokers), STANDARD)


def main(names: list[str]) -> None:
    by_name = {figure.name: figure for figure in catalogue()}
    for name in names:
        if name not in by_name:
            sys.exit(str(unknown("stored result", name, by_name)))
    make_folder(FOLDER)
    for figure in map(by_name.__getitem__, names or by_name):
        print(figure.name, file=sys.stderr)
        document = figure.heading() | {"result": figure.compute().to_json()}
        write_whole(figure.path, json.dumps(document, indent=2) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
