"""Splits a sweep over every combination of options into a pairwise set and the rest.

Most faults need at most two options to meet, so a few cases in which every two do meet find them.
"""

from itertools import combinations

import pytest

from verify.readings import BaseReadings


def _options(case):
    """A case is one option or a tuple of them. Readings count as one option for each question."""
    for part in case if isinstance(case, tuple) else (case,):
        yield from part.to_json().values() if isinstance(part, BaseReadings) else (part,)


def covering(cases, together=2):
    """The first case, the last, and enough others for any `together` options to meet."""
    cases = list(cases)
    met = {case: set(combinations(enumerate(_options(case)), together)) for case in cases}
    chosen = [cases[0], cases[-1]]
    missing = set().union(*met.values()) - met[cases[0]] - met[cases[-1]]
    while missing:
        chosen.append(max(cases, key=lambda case: len(met[case] & missing)))
        missing -= met[chosen[-1]]
    return chosen


def _name(part):
    if isinstance(part, BaseReadings):
        return "+".join(f"{q}={a}" for q, a in part.house_rules().items()) or "standard"
    return str(part)


def pairwise(cases, *, rest):
    """Every case as a pytest parameter. Those outside a pairwise set get the mark `rest`."""
    return _split(list(cases), 2, rest)


def each_once(cases, *, rest):
    """The same for cases that take seconds, where it is enough that each option occurs."""
    return _split(list(cases), 1, rest)


def _split(cases, together, rest):
    few = set(covering(cases, together))
    parameters = []
    for case in cases:
        parts = case if isinstance(case, tuple) else (case,)
        marks = () if case in few else getattr(pytest.mark, rest)
        parameters.append(pytest.param(*parts, marks=marks, id="-".join(map(_name, parts))))
    return parameters
