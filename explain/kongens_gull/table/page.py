"""The practice table for Kongens gull: one page that works offline."""

import jinja2
import jinja2.meta
from jinja2.utils import htmlsafe_json_dumps

from explain.document.blocks import Drawing, Rich
from explain.draw import cards, svg, tokens
from explain.kongens_gull import artwork, rule_sentences
from explain.kongens_gull.scenes import name, suited
from explain.kongens_gull.table.lookups import tables
from explain.language.norsk import Language
from explain.language.texts import Grammar, Texts, catalogue
from explain.render.html import render_page
from verify.cards import RANKS, SUITS
from verify.kongens_gull import rules
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings

_TEXTS = "kongens_gull/table"
_SCRIPTS = ("random", "engine", "answers", "words", "board", "screen")
_SEATS = range(1, MOST_PLAYERS + 1)
_STATES: tuple[tokens.ThiefState, ...] = ("inside", "out", "caught")


def render(readings: Readings, language: Language, seed: int) -> str:
    """The seed and the game number that the pupil picks decide how the cards are shuffled."""
    art = _art()
    banner = artwork.banner()
    data = {
        "seed": str(seed),
        "rules": tables(readings),
        "phrases": _phrases(language),
        "names": {seat: name(language, seat) for seat in _SEATS},
        "cardNames": {rank: Grammar(language).a(rank) for rank in RANKS},
        "cardPlurals": {rank: Grammar(language).plural(rank) for rank in RANKS},
        "art": {key: _markup(drawing) for key, drawing in art.items()},
    }
    return render_page(
        "kongens_gull/table/table.html",
        (banner, *art.values()),
        language,
        artwork.PALETTE,
        scripts=["table/chance.js", *(f"kongens_gull/table/{script}.js" for script in _SCRIPTS)],
        text=Texts(language, f"{_TEXTS}.page").plain,
        banner=_markup(banner),
        art=data["art"],
        players=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
        rules=_rules(readings, language),
        house_rules=bool(readings.house_rules()),
        data=htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False),
    )


def _phrases(language: Language) -> dict[str, str]:
    """What the script says, with `{name}` where it puts a value in."""
    prefix = f"{_TEXTS}.say"
    phrases = {}
    for path, source in catalogue(language, _TEXTS).items():
        if path.startswith(f"{prefix}."):
            key = path.removeprefix(f"{prefix}.")
            gaps = jinja2.meta.find_undeclared_variables(jinja2.Environment().parse(source))
            phrases[key] = Texts(language, prefix).plain(key, **{g: f"{{{g}}}" for g in gaps})
    return phrases


def _rules(readings: Readings, language: Language) -> list[Rich]:
    booklet = Texts(language, "kongens_gull/booklet")
    parts = (
        rule_sentences.sharing,
        rule_sentences.gold_cards,
        rule_sentences.carrying,
        rule_sentences.leaving,
        rule_sentences.leaving_after_guard,
        rule_sentences.guards,
    )
    later_rounds = range(min(rules.JOKER_ROUNDS), rules.ROUNDS + 1)
    return [
        *(sentence for part in parts for sentence in part(readings, language)),
        booklet.rich(f"readings.leftover.{readings.leftover}"),
        Texts(language, _TEXTS).rich("page.goal", rounds=rules.ROUNDS),
        booklet.rich(
            "front.jokers",
            joker_rounds=rules.JOKER_ROUNDS,
            both=rules.jokers_taken(2, 1, readings) == 2,
            worths=[(round, rules.joker_worth(round)) for round in later_rounds],
        ),
    ]


def _art() -> dict[str, Drawing]:
    art = {
        "deck": cards.deck(),
        "chest": tokens.chest(),
        "heap": svg.drawn(svg.use("heap"), 80, 54),
        "stay": tokens.thumb(up=True),
        "leave": tokens.thumb(up=False),
    }
    art |= {f"gold-{amount}": tokens.gold(amount) for amount in range(tokens.MOST_COUNTABLE + 1)}
    art |= {f"{state}-{seat}": tokens.thief(seat, state) for state in _STATES for seat in _SEATS}
    for rank in RANKS:
        for copy, (_, suit) in enumerate(suited([rank] * SUITS)):
            art[f"card-{rank}-{copy}"] = cards.card(rank, suit)
    return art


def _markup(drawing: Drawing) -> str:
    """Hidden from screen readers: the page puts words beside every drawing."""
    width, height = svg.short(drawing.width), svg.short(drawing.height)
    return (
        f'<svg aria-hidden="true" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">{drawing.body}</svg>'
    )
