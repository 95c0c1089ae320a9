"""One exercise as a QTI 2.1 item that is worth one point."""

from collections.abc import Iterator
from fractions import Fraction
from xml.etree.ElementTree import Element

from explain.exercises.wording import NumberField, Options, Wording
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.worksheet.formats.quiz import questions, typed_numbers, xhtml
from explain.worksheet.formats.quiz.xhtml import element
from explain.worksheet.seal import GENERATOR

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"
_FIELD_LENGTH = 8


def item(
    identifier: str, title: str, wording: Wording, language: Language, locate: xhtml.Locator
) -> Element:
    texts, response = Texts(language, "quiz"), wording.quiz.response
    parts = _Parts()
    if isinstance(response, Options):
        parts.add_options(response)
    else:
        parts.add_fields(response.fields)
    full_marks = element("gte", _variable("SCORE"), _value("float", "1"))
    verdict = element(
        "responseCondition",
        element("responseIf", full_marks, parts.show("RIGHT", texts.plain("right"))),
        element("responseElse", parts.show("WRONG", texts.plain("wrong"))),
    )
    worked = parts.show("SOLUTION", *xhtml.solution(wording, language))
    made = element(
        "assessmentItem",
        *parts.declarations,
        outcome("SCORE", 0),
        outcome("MAXSCORE", 1),
        element(
            "outcomeDeclaration",
            identifier="FEEDBACK",
            cardinality="multiple",
            baseType="identifier",
        ),
        element("itemBody", *xhtml.question(wording, language, locate), *parts.interactions),
        element("responseProcessing", *parts.rules, verdict, worked),
        *parts.feedback,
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


class _Parts:
    """A response adds to four places in an item."""

    def __init__(self) -> None:
        self.declarations: list[Element] = []
        self.interactions: list[Element] = []
        self.rules: list[Element] = []
        self.feedback: list[Element] = []

    def show(self, identifier: str, *content: Element | str) -> Element:
        """Adds the feedback, and returns the rule that shows it."""
        self.feedback.append(
            element(
                "modalFeedback",
                *content,
                outcomeIdentifier="FEEDBACK",
                identifier=identifier,
                showHide="show",
            )
        )
        shown = element("multiple", _variable("FEEDBACK"), _value("identifier", identifier))
        return _set("FEEDBACK", shown)

    def add_options(self, response: Options) -> None:
        options = {f"OPTION_{n}": option for n, option in enumerate(response.options, 1)}
        right = [name for name, option in options.items() if option.correct]
        if response.several:
            self._declare("RESPONSE", "multiple", "identifier", right)
            key = element("correct", identifier="RESPONSE")
            success = element("match", _variable("RESPONSE"), key)
        else:
            self._declare("RESPONSE", "single", "identifier", right[:1])
            success = element("or", *map(_ticked, right))
        self.interactions.append(
            element(
                "choiceInteraction",
                *(element("simpleChoice", one.text, identifier=n) for n, one in options.items()),
                responseIdentifier="RESPONSE",
                shuffle="false",
                maxChoices=0 if response.several else 1,
            )
        )
        self.rules.append(_first_of((success, _set("SCORE", _value("float", "1")))))
        self.rules += [
            _first_of((_ticked(name), self.show(f"ABOUT_{name}", option.feedback)))
            for name, option in options.items()
            if option.feedback
        ]

    def add_fields(self, fields: tuple[NumberField, ...]) -> None:
        for place, field in enumerate(fields, 1):
            name = f"RESPONSE_{place}" if len(fields) > 1 else "RESPONSE"
            usual = typed_numbers.spellings(field.value, questions.margin(field, field.value))
            share = questions.decimal(Fraction(1, len(fields)))
            entries = (
                element("mapEntry", mapKey=key, mappedValue=share, caseSensitive="false")
                for key in usual
            )
            declaration = self._declare(name, "single", "string", usual[:1])
            declaration.append(element("mapping", *entries, defaultValue=0))
            entry = element(
                "textEntryInteraction", responseIdentifier=name, expectedLength=_FIELD_LENGTH
            )
            self.interactions.append(element("p", f"{field.label} ", entry))
            self.rules.append(_first_of(*self._cases(name, field)))
        count = _value("float", str(len(fields)))
        self.rules.append(_set("SCORE", element("divide", _variable("SCORE"), count)))

    def _cases(self, name: str, field: NumberField) -> Iterator[tuple[Element, Element]]:
        def typed(value: Fraction) -> Element:
            pattern = typed_numbers.pattern(value, questions.margin(field, value))
            return element("patternMatch", _variable(name), pattern=pattern)

        one_more = element("sum", _variable("SCORE"), _value("float", "1"))
        yield typed(field.value), _set("SCORE", one_more)
        for place, (value, feedback) in enumerate(field.wrong, 1):
            yield typed(value), self.show(f"ABOUT_{name}_{place}", feedback)

    def _declare(self, name: str, cardinality: str, base_type: str, right: list[str]) -> Element:
        self.declarations.append(
            element(
                "responseDeclaration",
                element("correctResponse", *(element("value", value) for value in right)),
                identifier=name,
                cardinality=cardinality,
                baseType=base_type,
            )
        )
        return self.declarations[-1]


def _first_of(*cases: tuple[Element, Element]) -> Element:
    branches = (
        element("responseElseIf" if place else "responseIf", *case)
        for place, case in enumerate(cases)
    )
    return element("responseCondition", *branches)


def _ticked(option: str) -> Element:
    ticks = element("multiple", _variable("RESPONSE"))
    return element("member", _value("identifier", option), ticks)


def _set(identifier: str, value: Element) -> Element:
    return element("setOutcomeValue", value, identifier=identifier)


def _variable(identifier: str) -> Element:
    return element("variable", identifier=identifier)


def _value(base_type: str, text: str) -> Element:
    return element("baseValue", text, baseType=base_type)
