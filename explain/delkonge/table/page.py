"""Delkonge's practice table, as one offline page."""

from explain.delkonge import artwork, rule_sentences
from explain.delkonge.table import lookups, phrases, puzzles, strength
from explain.delkonge.table.lookups import MOVES
from explain.delkonge.turns import is_named
from explain.document.blocks import Drawing
from explain.draw import cards, svg, theme, tokens
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.table.page import Table, render_table
from verify.cards import MOST_JOKERS, RANKS
from verify.delkonge import rules
from verify.delkonge.rules import Readings
from verify.engines.sampling.estimates import CONFIDENCE

_SCRIPTS = ("engine", "players", "matches", "words", "screen", "sitting", "main")
_OPPONENTS = range(1, rules.MOST_PLAYERS)
_NAMES = ("Jonas", "Ida", "Emil")


def render(readings: Readings, language: Language, seed: int) -> str:
    """The seed decides the puzzles and, with the game number that the pupil picks, the deals."""
    texts = Texts(language, "delkonge/table")
    table = Table(
        texts,
        _SCRIPTS,
        artwork.PALETTE,
        artwork.banner(),
        summary=(
            *rule_sentences.playing(readings, language),
            texts.rich(f"page.after-king.{readings.after_king}"),
            texts.rich(f"page.joker.{readings.joker}", binding=readings.hold_back == "nothing"),
        ),
        lookups={
            "rules": lookups.rule_tables(readings),
            "sensible": lookups.sensible_play(readings),
            "hiddenThrow": phrases.hidden_throw(readings),
            "puzzles": [puzzle.to_json() for puzzle in puzzles.ladder(readings, seed)],
        },
        phrases=phrases.phrases(readings, texts) | {f"name.{n}": x for n, x in enumerate(_NAMES)},
        pictures=_pictures(),
    )
    share = strength.sensible_against_random(readings, seed)
    strengths = texts.plain("page.strengths", games=strength.GAMES, share=share, level=CONFIDENCE)
    return render_table(
        table, readings, seed, opponents=_OPPONENTS, jokers=MOST_JOKERS, strengths=strengths
    )


def _pictures() -> dict[str, Drawing]:
    pictures = {
        "playable": svg.drawn(svg.use("yes"), cards.WIDTH, cards.HEIGHT),
        "back": cards.back(),
        "empty": cards.empty_place(),
        "prize": _prize(),
    }
    pictures |= {f"face-{place}": tokens.player(seat) for place, seat in enumerate(_OPPONENTS)}
    for number, suit in enumerate(cards.Suit):
        pictures |= {f"held-{rank}-{number}": cards.card(rank, suit) for rank in RANKS}
        for place, (rank, value) in enumerate(MOVES):
            shown = value if is_named(rank) else None
            pictures[f"played-{place}-{number}"] = cards.card(rank, suit, value=shown)
    return pictures


def _prize() -> Drawing:
    """A crown among stars, as large as a card."""
    spots = ((12, 22, 0.7), (37, 12, 1), (61, 22, 0.7), (20, 91, 0.55), (52, 91, 0.55))
    star = f'<g fill="{theme.GOLD}">{svg.use("star")}</g>'
    stars = "".join(svg.moved(star, x, y, scale=size) for x, y, size in spots)
    crown = svg.moved(svg.use("crown"), cards.WIDTH / 2, 94, scale=1.95)
    return svg.drawn(stars + crown, cards.WIDTH, cards.HEIGHT)
