"""Word's own styles and lists, so that a teacher can restyle every sheet at once."""

from collections.abc import Iterable

from explain.draw import theme
from explain.render.paginate import Paged
from explain.render.sizes import MM, PT
from explain.worksheet.formats.word.markup import (
    LANGUAGE_TAGS,
    NAMESPACES,
    borders,
    margins,
    twips,
)

BULLETS = 1
"""The number of the one list that has bullets. Each numbered list has a higher one."""

# The name, the size of its letters, its level in the outline, and whether it is a title.
_STYLES: dict[str, tuple[str, float, int | None, bool]] = {
    "Normal": ("Normal", PT.task, None, False),
    "Heading1": ("heading 1", PT.title, 0, True),
    "Heading2": ("heading 2", PT.task, 1, True),
    "Sum": ("Sum", PT.sum, None, False),
    "Explanation": ("Explanation", PT.box + 0.5, None, False),
    "Solution": ("Solution", PT.key + 0.5, None, False),
    "Small": ("Small", PT.small, None, False),
    "Caption": ("caption", PT.box, None, True),
    "Code": ("Code", PT.code, None, False),
    "Footer": ("footer", PT.small, None, False),
    "Gap": ("Gap", 1, None, False),
}


def style_id(name: str, zoom: float) -> str:
    """A sheet in larger or smaller type has a twin of each style."""
    return name if zoom == 1 else f"{name}{round(100 * zoom)}"


def size(points: float) -> str:
    return f'<w:sz w:val="{int(2 * points)}"/>'


def styles(handout: Paged) -> str:
    zooms = sorted({part.zoom for part in handout.parts} - {1})
    language = f'<w:lang w:val="{LANGUAGE_TAGS[handout.language]}"/>'
    lines = borders(theme.MUTED, ("top", "left", "bottom", "right", "insideH", "insideV"))
    return (
        f"<w:styles {NAMESPACES}><w:docDefaults><w:rPrDefault><w:rPr>{_font('Calibri')}"
        f"{language}</w:rPr></w:rPrDefault></w:docDefaults>"
        + "".join(_style(name, handout.palette.deep) for name in _STYLES)
        + "".join(_twin(name, zoom) for zoom in zooms for name in _STYLES)
        + _table_style("Layout", "Layout", f"<w:tblCellMar>{margins(0)}</w:tblCellMar>")
        + _table_style(
            "TableGrid",
            "Table Grid",
            f"<w:tblBorders>{lines}</w:tblBorders><w:tblCellMar>{margins(0.8)}</w:tblCellMar>",
        )
        + "</w:styles>"
    )


def numbering(counted: Iterable[int]) -> str:
    """`counted` are the lists that each count from 1."""
    hanging = f'<w:ind w:left="{twips(MM.indent)}" w:hanging="{twips(MM.indent)}"/>'
    forms = "".join(
        f'<w:abstractNum w:abstractNumId="{at}"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
        f'<w:numFmt w:val="{form}"/><w:lvlText w:val="{mark}"/><w:pPr>{hanging}</w:pPr>'
        "</w:lvl></w:abstractNum>"
        for at, (form, mark) in enumerate((("bullet", "•"), ("decimal", "%1.")))
    )
    lists = "".join(
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0">'
        '<w:startOverride w:val="1"/></w:lvlOverride></w:num>'
        for number in counted
    )
    bullets = f'<w:num w:numId="{BULLETS}"><w:abstractNumId w:val="0"/></w:num>'
    return f"<w:numbering {NAMESPACES}>{forms}{bullets}{lists}</w:numbering>"


def _style(key: str, deep: str) -> str:
    name, points, level, is_title = _STYLES[key]
    default, parent = (' w:default="1"', "") if key == "Normal" else ("", _based_on("Normal"))
    outline = "" if level is None else f'<w:outlineLvl w:val="{level}"/>'
    font = _font("Courier New") + "<w:noProof/>" if key == "Code" else ""
    look = f'<w:b/><w:color w:val="{deep[1:]}"/>' if is_title else ""
    return (
        f'<w:style w:type="paragraph"{default} w:styleId="{key}"><w:name w:val="{name}"/>{parent}'
        f"<w:qFormat/><w:pPr>{outline}</w:pPr><w:rPr>{font}{look}{size(points)}</w:rPr></w:style>"
    )


def _twin(key: str, zoom: float) -> str:
    name, points, _, _ = _STYLES[key]
    return (
        f'<w:style w:type="paragraph" w:styleId="{style_id(key, zoom)}">'
        f'<w:name w:val="{name} {zoom:.0%}"/>{_based_on(key)}'
        f"<w:rPr>{size(points * zoom)}</w:rPr></w:style>"
    )


def _table_style(key: str, name: str, properties: str) -> str:
    return (
        f'<w:style w:type="table" w:styleId="{key}"><w:name w:val="{name}"/>'
        f"<w:tblPr>{properties}</w:tblPr></w:style>"
    )


def _based_on(key: str) -> str:
    return f'<w:basedOn w:val="{key}"/>'


def _font(name: str) -> str:
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}" w:cs="{name}"/>'
