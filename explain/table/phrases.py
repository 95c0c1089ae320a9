"""What a table's script may say, worded in advance.

A phrase is a string with `**bold**`, `` `arithmetic` `` and `{gaps}`, which the script fills in.
"""

import jinja2
import jinja2.meta

from explain.language.texts import Texts, catalogue

_MARKS = {"plain": "", "strong": "**", "math": "`"}


def phrase(texts: Texts, key: str, *gaps: str, **values: object) -> str:
    """The text with `values` put in, and a gap for each value that only the script knows."""
    spans = texts.rich(key, **{gap: f"{{{gap}}}" for gap in gaps}, **values)
    return "".join(f"{_MARKS[span.style]}{span.text}{_MARKS[span.style]}" for span in spans)


def fixed_phrases(texts: Texts) -> dict[str, str]:
    """The texts in the file's `[say]` table, in which every value is a gap."""
    say, phrases = texts.under("say"), {}
    for path, source in catalogue(texts.language, texts.prefix).items():
        if (key := path.removeprefix(f"{say.prefix}.")) != path:
            gaps = jinja2.meta.find_undeclared_variables(jinja2.Environment().parse(source))
            phrases[key] = phrase(say, key, *gaps)
    return phrases
