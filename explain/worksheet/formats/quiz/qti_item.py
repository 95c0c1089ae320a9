"""An exercise as QTI 2.1 items, each of which asks one thing and is worth one point.

Importers read far less than the standard allows, and the items keep to what they do read:

- Instructure's `qti` library refuses an item with more than one text entry.
- Canvas keeps only the `div` and `p` directly under `itemBody`, and wants feedback in one of them.
  It ties the feedback `feedback_N_fb` to the option `RESPONSE_N`.
- Inspera wants an outcome `FEEDBACK` with a single value, from its own list of identifiers.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple
from xml.etree.ElementTree import Element

from explain.exercises.wording import NumberField, Options, Wording
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.worksheet.formats.quiz import questions, typed_numbers, xhtml
from explain.worksheet.formats.quiz.xhtml import element
from explain.worksheet.seal import GENERATOR

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"
_FIELD_LENGTH = 8


class _Response(NamedTuple):
    declaration: Element
    interaction: Element
    right: Element
    """The expression that is true of a right reply."""
    hints: list[tuple[str, Element, str]]
    """For each typical reply: an identifier, the expression that is true of it, and feedback."""


def parts(wording: Wording) -> int:
    """How many items the exercise takes."""
    response = wording.quiz.response
    return 1 if isinstance(response, Options) else len(response.fields)


def item(
    identifier: str,
    title: str,
    wording: Wording,
    part: int,
    language: Language,
    locate: xhtml.Locator,
) -> Element:
    """The item for one of the exercise's parts, which count from 0."""
    texts, asked = Texts(language, "quiz"), wording.quiz.response
    question, solution = (
        xhtml.question(wording, language, locate),
        xhtml.solution(wording, language, locate),
    )
    if isinstance(asked, Options):
        response = _choice(asked)
    else:
        field = asked.fields[part]
        response = _text_entry(field)
        if len(asked.fields) > 1:
            question.append(element("p", texts.plain("one-part")))
        if field is not asked.fields[-1]:
            # The worked solution would give away the parts that are still to come.
            solution = [element("p", f"{field.label} {_spellings(field)[0]}")]
    verdicts = {
        "feedback_unanswered": solution,
        "feedback_correct": [element("p", texts.plain("right")), *solution],
        "feedback_wrong": [element("p", texts.plain("wrong")), *solution],
    }
    made = element(
        "assessmentItem",
        response.declaration,
        outcome("SCORE", 0),
        outcome("MAXSCORE", 1),
        _feedback_outcome("FEEDBACK", "single"),
        _feedback_outcome("HINTS", "multiple"),
        element("itemBody", element("div", *question), response.interaction),
        element("responseProcessing", *_rules(response)),
        *(_feedback("HINTS", name, element("p", hint)) for name, _, hint in response.hints),
        *(_feedback("FEEDBACK", name, *content) for name, content in verdicts.items()),
        xmlns=NAMESPACE,
        identifier=identifier,
        title=title,
        adaptive="false",
        timeDependent="false",
        toolName=GENERATOR,
    )
    made.set("xml:lang", language)
    return made


def outcome(identifier: str, default: int) -> Element:
    return element(
        "outcomeDeclaration",
        element("defaultValue", element("value", str(default))),
        identifier=identifier,
        cardinality="single",
        baseType="float",
    )


def _choice(asked: Options) -> _Response:
    options = dict(enumerate(asked.options, 1))
    right = [f"RESPONSE_{n}" for n, option in options.items() if option.correct]
    if asked.several:
        declaration = _declaration("multiple", "identifier", right)
        success = element("match", _variable("RESPONSE"), element("correct", identifier="RESPONSE"))
    else:
        declaration = _declaration("single", "identifier", right[:1])
        success = element("or", *map(_ticked, right))
    interaction = element(
        "choiceInteraction",
        *(element("simpleChoice", o.text, identifier=f"RESPONSE_{n}") for n, o in options.items()),
        responseIdentifier="RESPONSE",
        shuffle="false",
        maxChoices=0 if asked.several else 1,
    )
    hints = [
        (f"feedback_{n}_fb", _ticked(f"RESPONSE_{n}"), option.feedback)
        for n, option in options.items()
        if option.feedback
    ]
    return _Response(declaration, interaction, success, hints)


def _text_entry(field: NumberField) -> _Response:
    """QTI's own number types know no decimal comma, so the reply is matched as text."""

    def typed(value: Fraction) -> Element:
        pattern = typed_numbers.pattern(value, questions.margin(field, value))
        return element("patternMatch", _variable("RESPONSE"), pattern=pattern)

    usual = _spellings(field)
    declaration = _declaration("single", "string", usual[:1])
    entries = (
        element("mapEntry", mapKey=one, mappedValue=1, caseSensitive="false") for one in usual
    )
    declaration.append(element("mapping", *entries, defaultValue=0))
    entry = element(
        "textEntryInteraction", responseIdentifier="RESPONSE", expectedLength=_FIELD_LENGTH
    )
    hints = [
        (f"hint_{n}", typed(value), feedback) for n, (value, feedback) in enumerate(field.wrong, 1)
    ]
    return _Response(declaration, element("p", f"{field.label} ", entry), typed(field.value), hints)


def _spellings(field: NumberField) -> list[str]:
    return typed_numbers.spellings(field.value, questions.margin(field, field.value))


def _rules(response: _Response) -> Iterator[Element]:
    def verdict(name: str, score: int) -> tuple[Element, Element]:
        shown = _set("FEEDBACK", _value("identifier", f"feedback_{name}"))
        return _set("SCORE", _value("float", str(score))), shown

    yield element(
        "responseCondition",
        element("responseIf", element("isNull", _variable("RESPONSE")), *verdict("unanswered", 0)),
        element("responseElseIf", response.right, *verdict("correct", 1)),
        element("responseElse", *verdict("wrong", 0)),
    )
    for name, typical, _ in response.hints:
        more = element("multiple", _variable("HINTS"), _value("identifier", name))
        yield element("responseCondition", element("responseIf", typical, _set("HINTS", more)))


def _declaration(cardinality: str, base_type: str, right: list[str]) -> Element:
    return element(
        "responseDeclaration",
        element("correctResponse", *(element("value", value) for value in right)),
        identifier="RESPONSE",
        cardinality=cardinality,
        baseType=base_type,
    )


def _feedback_outcome(identifier: str, cardinality: str) -> Element:
    return element(
        "outcomeDeclaration", identifier=identifier, cardinality=cardinality, baseType="identifier"
    )


def _feedback(outcome: str, identifier: str, *content: Element) -> Element:
    return element(
        "modalFeedback",
        element("div", *content),
        outcomeIdentifier=outcome,
        identifier=identifier,
        showHide="show",
    )


def _ticked(option: str) -> Element:
    ticks = element("multiple", _variable("RESPONSE"))
    return element("member", _value("identifier", option), ticks)


def _set(identifier: str, value: Element) -> Element:
    return element("setOutcomeValue", value, identifier=identifier)


def _variable(identifier: str) -> Element:
    return element("variable", identifier=identifier)


def _value(base_type: str, text: str) -> Element:
    return element("baseValue", text, baseType=base_type)
