import os
import re
from fractions import Fraction
from functools import cache
from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import quoteattr
from zipfile import ZipFile

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from lxml import etree

from explain.document.blocks import as_plain
from explain.exercises.wording import Options
from explain.language.norsk import number
from explain.worksheet.formats.quiz import qti, typed_numbers
from tests.explain.worksheet.formats.sets import AWKWARD, SECRET, awkward, class_set, every_kind

SCHEMAS = os.environ.get("QTI_SCHEMAS")
XS = "http://www.w3.org/2001/XMLSchema"


def in_two_languages():
    return awkward(languages=("nb", "nn"))


def one_sheet():
    return class_set(awkward().sheets[0].exercises)


@cache
def package(make):
    archive = ZipFile(BytesIO(qti.export(make()).files["qti.zip"]))
    return {name: archive.read(name) for name in archive.namelist()}


def documents(make, root):
    trees = (etree.fromstring(xml) for name, xml in package(make).items() if name.endswith(".xml"))
    return [tree for tree in trees if tag(tree) == root]


def asked(sheet):
    """Each exercise once for every thing that it asks."""
    for exercise in sheet.exercises:
        response = exercise.wording.quiz.response
        for one in [response] if isinstance(response, Options) else response.fields:
            yield exercise, one


def tag(node):
    return etree.QName(node).localname


@cache
def matcher(pattern):
    """Patterns are in XML Schema's dialect, so a schema tries them."""
    schema = etree.XMLSchema(
        etree.fromstring(
            f'<schema xmlns="{XS}"><element name="a"><simpleType><restriction base="string">'
            f"<pattern value={quoteattr(pattern)}/></restriction></simpleType></element></schema>"
        )
    )
    return lambda text: schema.validate(etree.fromstring(f"<a>{text}</a>"))


def marked(item, **responses):
    """The score and the feedback that a platform would show, by the item's own processing."""
    values = {"SCORE": 0.0, "HINTS": []} | responses

    def evaluate(node):
        name, parts = node.get("identifier"), [evaluate(child) for child in node]
        key = f"{{*}}responseDeclaration[@identifier='{name}']/{{*}}correctResponse/*"
        return {
            "variable": lambda: values.get(name),
            "correct": lambda: [value.text for value in item.findall(key)],
            "baseValue": lambda: float(node.text) if node.get("baseType") == "float" else node.text,
            "multiple": lambda: [x for p in parts for x in (p if isinstance(p, list) else [p])],
            "match": lambda: sorted(parts[0] or ()) == sorted(parts[1]),
            "member": lambda: parts[0] in parts[1],
            "or": lambda: any(parts),
            "isNull": lambda: not parts[0],
            "patternMatch": lambda: parts[0] and matcher(node.get("pattern"))(parts[0]),
        }[tag(node)]()

    def run(rules):
        for rule in rules:
            if tag(rule) == "setOutcomeValue":
                values[rule.get("identifier")] = evaluate(rule[0])
                continue
            for branch in rule:
                if tag(branch) == "responseElse" or evaluate(branch[0]):
                    run(branch if tag(branch) == "responseElse" else branch[1:])
                    break

    run(item.find("{*}responseProcessing"))
    texts = {one.get("identifier"): one.xpath("string()") for one in item.iter("{*}modalFeedback")}
    return values["SCORE"], [texts[name] for name in (*values["HINTS"], values["FEEDBACK"])]


@pytest.mark.parametrize("make", [in_two_languages, every_kind])
def test_the_manifest_the_tests_and_the_items_refer_to_each_other(make):
    files, (manifest,) = package(make), documents(make, "manifest")
    assert {one.get("href") for one in manifest.iter("{*}file")} | {"imsmanifest.xml"} == set(files)
    resources = {one.get("identifier"): one for one in manifest.iter("{*}resource")}
    items = documents(make, "assessmentItem")
    assert len(items) == sum(len(list(asked(sheet))) for sheet in make().sheets)
    for item in items:
        listed = {one.get("href") for one in resources[item.get("identifier")]}
        for image in item.iter("{*}img"):
            assert image.get("alt")
            assert image.get("src") in listed
            assert files[image.get("src")].startswith(b"\x89PNG")
    drawn = []
    for test in documents(make, "assessmentTest"):
        assert make().title in test.get("title")
        assert all(one[0].get("select") == "1" for one in test.iter("{*}assessmentSection"))
        used = [one.get("href") for one in test.iter("{*}assessmentItemRef")]
        needs = resources[test.get("identifier")].iter("{*}dependency")
        assert used == [resources[one.get("identifierref")].get("href") for one in needs]
        drawn += used
    assert drawn == [f"{item.get('identifier')}.xml" for item in items]


def check_options(item, response):
    names = {one.text: one.get("identifier") for one in item.iter("{*}simpleChoice")}
    right = {names[one.text] for one in response.options if one.correct}
    assert not response.several or marked(item, RESPONSE=list(right))[0] == 1
    for option in response.options:
        name = names[option.text]
        score, feedback = marked(item, RESPONSE=list(right ^ {name}) if response.several else name)
        assert score == (option.correct and not response.several)
        assert option.correct or not option.feedback or option.feedback in feedback


