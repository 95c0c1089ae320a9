"""The words that class lists use: headings, levels, languages, and lines that are no pupils."""

import re
from functools import lru_cache

from explain.exercises.kind import LEVELS, YEARS, Layout
from explain.language.norsk import Language
from explain.worksheet.choices import LAYOUTS

_NAME = "na[vm]n|name"
_FIRST = "f(or|øre|yre)na[vm]n|(first|given)names?"
_LAST = "(etter|slekts|familie)na[vm]n|(last|sur|family)name"
_MATHS = "matte|matematikk|maths?"
_LEVEL = "niv(å|a|aa)|level"
# Each is matched against a whole heading, without its spaces, signs and «elevens».
_HEADINGS = {
    "name": f"(fullt|fullstendig|hele|heile|full|visnings|display)?({_NAME})"
    f"|({_LAST})(og)?({_FIRST})|f(or|øre)(na[vm]n)?(og)?({_LAST})",
    "pupil": "elev(er|ar|en|ene|ane)?|pupils?|students?|deltak(er|ere|ar|arar)",
    "first": f"{_FIRST}|f(or|øre)(na[vm]n)?(og)?mellomna[vm]n",
    "middle": "mellomna[vm]n|middlename",
    "last": f"{_LAST}|mellom(na[vm]n)?(og)?etterna[vm]n",
    "level": f"({_MATHS})?({_LEVEL})(gruppe)?(i?({_MATHS}))?|vanske(lighets)?grad",
    "language": "(skriftl[ie]g)?m(å|a|aa)lform|hov[eu]dmål",
    "any-language": "(skrift|opplærings)?spr(å|a|aa)k(form)?|language",
    "year": f"({_MATHS})?((å|a|aa)rs|klasse)?(trinn|steg)(i?({_MATHS}))?|year(group)?",
    "any-year": "(å|aa)r|sk[ou]le(å|a|aa)r|schoolyear|grade",
    "layout": "(ark|side)?(layout|oppsett|utforming)",
    "role": "rolle|role",
    "number": "nr|nummer|no",
}
_WHOSE = re.compile(r"^(elev(ens?|s)?|students?|pupils?)(?=.)|(på|til)?(elev(en)?|student|pupil)$")
_ADULT = (
    r"f[oø]res[ae]tt\w*|foreld\w+|mors?|fars?|verge|verje|pårør\w+|\w*lær[ea]r(en|e|ar|ens)?"
    r"|assistent|rektor|guardians?|parents?|teachers?|instructor|organi[sz]er|arrangør"
)
ADULT = re.compile(rf"\b({_ADULT})\b", re.IGNORECASE)
"""A word for someone who may stand in a class list without being a pupil."""
STAFF = re.compile(r"\b(\w*lær[ea]r(en|e|ar)?|assistent|rektor|teacher)\b", re.IGNORECASE)
"""Those of these words that nobody has as a name."""
PUPIL = re.compile("elev|student|pupil", re.IGNORECASE)
NAME_WORD = re.compile(r"(na[vm]n|name)\b", re.IGNORECASE)
LEVEL_WORD = re.compile(_LEVEL, re.IGNORECASE)

TITLE = re.compile(
    r"^#(?![a-z])|:$|\b(klass[ea]|(klasse|elev|na[vm]ne)?liste|\w*trinn|\w*gruppe|\w*sk[ou]le|elev[ea]r"
    r"|matematikk|class|\d{1,2}\.? ?[a-h]|20\d\d)\b",
    re.IGNORECASE,
)
GROUP = re.compile(
    r"((gruppe|group|klasse|class|lag|bord|rad|rekk?j?e|stasjon) ?(\d+\.? ?)?[a-h]?"
    r"|\w* ?gruppe( \w+)?|\d{1,2}\.? ?([a-h]|trinn|klasse)|jenter|gutter|gutar|girls|boys):?",
    re.IGNORECASE,
)
FOOTER = re.compile(
    r"(sum|totalt?|antall|tal på|i alt|(gjennom)?snitt)( elev[ea]r)?\b[\W\d]*(elev[ea]r)?"
    r"|\d+ elev[ea]r|(side|page) \d+( ?(av|of|/) ?\d+)?"
    r"|(skrevet ut|skrive ut|utskrift\w*|printed|generert|eksportert|(sist )?oppdatert)\b.*",
    re.IGNORECASE,
)
PLACEHOLDER = re.compile(
    r"points possible|m[uo]g?e?l[ie]ge poeng|student,? test|test ?(student|elev)|elev,? test",
    re.IGNORECASE,
)
"""Rows that learning platforms add to their exports."""

_LEVEL_NAMES = {"lett": 1, "middels": 2, "vanskelig": 3, "vanskeleg": 3}
_LANGUAGE_NAMES: dict[str, Language] = {
    **dict.fromkeys(("nb", "bm", "nob", "bokmål", "bokmal", "bokmaal"), "nb"),
    **dict.fromkeys(("nn", "nno", "nynorsk"), "nn"),
}


@lru_cache(maxsize=1 << 10)
def heading(cell: str) -> str | None:
    """What a column with this heading holds, as a key of `_HEADINGS`, if the heading is known."""
    if ADULT.search(cell):
        return None
    word = re.sub(r"\([^()]*\)|[\s_:*,./&+'’\"-]", "", cell.casefold())
    for candidate in (word, _WHOSE.sub("", word)):
        for meaning, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, candidate):
                return meaning
    return None


def level_in(cell: str) -> int | None:
    """Spreadsheets also write the level 2 as `2,0`, `02` and `'2`."""
    if match := re.fullmatch(r"(?:nivå ?)?'?0?([0-9])(?:[.,]0*)?(?:e\+00)?", cell.casefold()):
        return int(match[1]) if int(match[1]) in LEVELS else None
    return _LEVEL_NAMES.get(cell.casefold())


def language_in(cell: str) -> Language | None:
    return _LANGUAGE_NAMES.get(cell.casefold().removeprefix("norsk "))


def year_in(cell: str) -> int | None:
    """Reads `4`, `4,0`, `4. trinn`, `trinn 4` and `4B`."""
    word = r"(?:(?:års|klasse)?(?:trinn|steg)|klasse|kl\.?|year)"
    pattern = rf"(?:{word} ?)?'?0?([0-9]{{1,2}})(?:[.,]0*)?(?:e\+00)? ?(?:{word}|[a-h])?"
    match = re.fullmatch(pattern, re.sub(r"^1[.,]0*e\+01$", "10", cell.casefold()))
    return int(match[1]) if match and int(match[1]) in YEARS else None


def layout_in(cell: str) -> Layout | None:
    word = "-".join(cell.casefold().split())
    return next((name for name, others in LAYOUTS.items() if word in (name, *others)), None)


def is_blank(cell: str) -> bool:
    return cell in ("", "-", "–")


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"'?\d+([.,]0*)?", cell))
