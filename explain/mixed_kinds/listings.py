"""The small Python programs that pupils read, under the house rules in force."""

import io
from functools import partial
from string import Template

from explain.exercises.kind import Context
from explain.language.norsk import Language
from explain.language.texts import catalogue
from verify.cards import parse_card
from verify.delkonge.rules import Readings as DelkongeReadings
from verify.kongens_gull.rules import GUARDS
from verify.kongens_gull.rules import Readings as GullReadings
from verify.results import Json

_PROGRAMS = {
    "share": """\
gull = $gold
$thieves = $players
$each = gull // $thieves
rest = gull % $thieves
print($each, rest)""",
    "carry": """\
$thieves = $players
$each = 0
rest = $remainder
gull = $gold
$share
print($each, rest)""",
    "chests": """\
$thieves = $players
$each = 0
rest = 0
for gull in $gold:
    $share
print($each, rest)""",
    "guards": """\
$thieves = $players
$each = 0
rest = 0
vakter = []
for kort in $cards:
    if kort in vakter:
        break
    if kort in ["knekt", "dame", "konge"]:
        vakter.append(kort)
    else:
        gull = kort
        $share
print($each, rest)""",
    "hand": """\
topp = $top
for kort in $cards:
    if $fit:
        print(kort)""",
    "pile": """\
def $fits(kort, topp):
    return $fit

topp = $top
$count = 0
for kort in $cards:
    if $fits(kort, topp):
        topp = kort
        $count = $count + 1
print($count, topp)""",
}
_SHARE = {
    "pooled": (
        "gull = gull + rest",
        "$each = $each + gull // $thieves",
        "rest = gull % $thieves",
    ),
    "left-behind": ("$each = $each + gull // $thieves", "rest = rest + gull % $thieves"),
}
# Only number cards are listed, so the ace's exception to `forbidden` never applies.
_FIT = {
    "allowed": "kort % topp == 0 or topp % kort == 0",
    "forbidden": "kort != topp and (kort % topp == 0 or topp % kort == 0)",
}
_GUARD_NAMES = dict(zip(GUARDS, ('"knekt"', '"dame"', '"konge"'), strict=True))


def listing(given: Json, context: Context, language: Language) -> str:
    source = _PROGRAMS[given["program"]]
    lines = []
    for line in source.split("\n"):
        is_share = line.strip() == "$share"
        steps = _SHARE[context.rules[GullReadings].remainder] if is_share else ("",)
        lines += [line.replace("$share", step) for step in steps]
    texts = catalogue(language, "mixed_kinds/read_code")
    names = {
        n: texts[f"mixed_kinds/read_code.names.{n}"] for n in ("thieves", "each", "fits", "count")
    }
    ranks = map(parse_card, given.get("cards", ()))
    cards = f"[{', '.join(_GUARD_NAMES.get(rank, str(rank)) for rank in ranks)}]"
    values = given | names | {"cards": cards, "fit": _FIT[context.rules[DelkongeReadings].equal]}
    return Template("\n".join(lines)).substitute(values)


def printed_by(code: str) -> list[str]:
    """Runs a listing of our own making, and never anything that a user wrote."""
    output = io.StringIO()
    exec(code, {"__builtins__": {}, "print": partial(print, file=output)})
    return output.getvalue().split()
