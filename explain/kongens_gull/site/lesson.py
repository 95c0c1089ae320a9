"""The examples in the lesson plan for Kongens gull, worked out from the rules."""

from explain.game import Lesson
from explain.kongens_gull import scenes
from explain.language.norsk import Language
from verify.kongens_gull import rules
from verify.kongens_gull.rules import Readings

_AIMS = ("KM13255", "KM13257", "KM13270", "KM13315")


def plan(readings: Readings, language: Language) -> Lesson:
    """The chance is that of the second card, when the first was a guard."""
    setup = rules.Setup(players=4)
    gold = next(gold for gold in reversed(rules.GOLD) if gold % setup.players == 1)
    guarded = rules.draw(rules.start(setup), rules.GUARDS[0], readings)
    facts = {
        "gold": gold,
        "little": setup.players - 1,
        "thieves": setup.players,
        "deck": len(setup.deck),
        "left": len(guarded.deck),
        "dangerous": sum(rules.catches(guarded, rank) for rank in guarded.deck),
    }
    shares = rules.share_gold(gold, 0, setup.players, readings)
    return Lesson(_AIMS, facts, scenes.sharing(language, gold, setup.players, shares))
