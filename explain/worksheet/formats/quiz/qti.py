"""A QTI 2.1 package: items, their images, and a test that draws a variant of each exercise."""

from collections.abc import Iterable
from hashlib import sha256
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from explain.language.texts import Texts
from explain.render import raster
from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.formats import archive
from explain.worksheet.formats.quiz import qti_item, questions
from explain.worksheet.formats.quiz.xhtml import element, xml_file
from explain.worksheet.seal import GENERATOR
from verify import budget

_PACKAGING = "http://www.imsglobal.org/xsd/imscp_v1p1"
_PIXELS_A_UNIT = 1.5


def export(class_set: ClassSet) -> Export:
    sieve = questions.Sieve("QTI", questions.unanswerable)
    tracks = questions.tracks(class_set, sieve)
    left_out = sieve.left_out()
    images = raster.as_png(questions.all_drawings(tracks), _PIXELS_A_UNIT)
    paths = {drawing: f"images/bilde-{n}.png" for n, drawing in enumerate(images, 1)}
    files = {paths[drawing]: image for drawing, image in images.items()}
    # A platform may replace what has the same identifier, so each set has its own.
    package = (
        f"{GENERATOR}-"
        + sha256(questions.set_name(class_set).encode(errors="replace")).hexdigest()[:8]
    )
    resources: list[Element] = []
    for place, track in enumerate(tracks, 1):
        texts, test = Texts(track.language, "quiz"), f"{package}-{place}"
        sections, all_items = [], []
        for number, variants in track.variants.items():
            budget.checkpoint()
            count = max(qti_item.parts(exercise.wording) for exercise in variants)
            for part in range(count):
                label = f"{number}{ascii_lowercase[part] if count > 1 else ''}"
                items = []
                for variant, exercise in enumerate(variants, 1):
                    if part >= qti_item.parts(exercise.wording):
                        continue
                    name = f"{test}-{label}-{variant}"
                    title = texts.plain("variant", number=label, variant=variant)
                    item = qti_item.item(
                        name, title, exercise.wording, part, track.language, paths.__getitem__
                    )
                    files[f"{name}.xml"] = xml_file(item, indented=False)
                    used = list(dict.fromkeys(image.attrib["src"] for image in item.iter("img")))
                    resources.append(_resource(name, "item", images=used))
                    items.append(name)
                sections.append(
                    _section(f"{test}-{label}", texts.plain("task", number=label), items)
                )
                all_items += items
        title = " · ".join(filter(None, (class_set.title, track.label)))
        files[f"{test}.xml"] = xml_file(_test(test, title, sections))
        resources.append(_resource(test, "test", items=all_items))
    manifest = {"imsmanifest.xml": xml_file(_manifest(package, resources))}
    return Export({"qti.zip": archive.pack(manifest | files)}, left_out)


def _section(identifier: str, title: str, items: list[str]) -> Element:
    return element(
        "assessmentSection",
        element("selection", select=1),
        *(element("assessmentItemRef", identifier=item, href=f"{item}.xml") for item in items),
        identifier=identifier,
        title=title,
        visible="true",
    )


def _test(identifier: str, title: str, sections: list[Element]) -> Element:
    total = element("sum", element("testVariables", variableIdentifier="SCORE"))
    part = element(
        "testPart",
        element("itemSessionControl", showFeedback="true"),
        *sections,
        identifier=f"{identifier}-part",
        navigationMode="nonlinear",
        submissionMode="individual",
    )
    return element(
        "assessmentTest",
        qti_item.outcome("SCORE", 0),
        qti_item.outcome("MAXSCORE", len(sections)),
        part,
        element("outcomeProcessing", element("setOutcomeValue", total, identifier="SCORE")),
        xmlns=qti_item.NAMESPACE,
        identifier=identifier,
        title=title,
        toolName=GENERATOR,
    )


def _resource(
    identifier: str, role: str, *, images: Iterable[str] = (), items: Iterable[str] = ()
) -> Element:
    return element(
        "resource",
        *(element("file", href=path) for path in (f"{identifier}.xml", *images)),
        *(element("dependency", identifierref=item) for item in items),
        identifier=identifier,
        type=f"imsqti_{role}_xmlv2p1",
        href=f"{identifier}.xml",
    )


def _manifest(identifier: str, resources: list[Element]) -> Element:
    return element(
        "manifest",
        element(
            "metadata", element("schema", "QTIv2.1 Package"), element("schemaversion", "1.0.0")
        ),
        element("organizations"),
        element("resources", *resources),
        xmlns=_PACKAGING,
        identifier=identifier,
    )
