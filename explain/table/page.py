"""Puts a game's practice table together as one page that works offline."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jinja2.utils import htmlsafe_json_dumps

from explain.document.blocks import Drawing, Palette, Rich
from explain.draw import svg
from explain.language.texts import Texts
from explain.render.html import render_page
from explain.table.phrases import fixed_phrases
from verify.engines.sampling.estimates import seed_for
from verify.readings import BaseReadings
from verify.results import Json

_SHARED_SCRIPTS = ("chance", "page", "storage", "settings", "presses")
_SEED_RANGE = 1 << 32


@dataclass(frozen=True)
class Table:
    texts: Texts
    """The game's `table.toml`. Its template and scripts lie in the folder of the same name."""
    scripts: Sequence[str]
    """In the order in which they run. They share one scope."""
    palette: Palette
    banner: Drawing
    summary: Sequence[Rich]
    """The rules in force, in a few sentences."""
    lookups: Json
    """What the script plays by."""
    phrases: Mapping[str, str]
    """Beside those in the `[say]` table of `texts`."""
    pictures: Mapping[str, Drawing]


def render_table(table: Table, readings: BaseReadings, seed: int, **values: object) -> str:
    """`values` are for the game's own template, which extends `table/table.html`."""
    folder, language = table.texts.prefix, table.texts.language
    pictures = {key: _markup(drawing) for key, drawing in table.pictures.items()}
    shared = Texts(language, "table")
    play = {"seed": seed_for(f"{readings.game} table", seed) % _SEED_RANGE, **table.lookups}
    # A saved game belongs to its rules and seed. It carries over to the other language.
    digest = hashlib.sha256(json.dumps(play).encode()).hexdigest()[:12]
    data = play | {
        "storageKey": f"regelvakt/{readings.game}/{digest}",
        "phrases": fixed_phrases(shared) | fixed_phrases(table.texts) | dict(table.phrases),
        "pictures": pictures,
    }
    return render_page(
        f"{folder}/table.html",
        (table.banner, *table.pictures.values()),
        language,
        table.palette,
        scripts=[
            *(f"table/{name}.js" for name in _SHARED_SCRIPTS),
            *(f"{folder}/{name}.js" for name in table.scripts),
        ],
        text=table.texts.under("page").plain,
        shared_text=shared.under("page").plain,
        banner=_markup(table.banner),
        pictures=pictures,
        summary=table.summary,
        house_rules=bool(readings.house_rules()),
        data=htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False),
        **values,
    )


def _markup(drawing: Drawing) -> str:
    """Hidden from screen readers, since the page puts words beside every drawing."""
    width, height = svg.short(drawing.width), svg.short(drawing.height)
    return (
        f"<svg aria-hidden='true' width='{width}' height='{height}' "
        f"viewBox='0 0 {width} {height}'>{drawing.body}</svg>"
    )
