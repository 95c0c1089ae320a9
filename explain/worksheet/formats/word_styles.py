"""An empty Word document with our styles, so that a teacher can restyle every sheet at once."""

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_LINE_SPACING, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml
from docx.shared import Mm, Pt, RGBColor

from explain.document.handout import Handout
from explain.draw import theme
from explain.render.basic_blocks import xml_safe
from explain.worksheet.formats import archive
from explain.worksheet.seal import GENERATOR

LANGUAGE_TAGS = {"nb": "nb-NO", "nn": "nn-NO"}

# Points: the letters' size, and the space before and after.
_SIZES = {
    "Normal": (11.5, 0, 4),
    "Heading 1": (20, 0, 4),
    "Heading 2": (13, 12, 3),
    "Heading 3": (11.5, 6, 2),
    "Caption": (10, 4, 3),
    "Footer": (9, 0, 0),
    "Small": (9.5, 0, 3),
    "Code": (10.5, 2, 6),
    "Cell": (10.5, 2, 2),
    "Overview Cell": (8, 0, 0),
    "Answer Line": (11.5, 9, 2),
    "Work Line": (11.5, 0, 0),
}
_HANDWRITING, _ANSWER_LINE_END = Mm(8), Mm(130)
_WORD_2013 = 15


def blank_document(handout: Handout) -> Document:
    document = docx.Document()
    _describe(document, handout)
    styles = document.styles
    for name, (size, before, after) in _SIZES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        styles[name].font.size = Pt(size)
        spacing = styles[name].paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    styles["Normal"].font.name, styles["Code"].font.name = "Calibri", "Courier New"
    deep = RGBColor.from_string(handout.palette.deep[1:])
    for name in ("Heading 1", "Heading 2", "Heading 3", "Caption"):
        styles[name].font.color.rgb = deep
    styles["Answer Line"].paragraph_format.tab_stops.add_tab_stop(
        _ANSWER_LINE_END, WD_TAB_ALIGNMENT.LEFT, WD_TAB_LEADER.LINES
    )
    work = styles["Work Line"]
    work.paragraph_format.line_spacing = _HANDWRITING
    work.paragraph_format.line_spacing_rule = WD_LINE_SPACING.AT_LEAST
    line = f'w:val="single" w:sz="4" w:space="0" w:color="{theme.LINE[1:]}"'
    ruling = f"<w:pBdr {nsdecls('w')}><w:bottom {line}/><w:between {line}/></w:pBdr>"
    work.element.pPr.insert(0, parse_xml(ruling))
    return document


def _describe(document: Document, handout: Handout) -> None:
    language, about = LANGUAGE_TAGS[handout.language], document.core_properties
    about.title, about.language = xml_safe(handout.title), language
    about.author, about.last_modified_by, about.comments = GENERATOR, GENERATOR, ""
    about.created = about.modified = archive.TIMESTAMP
    settings = document.settings.element
    for tag in (*document.styles.element.iter(qn("w:lang")), *settings.iter(qn("w:themeFontLang"))):
        tag.set(qn("w:val"), language)
    for setting in settings.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), str(_WORD_2013))
    # The template comes with a preview of some other page.
    links = document.part.package.rels
    for key in [key for key, link in links.items() if link.reltype == RELATIONSHIP_TYPE.THUMBNAIL]:
        del links[key]
