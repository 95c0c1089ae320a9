"""What the kinds that are about one division share: its answer, support, mistakes and quizzes."""

from fractions import Fraction

from explain.division import misconceptions
from explain.division.methods.groups import MOST_COINS
from explain.division.methods.working import METHODS, Working, work, years_own
from explain.division.misconceptions import Reply, right_reply, wrong_replies
from explain.division.sums import Division
from explain.exercises.kind import Context
from explain.exercises.wording import MOST_OPTIONS, Mistake, NumberField, Option
from explain.language.norsk import Language
from verify.errors import Disagreement

_LONGEST_TABLE = 12


def confirm_by_multiplying(division: Division, quotient: int, remainder: int) -> None:
    """The second route, which does not divide."""
    is_whole = division.divisor * quotient + remainder == division.dividend
    if not (is_whole and 0 <= remainder < division.divisor):
        raise Disagreement(f"{division} is not {quotient} with the remainder {remainder}.")


def working_for(division: Division, context: Context, language: Language) -> Working:
    """By the teacher's method. Otherwise a pupil who needs things to count gets them."""
    needs_things = context.level == 1 or context.layout == "large"
    can_count = division.dividend <= MOST_COINS and METHODS["groups"].suits(division)
    own = "groups" if needs_things and can_count else years_own(context.year)
    return work(division, context.method or own, language)


def work_lines(division: Division) -> int:
    """None within the times table. Beyond it, one for each digit to find."""
    return 0 if division.quotient <= _LONGEST_TABLE else len(str(division.quotient))


def mistakes(division: Division, year: int, language: Language) -> tuple[Mistake, ...]:
    return tuple(
        Mistake(str(reply), misconceptions.for_teacher(id, division, language), id=id)
        for id, reply in wrong_replies(division, year).items()
    )


def number_fields(
    division: Division, year: int, language: Language, labels: tuple[str, ...]
) -> tuple[NumberField, ...]:
    """A field for the quotient and, if there is a second label, one for the remainder."""
    wrong, fields = wrong_replies(division, year), []
    for place, label in enumerate(labels):
        right = right_reply(division)[place]
        hints = {
            Fraction(reply[place]): misconceptions.for_pupil(id, division, language)
            for id, reply in reversed(wrong.items())
            if reply[place] != right
        }
        fields.append(NumberField(label, Fraction(right), wrong=tuple(hints.items())))
    return tuple(fields)


def options(division: Division, year: int, language: Language) -> tuple[Option, ...]:
    """The right reply first. Where misconceptions give too few, slips in the table fill up."""
    right = right_reply(division)
    feedback = {
        reply: misconceptions.for_pupil(id, division, language)
        for id, reply in wrong_replies(division, year).items()
    }
    for slip in (1, -1, 2):
        if division.quotient + slip > 0:
            feedback.setdefault(Reply(division.quotient + slip, division.remainder), "")
    wrong = (Option(str(reply), False, hint) for reply, hint in feedback.items())
    return (Option(str(right), True), *wrong)[:MOST_OPTIONS]
