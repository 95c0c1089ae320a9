"""What another answer to a question changes, in words. Without a stored sample nothing is said."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil

from explain.booklet.edition import AnyEdition
from explain.document.blocks import Paragraph, Rich, joined
from explain.language.texts import Texts
from verify.engines.sampling.compare import Comparison
from verify.engines.sampling.estimates import CONFIDENCE, Estimate

_ONE_PERCENT = 0.01


def lines(
    edition: AnyEdition, found: Comparison | None, question: str, answer: Callable[[str], str]
) -> Iterator[Paragraph]:
    """`answer` gives the booklet's short answer for a reading, such as «Nei.»"""
    if found is None:
        return
    effects = {c.reading: effect for c, effect in found.effects.items() if c.question == question}
    if not effects:
        return
    texts = Texts(edition.language, "compare")
    comes_up = max(effect.comes_up.value for effect in effects.values())
    spans = edition.shared("compare", "comes-up", games=found.games, share=_share(texts, comes_up))
    for reading, effect in effects.items() if comes_up else ():
        said = answer(reading).lower().rstrip(".")
        if effect.unused:
            spans = joined(spans, texts.rich("unused", answer=said))
            continue
        length = effect.length
        clear = abs(length.value) >= 1 and not length.low <= 0 <= length.high
        changes = texts.rich(
            "changes",
            answer=said,
            never=not effect.changes_winner.value,
            share=_share(texts, effect.changes_winner.value),
            longer=round(length.value) if clear else 0,
            unit=found.length_unit,
        )
        spans = joined(spans, changes)
    yield Paragraph(spans, "small")


def _share(texts: Texts, share: float) -> str:
    """Never rounds to 0 or 100 %."""
    if share in (0, 1):
        key = "all" if share else "none"
    else:
        key = "few" if share < _ONE_PERCENT else "most" if share > 1 - _ONE_PERCENT else "some"
    return texts.plain(f"share.{key}", share=max(share, _ONE_PERCENT))


def evidence(edition: AnyEdition, found: Comparison | None) -> tuple[Rich, ...]:
    """The sample's size, and a margin that covers every interval behind `lines`."""
    if found is None:
        return ()
    effects = found.effects.values()
    shares = (share for effect in effects for share in (effect.comes_up, effect.changes_winner))
    return (
        edition.shared(
            "compare",
            "evidence",
            games=found.games,
            play=edition.rich("evidence.players"),
            level=CONFIDENCE,
            points=margin_in_points(shares),
            length=ceil(_margin(effect.length for effect in effects) * 10) / 10,
            unit=found.length_unit,
        ),
    )


def margin_in_points(shares: Iterable[Estimate]) -> int:
    """Whole percentage points that cover the interval of each of the shares."""
    return ceil(_margin(shares) / _ONE_PERCENT)


def _margin(estimates: Iterable[Estimate]) -> float:
    return max(max(one.high - one.value, one.value - one.low) for one in estimates)
