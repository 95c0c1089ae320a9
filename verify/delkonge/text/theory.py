"""Delkonge's whole text in logic."""

from functools import cache

from verify.delkonge.text import assumptions as a
from verify.delkonge.text import clauses as c
from verify.delkonge.text import readings, vocabulary
from verify.engines.text.theory import Theory, collected


@cache
def theory() -> Theory:
    return Theory(
        cases=tuple(vocabulary.cases()),
        definitions=collected(
            {"D1": c.d1(), "D2": c.d2(), "D3": c.d3(), "D4": c.d4(), "D5": c.d5()}
        ),
        clauses=collected({
            "D6": c.d6(), "D7": c.d7(), "D8": c.d8(), "D9": c.d9(), "D10": c.d10(),
            "D11": c.d11(), "D12": c.d12(), "D13": c.d13(), "D14": c.d14(), "D16": c.d16(),
        }),
        overruled=collected({"D3": c.d3_count(), "D15": c.d15()}),
        exceptions={"DA1": ("D7", tuple(c.d7_to_the_letter()))},
        assumptions=collected({
            "DA2": a.da2(), "DA3": a.da3(), "DA4": a.da4(), "DA5": a.da5(), "DA6": a.da6(),
            "DA7": a.da7(), "DA8": a.da8(), "DA9": a.da9(), "DA10": a.da10(), "DA11": a.da11(),
            "DA12": a.da12(),
        }),
        questions={id: collected(each) for id, each in readings.questions().items()},
    )  # fmt: skip
