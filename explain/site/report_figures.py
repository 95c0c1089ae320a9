"""The report's counts and samples. One that is missing for the rules in force is said to be."""

from collections.abc import Iterator, Mapping

from explain.document.blocks import Block, Figure, Heading, Listing, Picture, Rich, Table, rich
from explain.draw import charts
from explain.games import GAMES
from explain.language import norsk
from explain.language.texts import Texts
from explain.site.edition import DELKONGE, GULL, Edition
from explain.site.report_compare import interval
from verify.delkonge.results import Census, Sample
from verify.kongens_gull.results import BestPlay, Odds, RuleOfThumb

_CHARTED_CARDS = range(2, 21, 2)


def census(edition: Edition, found: Census | None) -> Iterator[Block]:
    texts = edition.texts.under("report.census")
    yield Heading(texts.plain("title"))
    if found is None:
        yield from _not_computed(edition, DELKONGE, "census")
        return
    bars = [
        (opening.move, opening.share, norsk.percent(opening.share)) for opening in found.openings
    ]
    chart = charts.bars(bars, texts.plain("x"), texts.plain("y"), GAMES[DELKONGE].palette.accent)
    yield edition.paragraph("report.census.text", census=found)
    yield Figure(Picture(chart, texts.plain("alt", bars=bars)), texts.rich("caption"))
    yield edition.source(stored=True)


def samples(edition: Edition, found: Mapping[int, Sample]) -> Iterator[Block]:
    texts = edition.texts.under("report.samples")
    yield Heading(texts.plain("title"))
    if not found:
        yield from _not_computed(edition, DELKONGE, "census --players 3 --deals 100")
        return
    yield edition.paragraph("report.samples.intro")
    for players, sample in found.items():
        rows = tuple(
            (rich(str(seat)), *(rich(interval(edition, share.rate)) for share in shares))
            for seat, shares in enumerate(zip(sample.forced, sample.sensible, strict=True), 1)
        )
        caption = texts.plain("caption", players=players, deals=sample.deals)
        yield Table(caption, _header(texts, "seat", "forced", "sensible"), rows)
    yield edition.source(stored=True)


def odds(edition: Edition, found: Odds) -> Iterator[Block]:
    texts = Texts(edition.language, "kongens_gull/booklet.risk")
    chances = [(card, found.caught_by(card)) for card in _CHARTED_CARDS]
    chart = charts.bars(
        [(str(card), float(chance), norsk.percent(chance)) for card, chance in chances],
        texts.plain("chart.x"),
        texts.plain("chart.y"),
        GAMES[GULL].palette.accent,
    )
    first, last = min(found.bust_card), max(found.bust_card)
    risk = texts.rich("intro", first=first, last=last, median=found.median)
    yield Heading(edition.texts.plain("report.odds.title"))
    yield edition.paragraph("report.odds.text", risk=risk)
    yield Figure(
        Picture(chart, texts.plain("chart.alt", chances=chances)), texts.rich("chart.caption")
    )
    yield edition.source(stored=False)


def best_play(
    edition: Edition, found: Mapping[int, BestPlay], thumbs: Mapping[int, RuleOfThumb]
) -> Iterator[Block]:
    texts = edition.texts.under("report.best")
    yield Heading(texts.plain("title"))
    if not found:
        yield from _not_computed(edition, GULL, "solve")
        return
    values = tuple(
        (
            rich(str(players)),
            rich(norsk.number(best.value, 2)),
            edition.texts.rich(f"report.method.{best.method}"),
        )
        for players, best in found.items()
    )
    costs = tuple(
        (rich(str(players)), texts.rich("loss", cost=thumb.cost), rich(norsk.number(thumb.rounds)))
        for players, thumb in thumbs.items()
    )
    yield edition.paragraph("report.best.intro")
    yield Table("", _header(texts, "players", "gold", "method"), values)
    if costs:
        yield edition.paragraph("report.best.thumb")
        yield Table("", _header(texts, "players", "cost", "rounds"), costs)
    yield edition.source(stored=True)


def _header(texts: Texts, *keys: str) -> tuple[Rich, ...]:
    return tuple(map(texts.rich, keys))


def _not_computed(edition: Edition, game: str, command: str) -> Iterator[Block]:
    rules = (f"--rule {q}={reading}" for q, reading in edition.games[game].house_rules().items())
    yield edition.paragraph("report.not-computed")
    yield Listing(" ".join(("verify", game, command, *rules)))
