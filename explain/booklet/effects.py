"""What another answer to a question changes, in words. Without a stored sample nothing is said."""

from collections.abc import Callable, Iterable, Iterator
from math import ceil

from explain.document.blocks import Paragraph, Rich, Span
from explain.language.norsk import Language
from explain.language.texts import Texts, game_texts
from verify.engines.sampling.compare import Comparison
from verify.engines.sampling.estimates import CONFIDENCE, Estimate

_ONE_PERCENT = 0.01


def lines(
    language: Language, found: Comparison | None, question: str, answer: Callable[[str], str]
) -> Iterator[Paragraph]:
    """`answer` gives the booklet's short answer for a reading, such as «Nei.»"""
    if found is None:
        return
    effects = {c.reading: effect for c, effect in found.effects.items() if c.question == question}
    if not effects:
        return
    texts = Texts(language, "compare")
    comes_up = max(effect.comes_up.value for effect in effects.values())
    spans = texts.rich("comes-up", games=found.games, share=_share(texts, comes_up))
    for reading, effect in effects.items() if comes_up else ():
        length = effect.length
        clear = abs(length.value) >= 1 and not length.low <= 0 <= length.high
        changes = texts.rich(
            "changes",
            answer=answer(reading).lower().rstrip("."),
            never=not effect.changes_winner.value,
            share=_share(texts, effect.changes_winner.value),
            longer=round(length.value) if clear else 0,
            unit=found.length_unit,
        )
        spans += (Span(" "), *changes)
    yield Paragraph(spans, "small")


def _share(texts: Texts, share: float) -> str:
    """Never rounds to 0 or 100 %."""
    if share in (0, 1):
        key = "all" if share else "none"
    else:
        key = "few" if share < _ONE_PERCENT else "most" if share > 1 - _ONE_PERCENT else "some"
    return texts.plain(f"share.{key}", share=max(share, _ONE_PERCENT))


def evidence(language: Language, game: str, found: Comparison | None) -> tuple[Rich, ...]:
    """The sample's size, and a margin that covers every interval behind `lines`."""
    if found is None:
        return ()
    texts, effects = Texts(language, "compare"), found.effects.values()
    shares = (share for effect in effects for share in (effect.comes_up, effect.changes_winner))
    return (
        texts.rich(
            "evidence",
            games=found.games,
            play=game_texts(language, game, "booklet").rich("evidence.players"),
            level=CONFIDENCE,
            points=ceil(_margin(shares) / _ONE_PERCENT),
            length=ceil(_margin(effect.length for effect in effects) * 10) / 10,
            unit=found.length_unit,
        ),
    )


def _margin(estimates: Iterable[Estimate]) -> float:
    return max(max(one.high - one.value, one.value - one.low) for one in estimates)
