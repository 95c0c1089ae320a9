"""The pieces of WordprocessingML that we use. Lengths are given in millimetres."""

from collections.abc import Iterable, Sequence
from html import escape

from explain.render.basic_blocks import xml_safe

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONS}" '
    f'xmlns:wp="{SCHEMAS}/drawingml/2006/wordprocessingDrawing" '
    f'xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:pic="{SCHEMAS}/drawingml/2006/picture"'
)
LANGUAGE_TAGS = {"nb": "nb-NO", "nn": "nn-NO"}
TAB = "<w:r><w:tab/></w:r>"

Cell = tuple[float, str, str]
"""Its width, its content and its properties."""

_SIDES = ("top", "left", "bottom", "right")
_EMU_PER_MM = 36_000
_DECORATIVE = (
    '<a:extLst><a:ext uri="{C183D7F6-B498-43B3-948B-1728B52AA6E4}"><adec:decorative '
    'xmlns:adec="http://schemas.microsoft.com/office/drawing/2017/decorative" val="1"/>'
    "</a:ext></a:extLst>"
)


def twips(length: float) -> int:
    return round(length * 1440 / 25.4)


def text(words: str) -> str:
    return escape(xml_safe(words))


def run(words: str, properties: str = "") -> str:
    opening = '<w:t xml:space="preserve">'
    lines = text(words).replace("\n", f"</w:t><w:br/>{opening}")
    return f"<w:r><w:rPr>{properties}</w:rPr>{opening}{lines}</w:t></w:r>"


def paragraph(style: str, content: str = "", properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{content}</w:p>'


def gap(height: float = 0.1, section: str = "") -> str:
    """Word wants a paragraph between two tables, and last in a cell or a section."""
    return paragraph(
        "Gap", "", f'<w:spacing w:line="{twips(height)}" w:lineRule="exact"/>{section}'
    )


def tab_stops(stops: Iterable[tuple[float, bool]]) -> str:
    """Each place, and whether a line to write on leads up to it."""
    leaders = ("none", "underscore")
    tabs = "".join(
        f'<w:tab w:val="left" w:leader="{leaders[lined]}" w:pos="{twips(at)}"/>'
        for at, lined in stops
    )
    return f"<w:tabs>{tabs}</w:tabs>"


def picture(number: int, image: str, alt: str, width: float, height: float) -> str:
    size = f'cx="{round(width * _EMU_PER_MM)}" cy="{round(height * _EMU_PER_MM)}"'
    return (
        '<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0">'
        f'<wp:extent {size}/><wp:docPr id="{number}" name="{image}" descr="{text(alt)}">'
        f"{'' if alt else _DECORATIVE}</wp:docPr>"
        f'<a:graphic><a:graphicData uri="{SCHEMAS}/drawingml/2006/picture"><pic:pic>'
        f'<pic:nvPicPr><pic:cNvPr id="0" name="{image}.png"/><pic:cNvPicPr/></pic:nvPicPr>'
        f'<pic:blipFill><a:blip r:embed="{image}"/><a:stretch><a:fillRect/></a:stretch>'
        f'</pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>'
        '<a:prstGeom prst="rect"/></pic:spPr></pic:pic></a:graphicData></a:graphic>'
        "</wp:inline></w:drawing></w:r>"
    )


def borders(colour: str, sides: Iterable[str] = _SIDES) -> str:
    return "".join(f'<w:{side} w:val="single" w:sz="6" w:color="{colour[1:]}"/>' for side in sides)


def margins(length: float, sides: Iterable[str] = _SIDES) -> str:
    return "".join(f'<w:{side} w:w="{twips(length)}" w:type="dxa"/>' for side in sides)


def cell(width: float, content: str, properties: str = "") -> str:
    ending = "" if content.endswith("</w:p>") else gap()
    size = f'<w:tcW w:w="{twips(width)}" w:type="dxa"/>'
    return f"<w:tc><w:tcPr>{size}{properties}</w:tcPr>{content}{ending}</w:tc>"


def table_row(cells: Iterable[str], properties: str = "") -> str:
    return f"<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{''.join(cells)}</w:tr>"


def table(widths: Sequence[float], rows: Iterable[str], style: str) -> str:
    columns = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/>'
        f'<w:tblW w:w="{twips(sum(widths))}" w:type="dxa"/>'
        '<w:tblLayout w:type="fixed"/></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>{''.join(rows)}</w:tbl>"
    )


def beside(*cells: Cell) -> str:
    """Cells side by side, with no lines, that stay on one page."""
    row = table_row(cell(*one) for one in cells)
    return table([width for width, _, _ in cells], [row], "Layout")
