"""`python -m benchmarks [NAME...]`. Status 1 if a target is missed, 2 if a case cannot run."""

import sys
from argparse import ArgumentParser
from importlib import import_module

from rich.console import Console

from benchmarks.harness import PeerMissing, Row, table
from verify.errors import unknown

CASES = {
    "delkonge-graph": "benchmarks.delkonge_graph",
    "delkonge-enumerate": "benchmarks.delkonge_enumerate",
    "delkonge-check": "benchmarks.delkonge_check",
    "delkonge-solve": "benchmarks.delkonge_solve",
    "delkonge-play": "benchmarks.delkonge_play",
    "delkonge-z3": "benchmarks.delkonge_z3",
    "delkonge-prove": "benchmarks.delkonge_prove",
    "delkonge-census": "benchmarks.delkonge_census",
    "kongens-gull-solve": "benchmarks.kongens_gull_solve",
    "kongens-gull-simulate": "benchmarks.kongens_gull_simulate",
    "kongens-gull-first-run": "benchmarks.kongens_gull_first_run",
    "worksheets": "benchmarks.worksheets",
    "in-browser": "benchmarks.in_browser",
}


def main() -> int:
    parser = ArgumentParser("python -m benchmarks", description="Measures against peers.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(CASES)}")
    names = parser.parse_args().names or list(CASES)
    for name in names:
        if name not in CASES:
            parser.error(str(unknown("benchmark", name, CASES)))
    console = Console(width=None if sys.stdout.isatty() else 140)
    status = 0
    for name in names:
        try:
            with console.status(f"Running {name}"):
                rows: list[Row] = import_module(CASES[name]).run()
        except PeerMissing as error:
            print(f"{name} did not run: {error}", file=sys.stderr)
            status = 2
            continue
        console.print(table(name, rows))
        if not all(row.met for row in rows):
            status = max(status, 1)
    return status


if __name__ == "__main__":
    sys.exit(main())
