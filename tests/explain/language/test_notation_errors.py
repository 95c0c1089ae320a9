"""What a teacher reads when a position or a history of their own is wrong."""

import pytest

from explain.language.errors import in_norwegian
from explain.language.norsk import LANGUAGES
from verify.delkonge.notation import parse_hidden_position, parse_move, parse_position
from verify.errors import BadInput
from verify.kongens_gull.notation import read_words
from verify.kongens_gull.replay import replay
from verify.kongens_gull.rules import Setup


def hidden(text):
    position, _, unseen = text.partition(";")
    return parse_hidden_position(position, map(int, unseen.split()))


def history(text):
    return replay(read_words(text), Setup(3))


def with_jokers(text):
    return replay(read_words(text), Setup(3, jokers=True))


CASES = [
    (parse_move, "J", "ikke knekten en gyldig verdi"),
    (parse_position, "K / ? K", "skjult kort"),
    (parse_position, "2 K", "denne har 1"),
    (parse_position, "- / K", "Spiller 1 er ute"),
    (parse_position, "K /", "Spiller 2 har ingen kort"),
    (parse_position, "K / 3", "«3 K»"),
    (parse_position, "A A K / K", "to ess, men en spiller har bare ett ess"),
    (parse_position, "8 8 8 K / 8 8 K", "fem åttere"),
    (parse_position, "K / K @ {x}", "ikke «{x}»"),
    (hidden, "K / ? K / K; 2", "her er det 3"),
    (hidden, "? K / K; 2", "Bare spiller 2"),
    (hidden, "K / ?; 2", "mangler kongen"),
    (hidden, "K / ? ? K; 2", "skjuler 2 kort"),
    (hidden, "K / ? Q K; 12", "Fjern Q"),
    (history, "7 x", "Steg 2 i omgangen, «x»: «x» er ikke et kort"),
    (history, "7 out", "som out:1,3"),
    (history, "J J / Q Q / K K / J J 5", "sluttet med omgang 4"),
    (history, "J J 5", "alt slutt"),
    (history, "7 /", "ikke slutt"),
    (history, "7 out:4", "ingen tyv nummer 4"),
    (history, "7 out:1,1", "to ganger"),
    (history, "J J out:1", "alle er alt ute"),
    (history, "7 out:1 5 out:1", "fortsatt inne: 2, 3"),
    (history, "out:1", "et kort før"),
    (history, "*", "ingen joker"),
    (with_jokers, "*", "før omgang 2 og 3"),
    (history, "J J / J J / J J / J J", "ingen knekter igjen"),
    (history, "7 7 7 7 7", "bare fire sjuere"),
]


@pytest.mark.parametrize(("read", "text", "words"), CASES)
def test_the_cause_is_named_in_both_languages(read, text, words):
    with pytest.raises(BadInput) as caught:
        read(text)
    said = {language: in_norwegian(caught.value, language) for language in LANGUAGES}
    assert words in said["nb"]
    assert said["nn"] != in_norwegian(BadInput("No key."), "nn")
