"""The first page, which is enough to start playing, and what to do before the first card."""

from explain.delkonge.booklet import cases, seeded
from explain.delkonge.booklet.edition import Edition
from explain.delkonge.booklet.narration import divisions
from explain.delkonge.scenes import verdicts
from explain.document.blocks import (
    Block,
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


def page(edition: Edition) -> tuple[Block, ...]:
    scenes, setup = edition.scenes, edition.setup
    turn = cases.model_turn(setup, edition.readings)
    stuck = cases.stuck_turn(setup, edition.readings)
    facts = tuple(
        Fact(artwork.icon(name), edition.plain(f"front.glance.{name}"))
        for name in ("players", "cards", "maths")
    )

    def step(key: str, picture: Picture, text: Rich = (), sums: tuple[str, ...] = ()) -> Panel:
        text = text or edition.rich(f"front.{key}.text", **_amounts(edition))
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
        Paragraph(edition.rich("front.goal"), "lead"),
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
        *edition.house_rules(),
    )


def setting_up(edition: Edition) -> Section:
    scenes, setup, amounts = edition.scenes, edition.setup, _amounts(edition)
    first = seeded.whole_game(setup, edition.readings)[0]

    def step(key: str, picture: Picture, *sums: str) -> Panel:
        text = edition.rich(f"setup.{key}.text", **amounts)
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
    blocks = (edition.paragraph("setup.need"), Panels(steps, columns=2, numbered=True))
    return Section("gjor-klart", edition.plain("setup.title"), blocks, "new")


def _amounts(edition: Edition) -> dict[str, int]:
    setup = edition.setup
    return {
        "numbers": len(setup.deck) - setup.jokers,
        "dealt": setup.hand_size,
        "held": setup.hand_size + len(OWN_CARDS),
        "left": len(setup.deck) - setup.players * setup.hand_size,
    }
