"""Delkonge's practice table, as one offline page."""

from explain.delkonge import artwork, rule_sentences
from explain.delkonge.table import lookups, phrases, puzzles, strength
from explain.delkonge.table.lookups import MOVES
from explain.delkonge.turns import is_named
from explain.document.blocks import Drawing
from explain.draw import cards, svg, theme, tokens
from explain.language.norsk import Language
from explain.language.texts import Texts
from explain.render.html import render_page
from verify.cards import MOST_JOKERS, RANKS
from verify.delkonge import rules
from verify.delkonge.rules import Move, Readings
from verify.engines.sampling.estimates import CONFIDENCE, seed_for
from verify.results import Json

_SCRIPTS = ("engine", "players", "matches", "words", "screen", "main")
_OPPONENTS = range(1, rules.MOST_PLAYERS)
_NAMES = ("Jonas", "Ida", "Emil")
_SEED_RANGE = 1 << 32


def render(readings: Readings, language: Language, seed: int) -> str:
    """The seed decides the puzzles and, with the game number that the pupil picks, the deals."""
    texts = Texts(language, phrases.FILE)
    art, drawings = _art()
    banner = artwork.banner()
    return render_page(
        "delkonge/table/table.html",
        (banner, *drawings),
        language,
        artwork.PALETTE,
        scripts=["table/chance.js", *(f"delkonge/table/{name}.js" for name in _SCRIPTS)],
        text=texts.under("page").plain,
        banner=banner,
        house_rules=bool(readings.house_rules()),
        opponents=_OPPONENTS,
        jokers=MOST_JOKERS,
        strengths=texts.plain(
            "page.strengths",
            games=strength.GAMES,
            share=strength.sensible_against_random(readings, seed),
            level=CONFIDENCE,
        ),
        summary=(
            *rule_sentences.playing(readings, language),
            texts.rich(f"page.after-king.{readings.after_king}"),
            texts.rich(f"page.joker.{readings.joker}", binding=readings.hold_back == "nothing"),
        ),
        data={
            "seed": seed_for("delkonge table", seed) % _SEED_RANGE,
            "names": _NAMES,
            "rules": lookups.rule_tables(readings),
            "sensible": lookups.sensible_play(readings),
            "puzzles": [puzzle.to_json() for puzzle in puzzles.ladder(readings, seed)],
            "words": phrases.words(readings, language),
            "art": art,
        },
    )


def _art() -> tuple[Json, list[Drawing]]:
    """The markup of each picture that the script may show, and the drawings themselves."""
    drawings: list[Drawing] = []

    def shown(drawing: Drawing) -> Json:
        drawings.append(drawing)
        return {"box": f"0 0 {drawing.width:g} {drawing.height:g}", "body": drawing.body}

    def played(move: Move, suit: cards.Suit) -> Drawing:
        return cards.card(move.rank, suit, value=move.value if is_named(move.rank) else None)

    art = {
        "held": [{rank: shown(cards.card(rank, suit)) for rank in RANKS} for suit in cards.Suit],
        "played": [[shown(played(move, suit)) for move in MOVES] for suit in cards.Suit],
        "playable": shown(svg.drawn(svg.use("yes"), cards.WIDTH, cards.HEIGHT)),
        "back": shown(cards.back()),
        "empty": shown(cards.empty_place()),
        "faces": [shown(tokens.player(n)) for n in _OPPONENTS],
        "prize": shown(_prize()),
    }
    return art, drawings


def _prize() -> Drawing:
    """A crown among stars, as large as a card."""
    spots = ((12, 22, 0.7), (37, 12, 1), (61, 22, 0.7), (20, 91, 0.55), (52, 91, 0.55))
    star = f'<g fill="{theme.GOLD}">{svg.use("star")}</g>'
    stars = "".join(svg.moved(star, x, y, scale=size) for x, y, size in spots)
    crown = svg.moved(svg.use("crown"), cards.WIDTH / 2, 94, scale=1.95)
    return svg.drawn(stars + crown, cards.WIDTH, cards.HEIGHT)
