"""The parts of a .docx file, and the links between them."""

from collections.abc import Iterable

from explain.render import raster
from explain.render.paginate import Paged
from explain.worksheet.formats import archive
from explain.worksheet.formats.word.body import Body
from explain.worksheet.formats.word.markup import (
    LANGUAGE_TAGS,
    NAMESPACES,
    RELATIONS,
    SCHEMAS,
    text,
)
from explain.worksheet.formats.word.styles import numbering, styles
from explain.worksheet.seal import GENERATOR

_PIXELS_PER_UNIT = 2
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_PACKAGE = f"{SCHEMAS}/package/2006"
_TYPES = "application/vnd.openxmlformats"
_AS_WORD_2013 = (
    '<w:compat><w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
)


def document(handout: Paged) -> bytes:
    body = Body(handout)
    main = f"<w:document {NAMESPACES}><w:body>{body.write()}</w:body></w:document>"
    # Each part's name, its kind and its content.
    parts = [
        ("styles", "styles", styles(handout)),
        ("numbering", "numbering", numbering(body.counted_lists)),
        ("settings", "settings", f"<w:settings {NAMESPACES}>{_AS_WORD_2013}</w:settings>"),
        *((name, "footer", f"<w:ftr {NAMESPACES}>{one}</w:ftr>") for name, one in body.footers),
    ]
    links = [(name, f"{RELATIONS}/{kind}", f"{name}.xml") for name, kind, _ in parts]
    links += [(name, f"{RELATIONS}/image", f"media/{name}.png") for name in body.images.values()]
    kinds = [("document", "document.main"), *((name, kind) for name, kind, _ in parts)]
    written = {
        "[Content_Types].xml": _content_types(kinds),
        "_rels/.rels": _links(
            [
                ("main", f"{RELATIONS}/officeDocument", "word/document.xml"),
                (
                    "about",
                    f"{_PACKAGE}/relationships/metadata/core-properties",
                    "docProps/core.xml",
                ),
            ]
        ),
        "docProps/core.xml": _about(handout),
        "word/document.xml": main,
        "word/_rels/document.xml.rels": _links(links),
        **{f"word/{name}.xml": content for name, _, content in parts},
    }
    images = raster.as_png(body.images, _PIXELS_PER_UNIT)
    return archive.pack(
        {name: (_DECLARATION + content).encode() for name, content in written.items()}
        | {f"word/media/{body.images[drawing]}.png": png for drawing, png in images.items()}
    )


def _content_types(kinds: Iterable[tuple[str, str]]) -> str:
    parts = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="{_TYPES}-officedocument.wordprocessingml.{kind}+xml"/>'
        for name, kind in kinds
    )
    return (
        f'<Types xmlns="{_PACKAGE}/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPES}-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        '<Default Extension="png" ContentType="image/png"/><Override PartName="/docProps/core.xml" '
        f'ContentType="{_TYPES}-package.core-properties+xml"/>{parts}</Types>'
    )


def _links(links: Iterable[tuple[str, str, str]]) -> str:
    listed = "".join(
        f'<Relationship Id="{name}" Type="{kind}" Target="{target}"/>'
        for name, kind, target in links
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{listed}</Relationships>'


def _about(handout: Paged) -> str:
    return (
        f'<cp:coreProperties xmlns:cp="{_PACKAGE}/metadata/core-properties" '
        f'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{text(handout.title)}</dc:title>'
        f"<dc:creator>{GENERATOR}</dc:creator><cp:lastModifiedBy>{GENERATOR}</cp:lastModifiedBy>"
        f"<dc:language>{LANGUAGE_TAGS[handout.language]}</dc:language></cp:coreProperties>"
    )
