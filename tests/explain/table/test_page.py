"""What the practice pages share, seen without a browser."""

import pytest

from explain.language.texts import Texts
from explain.table.phrases import fixed_phrases, phrase
from tests.explain.table.pages import data_of, delkonge_page, gull_page
from verify.delkonge import rules as delkonge
from verify.kongens_gull.rules import STANDARD, Readings


def test_a_phrase_keeps_its_marks_and_its_gaps():
    texts = Texts("nb", "delkonge/table")
    assert fixed_phrases(texts)["lost"] == "**{name} vant.**"
    assert phrase(texts, "why.fit", high=8, low=2) == "Det passer, for `8 : 2 = 4`."


def test_a_saved_game_belongs_to_its_game_rules_and_seed_but_not_to_its_language():
    pages = [
        gull_page(STANDARD, "nb", 1),
        gull_page(STANDARD, "nb", 2),
        gull_page(Readings(two_jokers="one"), "nb", 1),
        delkonge_page(delkonge.STANDARD, "nb", 1),
    ]
    keys = [data_of(page)["storageKey"] for page in pages]
    assert len(set(keys)) == len(pages)
    assert data_of(gull_page(STANDARD, "nn", 1))["storageKey"] == keys[0]


@pytest.mark.parametrize("language", ["nb", "nn"])
def test_safe_gold_is_never_in_a_chest(language):
    said = " ".join(data_of(gull_page(STANDARD, language, 1))["phrases"].values())
    assert "sekken" in said
    assert "kist" not in said