def check_number(item, field):
    assert marked(item, RESPONSE=item.find("{*}responseDeclaration")[0][0].text)[0] == 1
    for typed in (number(field.value, 4), number(field.value, 4).replace(",", ".")):
        assert marked(item, RESPONSE=typed)[0] == 1
    for entry in item.iter("{*}mapEntry"):
        assert marked(item, RESPONSE=entry.get("mapKey"))[0] == 1
    for value, remark in field.wrong:
        score, feedback = marked(item, RESPONSE=number(value, 4))
        assert score == 0
        assert remark in feedback


def items_of(make):
    return zip(asked(make().sheets[0]), documents(make, "assessmentItem"), strict=True)


@pytest.mark.parametrize("make", [one_sheet, every_kind])
def test_right_replies_score_and_typical_mistakes_get_their_feedback(make):
    for (_, response), item in items_of(make):
        assert marked(item)[0] == 0
        (check_options if isinstance(response, Options) else check_number)(item, response)


@pytest.mark.parametrize("make", [one_sheet, every_kind])
def test_canvas_keeps_the_whole_question_and_ties_feedback_to_its_option(make):
    for (exercise, response), item in items_of(make):
        body = item.find("{*}itemBody")
        assert {tag(child) for child in body} <= {"div", "p", "choiceInteraction"}
        kept = " ".join(body.find("{*}div").xpath("string()").split())
        for text in (exercise.wording.quiz.prompt, *exercise.wording.rules):
            assert " ".join(as_plain(text).split()) in kept
        feedback = {one.get("identifier"): one for one in item.iter("{*}modalFeedback")}
        assert all([tag(child) for child in one] == ["div"] for one in feedback.values())
        if isinstance(response, Options):
            remarks = {option.text: option.feedback for option in response.options}
            for choice in item.iter("{*}simpleChoice"):
                tied = feedback.get(f"feedback_{choice.get('identifier').split('_')[1]}_fb")
                assert remarks[choice.text] == ("" if tied is None else tied.findtext(".//{*}p"))


@pytest.mark.parametrize("make", [one_sheet, every_kind])
def test_an_item_asks_one_thing_and_has_the_feedback_that_inspera_documents(make):
    for item in documents(make, "assessmentItem"):
        assert sum(tag(node).endswith("Interaction") for node in item.iter()) == 1
        assert len(item.findall("{*}responseDeclaration")) == 1
        declared = item.find("{*}outcomeDeclaration[@identifier='FEEDBACK']")
        assert declared.get("cardinality") == "single"
        shown = item.findall("{*}modalFeedback[@outcomeIdentifier='FEEDBACK']")
        names = {f"feedback_{name}" for name in ("unanswered", "correct", "wrong")}
        assert {one.get("identifier") for one in shown} == names


def test_only_the_last_part_of_an_exercise_shows_the_worked_solution():
    items = documents(one_sheet, "assessmentItem")[1:4]
    assert [item.get("title") for item in items] == [f"Oppgave 2{x}, variant 1" for x in "abc"]
    assert [SECRET in marked(item, RESPONSE="9")[1][-1] for item in items] == [False, False, True]


def test_text_stays_text():
    for item in documents(one_sheet, "assessmentItem"):
        assert AWKWARD in item.find("{*}itemBody").xpath("string()")
        assert item.find(".//{*}b") is None


@seed(5)
@settings(deadline=None, database=None)
@given(
    st.fractions(-1500, 1500, max_denominator=50) | st.fractions(-1, 1, max_denominator=8),
    st.sampled_from([Fraction(0), Fraction(1, 200), Fraction(1, 20), Fraction(1, 2), Fraction(1)]),
    st.integers(0, 4),
)
def test_a_pattern_takes_exactly_the_numbers_within_the_margin(value, margin, places):
    pattern = re.compile(typed_numbers.pattern(value, margin))
    for edge in (value - margin, value, value + margin, -value):
        for step in (-1, 0, 1):
            reply = round(edge, places) + Fraction(step, 10**places)
            assert bool(pattern.fullmatch(number(reply, places))) == (abs(reply - value) <= margin)


@pytest.mark.skipif(not SCHEMAS, reason="QTI_SCHEMAS names no folder of schemas")
def test_everything_is_valid_against_the_schemas():
    def schema(name):
        parser = etree.XMLParser(no_network=True)
        return etree.XMLSchema(etree.parse(next(Path(SCHEMAS).rglob(name)), parser))

    content, packaging = schema("imsqti_v2p1.xsd"), schema("imscp_v1p1.xsd")
    roots = {"assessmentItem": content, "assessmentTest": content, "manifest": packaging}
    for make in (in_two_languages, every_kind):
        for root, rules in roots.items():
            for tree in documents(make, root):
                rules.assertValid(tree)
            del tree.attrib["identifier"]
            assert not rules.validate(tree)
