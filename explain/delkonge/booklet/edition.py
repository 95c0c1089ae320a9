"""One edition of the booklet: who plays, by which rules, and how rules and turns are worded."""

from dataclasses import dataclass

from explain.delkonge.scenes import Scenes, verdicts
from explain.delkonge.turns import Turn, is_named
from explain.document.blocks import Panel, Rich, Span, as_plain
from explain.language import norsk
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import KING, NUMBERS
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.rules import OWN_CARDS, Readings, Setup


@dataclass(frozen=True)
class Edition:
    setup: Setup
    readings: Readings
    language: Language

    @property
    def scenes(self) -> Scenes:
        return Scenes(self.language)

    def say(self, key: str, /, **values: object) -> Rich:
        """Every text knows the number of players, and whether there are jokers."""
        known = {"players": self.setup.players, "jokers": self.setup.jokers}
        return Texts(self.language, "delkonge/booklet").rich(key, **known | values)

    def plain(self, key: str, /, **values: object) -> str:
        return as_plain(self.say(key, **values))

    def rules(self, *ids: str) -> Rich:
        """Rules as running text. A question's id gives the reading in force."""
        in_force = self.readings.to_json()
        return joined(
            *(
                self.say(f"rule.{id}.{in_force[id]}" if id in in_force else f"rule.{id}")
                for id in ids
                if self.can_arise(id)
            )
        )

    def can_arise(self, id: str) -> bool:
        if id == "after-king":
            return self.setup.players > 2
        return id != "joker" or self.setup.jokers > 0

    def facts(self, turn: Turn) -> dict[str, object]:
        """What a text may say about a turn."""
        rank = turn.move.rank
        return {
            "name": self.scenes.name(turn.seat),
            "next": self.scenes.name(turn.after.turn),
            "top": turn.before.top,
            "rank": rank,
            "value": turn.move.value,
            "own": rank in OWN_CARDS,
            "named": is_named(rank),
            "misfits": turn.misfits,
        }

    def tell(self, turn: Turn) -> Rich:
        facts = self.facts(turn)
        parts = [] if turn.thrown else [self.say("move.lays", **facts)]
        parts.append(self.say(f"move.{turn.ground.name.lower()}", **facts))
        if turn.thrown and facts["named"]:
            parts.append(self.say("move.names", **facts))
        if turn.move.rank == KING:
            ending = "out" if rules.winner(turn.after) is None else "wins"
            parts.append(self.say(f"move.{ending}", **facts))
        return joined(*parts)

    def worked(self, turn: Turn) -> Panel:
        """A turn with every card 2–10 of the hand tried."""
        played = () if turn.move.rank in NUMBERS else played_division(turn)
        arithmetic = (*divisions(turn, turn.numbers), *played)
        return Panel(self.scenes.before(turn, verdicts(turn)), self.tell(turn), "", arithmetic)


def joined(*texts: Rich) -> Rich:
    return tuple(span for text in texts if text for span in (Span(" "), *text))[1:]


def divisions(turn: Turn, values: tuple[int, ...]) -> tuple[str, ...]:
    """Leaves out an equal value that a house rule refuses, since its division comes out even."""
    top = turn.before.top
    return tuple(
        norsk.division(*turn.pair(value))
        for value in values
        if top is not None and (value != top or rules.fits(value, top, turn.readings))
    )


def played_division(turn: Turn) -> tuple[str, ...]:
    return () if turn.thrown else divisions(turn, (turn.move.value,))


def replay_of(line: tuple[Turn, ...]) -> dict[str, str]:
    written = Line(line[0].before, tuple(turn.move for turn in line)).to_json()
    return {"position": written["position"], "moves": " ".join(written["moves"])}
