"""The front page, setting up, and a turn step by step."""

from explain.booklet import common
from explain.delkonge.booklet import cases, seeded
from explain.delkonge.booklet.edition import Edition, divisions, joined, played_division
from explain.delkonge.scenes import verdicts
from explain.document.blocks import (
    Block,
    Callout,
    Fact,
    Glance,
    Heading,
    Items,
    Panel,
    Panels,
    Paragraph,
    Picture,
    Rich,
    Section,
)
from explain.draw import artwork
from explain.language import norsk
from verify.delkonge.rules import OWN_CARDS


def front(edition: Edition) -> tuple[Block, ...]:
    scenes, setup = edition.scenes, edition.setup
    turn = cases.model_turn(setup, edition.readings)
    stuck = cases.stuck_turn(setup, edition.readings)
    facts = tuple(
        Fact(artwork.icon(name), edition.plain(f"front.glance.{name}"))
        for name in ("players", "cards", "maths")
    )

    def step(key: str, picture: Picture, text: Rich = (), sums: tuple[str, ...] = ()) -> Panel:
        text = text or edition.say(f"front.{key}.text", **_amounts(edition))
        return Panel(picture, text, edition.plain(f"front.{key}.title"), sums)

    preparing = (
        step("own", scenes.own_cards(1)),
        step("deal", scenes.dealing(setup.hand_size)),
        step("start", scenes.laid(seeded.whole_game(setup, edition.readings)[0])),
    )
    playing = (
        step(
            "lay",
            scenes.before(turn, verdicts(turn), yours=True),
            edition.rules("fit", "equal", "ace", "joker"),
            divisions(turn, (*turn.fitting, turn.misfits[0])),
        ),
        step(
            "throw",
            scenes.before(stuck, verdicts(stuck), yours=True),
            edition.rules("throw", "thrown-card"),
        ),
    )
    return (
        Glance(facts),
        Paragraph(edition.say("front.goal"), "lead"),
        Heading(edition.plain("front.prepare")),
        Panels(preparing, columns=3, numbered=True),
        Heading(edition.plain("front.your-turn")),
        Panels(playing, columns=2),
        Items(
            (
                edition.rules("faces"),
                edition.rules("hold-back"),
                edition.rules("king", "after-king", "winner"),
            )
        ),
        *common.house_rules(edition.language, edition.readings),
    )


def setting_up(edition: Edition) -> Section:
    scenes, setup, amounts = edition.scenes, edition.setup, _amounts(edition)
    first = seeded.whole_game(setup, edition.readings)[0]

    def step(key: str, picture: Picture, *sums: str) -> Panel:
        text = edition.say(f"setup.{key}.text", **amounts)
        return Panel(picture, text, edition.plain(f"setup.{key}.title"), sums)

    steps = (
        step("suits", scenes.suits_chosen(setup.players)),
        step("deal", scenes.dealing(setup.hand_size)),
        step(
            "hand",
            scenes.hand(first.hand, None),
            norsk.addition(len(OWN_CARDS), setup.hand_size),
        ),
        step("values", scenes.own_cards(1)),
    )
    blocks = (Paragraph(edition.say("setup.need")), Panels(steps, columns=2, numbered=True))
    return Section("gjor-klart", edition.plain("setup.title"), blocks, "new")


def a_turn(edition: Edition) -> Section:
    scenes = edition.scenes
    turn = cases.model_turn(edition.setup, edition.readings)
    stuck = cases.stuck_turn(edition.setup, edition.readings)
    marks = verdicts(turn)

    def step(key: str, picture: Picture, sums: tuple[str, ...] = (), rules: Rich = ()) -> Panel:
        shown = stuck if key in ("stuck", "throw") else turn
        text = edition.say(f"turn.{key}.text", **edition.facts(shown), fitting=shown.fitting)
        return Panel(picture, joined(text, rules), edition.plain(f"turn.{key}.title"), sums)

    def showing(wanted: str) -> Picture:
        return scenes.before(turn, {c: m for c, m in marks.items() if m == wanted}, yours=True)

    laying = (
        step("look", scenes.before(turn, yours=True)),
        step("divide", showing("yes"), divisions(turn, turn.fitting), edition.rules("faces")),
        step("misfits", showing("no"), divisions(turn, turn.misfits)),
        step("lay", scenes.laid(turn), played_division(turn)),
    )
    throwing = (
        step(
            "stuck",
            scenes.before(stuck, verdicts(stuck), yours=True),
            divisions(stuck, stuck.misfits),
            edition.rules("throw"),
        ),
        step("throw", scenes.laid(stuck), (), edition.rules("thrown-card")),
    )
    words = Callout(edition.plain("turn.words.title"), (Paragraph(edition.say("turn.words.text")),))
    blocks = (
        Panels(laying, columns=2, numbered=True),
        Heading(edition.plain("turn.no-fit")),
        Panels(throwing, columns=2),
        Paragraph(edition.rules("hold-back", "king", "after-king")),
        words,
    )
    return Section("en-tur", edition.plain("turn.title"), blocks)


def _amounts(edition: Edition) -> dict[str, int]:
    setup = edition.setup
    return {
        "numbers": len(setup.deck) - setup.jokers,
        "dealt": setup.hand_size,
        "held": setup.hand_size + len(OWN_CARDS),
        "left": len(setup.deck) - setup.players * setup.hand_size,
    }
