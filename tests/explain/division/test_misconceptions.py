import pytest

from explain.division import misconceptions
from explain.division.misconceptions import Reply, right_reply, wrong_replies
from explain.division.sums import Division
from explain.language.norsk import LANGUAGES


@pytest.mark.parametrize(
    ("id", "dividend", "divisor", "reply"),
    [
        ("reversed", 2, 5, "2 rest 1"),
        ("stops-early", 17, 5, "2 rest 7"),
        ("overshoots", 17, 5, "4 rest 3"),
        ("dropped-zero", 612, 6, "12"),
        ("digitwise", 72, 3, "20"),
        ("remainder-as-decimal", 17, 5, "3,2"),
    ],
)
def test_each_procedure_makes_its_known_error(id, dividend, divisor, reply):
    division = Division(dividend, divisor)
    (found,) = (each for each in misconceptions.MISCONCEPTIONS if each.id == id)
    assert str(found.run(division)) == reply
    for language in LANGUAGES:
        assert misconceptions.for_pupil(id, division, language).endswith((".", "?"))
        assert misconceptions.for_teacher(id, division, language)


def test_seventeen_thieves_need_four_boats():
    division = Division(17, 5)
    assert misconceptions.story_value(right_reply(division), "up") == 4
    assert misconceptions.ignoring_remainder(division) == 3


def test_only_plausible_errors_are_shown():
    assert wrong_replies(Division(24, 4), 4) == {}
    assert wrong_replies(Division(17, 5), 3) == {"stops-early": Reply(2, 7)}
    assert "remainder-as-decimal" in wrong_replies(Division(17, 5), 6)
    assert "remainder-as-decimal" not in wrong_replies(Division(17, 10), 6)
    assert "digitwise" not in wrong_replies(Division(184, 4), 5)
