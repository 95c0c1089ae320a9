"""Records the sheets that the release makes from options, recipes and codes."""

import json
import shutil
from itertools import cycle
from pathlib import Path

import tomli_w

from tests.released import MADE, exercises_in

YEARS = range(3, 11)
LEVELS = (1, 2, 3)
HOUSE_RULES = (
    "equal=forbidden",
    "faces=playable",
    "hold-back=ace-and-joker",
    "hold-back=anything",
    "after-king=free-lead",
    "joker=any",
    "remainder=left-behind",
    "leavers=only-even",
    "after-guard=kept",
    "leftover=carried",
    "two-jokers=one",
)


def orders(run):
    """Each order's options, with the files that must be given again beside its code."""
    kinds = json.loads(run("explain", "kinds", "--json"))["kinds"]
    every_kind = ",".join(kind["id"] for kind in kinds)
    languages = cycle(("nb", "nn"))
    for year in YEARS:
        yield f"--year {year}", ""
        yield f"@made/trinn-{year}.toml --count 6", ""
    for kind in kinds:
        for year in kind["years"]:
            for level in LEVELS:
                yield (
                    f"--kind {kind['id']} --year {year} --level {level} --count 3 "
                    f"--seed {year * 10 + level} --language {next(languages)}",
                    "",
                )
    years = cycle(YEARS[1:])
    for rule in HOUSE_RULES:
        yield f"--kind {every_kind} --year {next(years)} --count 24 --rule {rule}", ""
    at_once = " ".join(
        f"--rule {rule}" for rule in HOUSE_RULES if rule != "hold-back=ace-and-joker"
    )
    yield f"--kind {every_kind} --year 6 --count 24 {at_once}", ""
    yield "--kind factors --year 3 --count 2", ""
    yield "--year 5 --count 4 --variants 3 --swap 1 --swap 4 --swap 1 --letters EKnDK", ""
    yield "--year 9 --count 4 --variants 2 --swap 3 --seed 123456789012", ""
    yield "--year 3 --count 2 --seed -5", ""
    yield "--year 4 --count 4 --pupils @inputs/class.txt", "--pupils @inputs/class.txt"
    levels = "--pupils @inputs/class-levels.csv"
    yield f"--year 6 --count 4 --swap 2 {levels}", levels
    yield "--year 5 --count 4 --rules @inputs/rules.toml", ""
    yield "--year 7 --count 4 --rules @inputs/rules-unversioned.toml", ""
    yield "@inputs/versioned.toml", ""
    yield "@inputs/loosely-written.toml", ""
    yield "@inputs/unversioned.toml", "@inputs/unversioned.toml"
    yield f"@inputs/unversioned.toml --count 2 {levels}", f"@inputs/unversioned.toml {levels}"
    yield "@made/own-situations.toml", "@made/own-situations.toml"


def key_of(run, options):
    shutil.rmtree("sheets", ignore_errors=True)
    run("explain", "worksheet", *options.split(), "--format", "json", "-o", "sheets")
    return json.loads(Path("sheets/fasit.json").read_text(encoding="utf-8"))


def write_recipes(run):
    for year in YEARS:
        (MADE / f"trinn-{year}.toml").unlink(missing_ok=True)
        run("explain", "recipe", "--year", str(year), "-o", str(MADE / f"trinn-{year}.toml"))
    # A key's `given` is how a teacher writes a situation of that kind. Two kinds take none.
    kinds = [kind["id"] for kind in json.loads(run("explain", "kinds", "--json"))["kinds"]]
    [sheet] = key_of(run, f"--year 8 --count 36 --kind {','.join(kinds)}")["sheets"]
    situations = [
        {"kind": task["kind"]} | {k: v for k, v in task["given"].items() if v is not None}
        for task in sheet["exercises"]
        if task["kind"] not in ("find-the-error", "read-code")
    ]
    recipe = {"version": 1, "year": 8, "count": 0, "situation": situations}
    (MADE / "own-situations.toml").write_text(tomli_w.dumps(recipe), encoding="utf-8")


def sheets(run):
    write_recipes(run)
    for options, beside_code in orders(run):
        key = key_of(run, options)
        yield {
            "options": options,
            "code": key["code"],
            "beside_code": beside_code,
            "house_rules": {q: a for q, a in key["rules"].items() if f"{q}={a}" in HOUSE_RULES},
            "pupils": [[sheet["pupil"], sheet["language"]] for sheet in key["sheets"]],
            "sheets": exercises_in(key),
        }
