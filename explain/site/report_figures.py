"""The report's counts and samples."""

from collections.abc import Iterator

from explain import charts, norsk
from explain.document import Block, Figure, Heading, Picture, Rich, Table, rich
from explain.site.edition import DELKONGE, GULL, Edition
from explain.site.report_compare import interval
from explain.texts import Texts
from explain.theme import PALETTES
from verify.delkonge import census as delkonge_census
from verify.delkonge import census_sample
from verify.delkonge import rules as delkonge
from verify.kongens_gull import figures
from verify.kongens_gull import odds as gull_odds
from verify.kongens_gull import rules as gull
from verify.stored import SEED

_CHARTED_CARDS = range(2, 21, 2)


def _header(texts: Texts, *keys: str) -> tuple[Rich, ...]:
    return tuple(map(texts.rich, keys))


def census(edition: Edition) -> Iterator[Block]:
    if (found := delkonge_census.figure(edition.delkonge).load()) is None:
        return
    texts = edition.texts.under("report.census")
    bars = [
        (opening.move, opening.share, norsk.percent(opening.share)) for opening in found.openings
    ]
    chart = charts.bars(bars, texts.plain("x"), texts.plain("y"), PALETTES[DELKONGE].accent)
    yield Heading(texts.plain("title"))
    yield edition.paragraph("report.census.text", census=found)
    yield Figure(Picture(chart, texts.plain("alt", bars=bars)), texts.rich("caption"))
    yield edition.small_print("report.stored")


def samples(edition: Edition) -> Iterator[Block]:
    texts = edition.texts.under("report.samples")
    tables = []
    for players in range(delkonge.FEWEST_PLAYERS + 1, delkonge.MOST_PLAYERS + 1):
        if found := census_sample.figure(delkonge.Setup(players), edition.delkonge).load():
            rows = tuple(
                (rich(str(seat)), *(rich(interval(edition, share.rate)) for share in shares))
                for seat, shares in enumerate(zip(found.forced, found.sensible, strict=True), 1)
            )
            caption = texts.plain("caption", players=players, deals=found.deals)
            tables.append(Table(caption, _header(texts, "seat", "forced", "sensible"), rows))
    if tables:
        yield Heading(texts.plain("title"))
        yield edition.paragraph("report.samples.intro")
        yield from tables
        yield edition.small_print("report.stored")


def odds(edition: Edition, setup: gull.Setup) -> Iterator[Block]:
    texts, found = Texts(edition.language, "kongens_gull.risk"), gull_odds.odds(setup)
    chances = [(card, found.caught_by(card)) for card in _CHARTED_CARDS]
    chart = charts.bars(
        [(str(card), float(chance), norsk.percent(chance)) for card, chance in chances],
        texts.plain("chart.x"),
        texts.plain("chart.y"),
        PALETTES[GULL].accent,
    )
    first, last = min(found.bust_card), max(found.bust_card)
    risk = texts.rich("intro", first=first, last=last, median=found.median)
    yield Heading(edition.texts.plain("report.odds.title"))
    yield edition.paragraph("report.odds.text", risk=risk)
    yield Figure(
        Picture(chart, texts.plain("chart.alt", chances=chances)), texts.rich("chart.caption")
    )
    yield edition.small_print("report.fresh")


def best_play(edition: Edition) -> Iterator[Block]:
    texts = edition.texts.under("report.best")
    values, costs = [], []
    for players in range(gull.FEWEST_PLAYERS, gull.MOST_PLAYERS + 1):
        setup, seats = gull.Setup(players), rich(str(players))
        if best := figures.best_play(setup, edition.gull, SEED).load():
            method = edition.texts.rich(f"report.method.{best.method}")
            values.append((seats, rich(norsk.number(best.value, 2)), method))
        if thumb := figures.rule_of_thumb(setup, edition.gull, SEED).load():
            cost = texts.rich("loss", cost=thumb.cost)
            costs.append((seats, cost, rich(norsk.number(thumb.rounds))))
    if values or costs:
        yield Heading(texts.plain("title"))
    if values:
        yield edition.paragraph("report.best.intro")
        yield Table("", _header(texts, "players", "gold", "method"), tuple(values))
    if costs:
        yield edition.paragraph("report.best.thumb")
        yield Table("", _header(texts, "players", "cost", "rounds"), tuple(costs))
    if values or costs:
        yield edition.small_print("report.stored")
