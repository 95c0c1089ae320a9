"""Records what the release's commands print as JSON, and how its studio answers its own pages."""

import json
import shlex
from pathlib import Path

from tests.released import MADE, surface

POSITION, HIDDEN = '"A 2 7 J K / 3 4 J K"', '"4 6 K / ? K @ 2" --unseen "3 9"'
SMALL = '--gold "1 2 3 3" --guards "2 2 2"'
CERTIFICATES = {
    "two-players.json": POSITION,
    "three-players.json": '"A 2 K / 3 4 J K / 5 6 K" --rule equal=forbidden',
    "joker.json": '"4 J K * / 6 Q K @ 8" --rule joker=any --rule faces=playable',
}
COMMANDS = [
    "verify model @inputs/nim.py:Nim",
    *(f"verify check @made/{name}" for name in CERTIFICATES),
    "verify delkonge --players 2 --hand-size 2 --rules @inputs/rules.toml",
    f"verify delkonge moves {POSITION} --rules @inputs/rules-unversioned.toml",
    f"verify delkonge graph {POSITION} --export graph.dot",
    f"verify delkonge solve {POSITION} --certificate win.json",
    f"verify delkonge solve {POSITION} --engine z3",
    f"verify delkonge solve {HIDDEN}",
    "verify delkonge find --moves 2",
    "verify delkonge settle",
    "verify delkonge census --hand-size 1",
    "verify delkonge census --players 3 --hand-size 2 --deals 20",
    "verify delkonge values",
    "verify delkonge compare --players 2 --games 20",
    "verify kongens-gull --players 4 --jokers",
    'verify kongens-gull replay "7 J 5 out:1,3 9 J / 10 out:2"',
    f"verify kongens-gull states {SMALL}",
    "verify kongens-gull odds",
    "verify kongens-gull solve --players 5",
    f"verify kongens-gull solve {SMALL}",
    "verify kongens-gull solve --exact --timeout 0.01",
    "verify kongens-gull thumb",
    f'verify kongens-gull advise "3 out:1,2 3" {SMALL} --rounds 1',
    "verify kongens-gull simulate --games 200 --strategy threshold:9 random random",
    "verify kongens-gull settle remainder",
    "verify kongens-gull compare --games 20",
    "explain booklet delkonge -o booklet.html",
    "explain kinds",
    "explain recipe --year 4 -o recipe.toml",
    "explain worksheet --year 5 --pupils @inputs/class.txt --format json -o sheets",
    "explain play kongens-gull -o table.html",
]
KEY = "sheets/fasit.json"

# The editor's script sends its whole form, and one more field for what was asked.
FORM = {
    "seed": "7",
    "swaps": "",
    "situations": "[]",
    "year": "5",
    "level": "",
    "count": "4",
    "variants": "2",
    "letters": "AJQK",
    "title": "",
    "pupils": "",
    "sheet": "1",
}
CLASS = "Navn;Nivå;Målform\nÅse;1;nynorsk\nPer;;\n"
OWN = {"adding": "share", "own-share-gold": "17", "own-share-players": "4"}
RULES = "language=nn&rule=equal%3Dforbidden"
DOWNLOADS = [
    "recipe",
    "pdf/oppgaver",
    "pdf/fasit",
    "html",
    "docx",
    "json",
    "moodle",
    "qti",
    "kahoot",
]


def requests(code):
    for address in (
        "/",
        f"/?{RULES}",
        "/ark?year=6&kinds=share&kinds=chain&level=2&count=4&variants=1&seed=3&swaps=2",
        f"/husregler?{RULES}",
        "/husregler/svar?language=nb&equal=forbidden&leavers=only-even",
        "/husregler/svar?language=nb&players-delkonge=4&jokers-delkonge=on&booklet=delkonge.open",
        "/husregler/svar?language=nn&table=kongens-gull",
        "/hefte/kongens-gull.html?players-kongens-gull=5",
        "/hefte/delkonge.pdf",
        "/bord/delkonge.html",
        "/lov",
        "/lov?top=joker&joker-value=8&hand=4&hand=13",
        "/prosjektor",
        f"/prosjektor?code={code}&sheet=2",
        "/prosjektor?code=1234",
    ):
        yield {"send": f"GET {address}"}
    no_files = {"pupils-file": "", "recipe": ""}
    yield {"send": "POST /", "form": {"code": code, "pupils": ""}, "files": no_files}
    yield {"send": "POST /", "form": {"code": "1234", "pupils": ""}, "files": no_files}
    yield {"send": "POST /", "files": {"recipe": "unversioned.toml"}}
    its_own = f"{RULES}&rule=remainder%3Dleft-behind"
    yield {"send": f"POST /?{its_own}", "files": {"recipe": "versioned.toml"}}
    yield {"send": "POST /ark?language=nn", "form": FORM}
    yield {"send": "POST /prosjektor", "form": FORM | {"pupils": CLASS}}
    yield {"send": "POST /ark/klasseliste", "files": {"file": "class-levels.csv"}}
    yield {"send": f"POST /ark/vis?{RULES}", "form": FORM | {"kinds": ["share", "which-cards"]}}
    for extra in ({}, {"pupils": CLASS, "sheet": "2"}, {"swapping": "2"}, OWN, {"count": "x"}):
        yield {"send": "POST /ark/vis", "form": FORM | extra}
    for download in DOWNLOADS:
        yield {"send": "POST /ark/last-ned", "form": FORM | {"download": download}}


def reports(run):
    for name, arguments in CERTIFICATES.items():
        (MADE / name).unlink(missing_ok=True)
        run(
            "verify", "delkonge", "solve", *shlex.split(arguments), "--certificate", f"@made/{name}"
        )
    for command in COMMANDS:
        report = json.loads(run(*shlex.split(command), "--json"))
        yield {"command": command, "facts": surface.shortest(surface.facts(report))}
        if "--format json" in command:
            key = json.loads(Path(KEY).read_text(encoding="utf-8"))
            yield {"command": command, "file": KEY, "facts": surface.shortest(surface.facts(key))}


def studio(run):
    from explain.studio.app import create_app

    client = create_app().test_client()
    for request in requests(client.post("/ark/vis", data=FORM).json["code"]):
        yield request | {"facts": surface.shortest(surface.answer_to(client, request))}
