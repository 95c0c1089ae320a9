"""The practice table for Kongens gull: one page that works offline."""

from explain.document.blocks import Drawing, Rich
from explain.draw import cards, svg, tokens
from explain.kongens_gull import artwork, rule_sentences
from explain.kongens_gull.scenes import name, suited
from explain.kongens_gull.table.lookups import rule_tables
from explain.language.norsk import Language
from explain.language.texts import Grammar, Texts
from explain.table.page import Table, render_table
from verify.cards import RANKS, SUITS
from verify.kongens_gull import rules
from verify.kongens_gull.rules import FEWEST_PLAYERS, MOST_PLAYERS, Readings

_TEXTS = "kongens_gull/table"
_SCRIPTS = ("engine", "answers", "words", "sitting", "screen", "main")
_SEATS = range(1, MOST_PLAYERS + 1)
_STATES: tuple[tokens.ThiefState, ...] = ("inside", "out", "caught")


def render(readings: Readings, language: Language, seed: int) -> str:
    """The seed and the game number that the pupil picks decide how the cards are shuffled."""
    table = Table(
        Texts(language, _TEXTS),
        _SCRIPTS,
        artwork.PALETTE,
        artwork.banner(),
        summary=_summary(readings, language),
        lookups={"rules": rule_tables(readings)},
        phrases=_names(language),
        pictures=_pictures(),
    )
    return render_table(table, readings, seed, players=range(FEWEST_PLAYERS, MOST_PLAYERS + 1))


def _names(language: Language) -> dict[str, str]:
    grammar = Grammar(language)
    return (
        {f"name.{seat}": name(language, seat) for seat in _SEATS}
        | {f"card.one.{rank}": grammar.a(rank) for rank in RANKS}
        | {f"card.many.{rank}": grammar.plural(rank) for rank in RANKS}
    )


def _summary(readings: Readings, language: Language) -> list[Rich]:
    texts = Texts(language, f"{_TEXTS}.page")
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
        texts.rich(f"leftover.{readings.leftover}"),
        texts.rich("goal", rounds=rules.ROUNDS),
        texts.rich(
            "joker-rule",
            joker_rounds=rules.JOKER_ROUNDS,
            both=rules.jokers_taken(2, 1, readings) == 2,
            worths=[(round, rules.joker_worth(round)) for round in later_rounds],
        ),
    ]


def _pictures() -> dict[str, Drawing]:
    pictures = {
        "deck": cards.deck(),
        "sack": tokens.sack(),
        "heap": svg.drawn(svg.use("heap"), 80, 54),
        "stay": tokens.thumb(up=True),
        "leave": tokens.thumb(up=False),
    }
    pictures |= {
        f"gold-{amount}": tokens.gold(amount) for amount in range(tokens.MOST_COUNTABLE + 1)
    }
    pictures |= {
        f"{state}-{seat}": tokens.thief(seat, state) for state in _STATES for seat in _SEATS
    }
    for rank in RANKS:
        for copy, (_, suit) in enumerate(suited([rank] * SUITS)):
            pictures[f"card-{rank}-{copy}"] = cards.card(rank, suit)
    return pictures
