import pytest

from explain.exercises import own_situation
from verify.errors import BadInput


def test_own_fields_are_read_as_teachers_write_them():
    fields = {"gold": "9", "hand": ["a", 4, "Kn"], "text": "2, 4 9"}
    assert own_situation.whole_number(fields, "gold", 1, 10) == 9
    assert own_situation.cards(fields, "hand") == (1, 4, 11)
    assert own_situation.whole_numbers(fields, "text", 1, 10) == (2, 4, 9)
    with pytest.raises(BadInput, match="Did you mean 'gold'"):
        own_situation.require_keys({"golld": 9}, ["gold"])
    with pytest.raises(BadInput, match="whole number"):
        own_situation.whole_number({"gold": True}, "gold", 1, 10)
