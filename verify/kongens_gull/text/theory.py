"""Kongens gull's whole text in logic, with what we add to it."""

from functools import cache

from verify.engines.text.theory import Fact, Theory, collected
from verify.kongens_gull.text import clauses as c
from verify.kongens_gull.text import readings
from verify.kongens_gull.text import vocabulary as words


@cache
def theory() -> Theory:
    return Theory(
        cases=tuple(words.cases()),
        definitions=collected({"G1": c.g1(), "G2": c.g2()}),
        clauses=collected({
            "G3": c.g3(), "G4": c.g4(), "G5": c.g5(), "G6": c.g6(), "G7": c.g7(), "G8": c.g8(),
            "G9": c.g9(), "G10": c.g10(), "G11": c.g11(), "G12": c.g12(), "G13": c.g13(),
            "G14": c.g14(),
        }),
        overruled=collected({"G15": c.g15()}),
        exceptions={"GA1": ("G8", tuple(c.g8_to_the_letter()))},
        assumptions={
            "GA2": [Fact("leavers get equal shares", words.LEAVERS_SHARE_EQUALLY)],
            "GA3": [words.REST_STAYS.fact()],
            "GA4": [
                words.starts_sharing("a joker").fact(False),
                words.LEAVING_STARTS_SHARING.fact(False),
            ],
            "GA5": [words.TIE_IS_SHARED.fact()],
            "GA6": [words.BANKS_ARE_OPEN.fact()],
            "GA7": [words.TOKENS_LIMIT.fact(False)],
            "GA8": [words.EMPTY_DECK_BANKS.fact()],
        },
        questions={id: collected(each) for id, each in readings.questions().items()},
    )  # fmt: skip
