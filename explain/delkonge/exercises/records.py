"""Stretches of Delkonge in which one card breaks the rules, for `find-the-error`."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from explain.chance import Chance
from explain.delkonge import rule_sentences
from explain.delkonge.exercises.parts import in_times_table
from explain.document.blocks import Items, Picture, Rich
from explain.draw import cards, svg
from explain.exercises.kind import Context, Difficulty
from explain.exercises.records import Record, RecordWording, two_names
from explain.language.texts import Texts
from verify.cards import ACE, FACES, JACK, KING, NUMBERS, QUEEN, SUITS, format_card, parse_card
from verify.delkonge import rules
from verify.delkonge.notation import format_move, format_position, parse_move, parse_position
from verify.delkonge.rules import Move, Position, Readings
from verify.results import Json

_MOVES_SHOWN = 5


def _reason(value: int, top: int, context: Context, texts: Texts) -> Rich:
    if value == top:
        return texts.rich("equal", fits=rules.fits(value, top, context.rules[Readings]))
    return texts.rich("divides", high=max(value, top), low=min(value, top))


def _suspicion(value: int, top: int) -> str:
    """The misconception that would make this legal card look wrong."""
    return "same" if value == top else "smaller" if value < top else "larger"


class CardRow(Record):
    """Number cards in the order that they were laid. The hands do not matter."""

    id = "row"
    game = "delkonge"
    texts = "delkonge/exercises/records"

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        length = 4 if context.level == 1 else 6
        place, row = chance.below(length), [chance.pick(NUMBERS)]
        for index in range(length):
            top = row[-1]
            fitting = [c for c in NUMBERS if rules.fits(c, top, context.rules[Readings])]
            others = [c for c in NUMBERS if c not in fitting]
            if context.level > 1:  # A common factor makes the fault harder to see.
                others = [c for c in others if any(c % p == top % p == 0 for p in (2, 3))]
            if not (choices := others if index == place else fitting):
                return None
            row.append(chance.pick(choices))
        pairs = list(pairwise(row))
        if max(Counter(row).values()) > SUITS or len(set(pairs)) < length:
            return None
        if sum(top == card for top, card in pairs) > 1:
            return None
        return {"record": self.id, "cards": list(map(format_card, row))}

    def written(self, given: Json) -> list[object]:
        return [card for _, card in _pairs(given)]

    def allowed(self, given: Json, context: Context) -> list[set[object]]:
        readings = context.rules[Readings]
        return [{c for c in NUMBERS if rules.fits(c, top, readings)} for top, _ in _pairs(given)]

    def enumerated(self, given: Json, context: Context) -> list[set[object]]:
        readings = context.rules[Readings]
        return [{c for c in NUMBERS if in_times_table(c, t, readings)} for t, _ in _pairs(given)]

    def word(
        self, given: Json, fault: int, context: Context, texts: Texts, chance: Chance
    ) -> RecordWording:
        pairs = _pairs(given)
        row = [pairs[0][0], *(card for _, card in pairs)]
        suits = {rank: chance.shuffled(cards.Suit) for rank in sorted(set(row))}
        drawn = (
            svg.captioned(
                svg.scaled(cards.card(rank, suits[rank].pop(), letters=context.letters), 0.8),
                texts.plain("under", step=step),
            )
            for step, rank in enumerate(row)
        )
        steps = (
            texts.rich(
                "row-step",
                card=card,
                top=top,
                why=_reason(card, top, context, texts),
                faulty=step == fault,
            )
            for step, (top, card) in enumerate(pairs, 1)
        )
        top, card = pairs[fault - 1]
        common = any(card % prime == top % prime == 0 for prime in (2, 3))
        suspects: dict[str, int] = {}
        for step, (under, laid) in enumerate(pairs, 1):
            if step != fault:
                suspects.setdefault(_suspicion(laid, under), step)
        # A pair of equal cards turns on a rule that a short question has no room for.
        brief = {
            step: texts.plain("brief", card=laid, top=under)
            for step, (under, laid) in enumerate(pairs, 1)
            if laid != under
        }
        return RecordWording(
            intro=texts.rich("row", names=two_names(texts.language, chance)),
            picture=Picture(svg.row(*drawn, gap=6), texts.plain("row-alt", row=row)),
            blocks=(),
            rules=rule_sentences.fitting(context.rules[Readings], texts.language),
            steps=tuple(steps),
            correction=texts.rich("misfit", card=card, top=top),
            overlooked="equal" if card == top else "common-factor" if common else "misfit",
            suspects={step: key for key, step in suspects.items()},
            brief=brief,
        )


def _pairs(given: Json) -> list[tuple[int, int]]:
    return list(pairwise(map(parse_card, given["cards"])))


class GameStretch(Record):
    """Open hands from the middle of a real game, so a throw can be the fault too."""

    id = "game"
    game = "delkonge"
    texts = "delkonge/exercises/records"

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        readings, size = context.rules[Readings], rules.FULL_HAND_SIZE
        deck = chance.shuffled(rules.Setup(2).deck)
        position = start = rules.dealt((deck[:size], deck[size : 2 * size]))
        opening, moves = chance.between(8, 12), []
        place, throwing = opening + chance.below(_MOVES_SHOWN), chance.below(3) > 0
        for index in range(opening + _MOVES_SHOWN):
            start = position if index == opening else start
            legal = rules.legal_moves(position, readings)
            choices = [move for move in legal if move.rank not in FACES] or list(legal)
            if index == place:
                held = (Move(r, v) for r in sorted(set(position.hand)) for v in rules.values_of(r))
                choices = [m for m in held if m not in legal and (m.rank in FACES) == throwing]
            if not (choices := [move for move in choices if move.rank != KING]):
                return None
            moves.append(chance.pick(choices))
            position = rules.play(position, moves[-1], readings)
        shown = list(map(format_move, moves[opening:]))
        return {"record": self.id, "position": format_position(start), "moves": shown}

    def written(self, given: Json) -> list[object]:
        return list(map(parse_move, given["moves"]))

    def allowed(self, given: Json, context: Context) -> list[set[object]]:
        readings = context.rules[Readings]
        return [set(rules.legal_moves(at, readings)) for at, _ in _turns(given, readings)]

    def enumerated(self, given: Json, context: Context) -> list[set[object]]:
        readings, start = context.rules[Readings], parse_position(given["position"])
        hands, top = [list(hand) for hand in start.hands], start.top or 1
        found: list[set[object]] = []
        for index, move in enumerate(map(parse_move, given["moves"])):
            hand = hands[index % len(hands)]
            held = {Move(r, v) for r in hand for v in ((10, 11) if r == JACK else (r,))}
            fitting = {one for one in held if in_times_table(one.value, top, readings)}
            highest = QUEEN if readings.faces == "playable" else NUMBERS[-1]
            binding = {"nothing": (ACE, *NUMBERS), "ace-and-joker": NUMBERS, "anything": ()}
            bound = any(one.rank in binding[readings.hold_back] for one in fitting)
            thrown = None if bound else min(rank for rank in hand if rank >= JACK)
            found.append(
                {m for m in held if m.rank == thrown or (m in fitting and m.rank <= highest)}
            )
            hand.remove(move.rank)
            top = move.value
        return found

    def word(
        self, given: Json, fault: int, context: Context, texts: Texts, chance: Chance
    ) -> RecordWording:
        readings, who = context.rules[Readings], two_names(texts.language, chance)
        lines, steps = [], []
        suspects: dict[str, int] = {}
        for step, (position, move) in enumerate(_turns(given, readings), 1):
            top, name = position.top or 1, who[position.turn - 1]
            lines.append(texts.rich("move", name=name, rank=move.rank, value=move.value))
            ground = _ground(position, move, readings)
            legal = sorted({one.rank for one in rules.legal_moves(position, readings)})
            values = {"name": name, "top": top, "legal": legal, "rank": move.rank}
            values["stuck"] = not rules.answers(position.hand, position.top, readings)
            values["why"] = _reason(move.value, top, context, texts)
            why = texts.rich(f"ground.{ground}", **values)
            steps.append(texts.rich("game-step", move=lines[-1], why=why, faulty=step == fault))
            if step == fault:
                correction, overlooked = texts.rich("instead", **values), ground
            else:
                key = "throw" if ground == "throw" else _suspicion(move.value, top)
                suspects.setdefault(key, step)
        start = parse_position(given["position"])
        return RecordWording(
            intro=texts.rich("game", names=who, top=start.top),
            picture=_hands(start, who, context, texts, chance),
            blocks=(Items(tuple(lines), numbered=True),),
            rules=rule_sentences.fitting(readings, texts.language)
            + rule_sentences.throwing(readings, texts.language),
            steps=tuple(steps),
            correction=correction,
            overlooked=overlooked,
            suspects={step: key for key, step in suspects.items()},
            brief={},
        )


def _turns(given: Json, readings: Readings) -> Iterator[tuple[Position, Move]]:
    position = parse_position(given["position"])
    for move in map(parse_move, given["moves"]):
        yield position, move
        position = rules.play(position, move, readings)


def _ground(position: Position, move: Move, readings: Readings) -> str:
    """The key of the text that says why the move is or is not legal."""
    legal = rules.legal_moves(position, readings)
    if move in legal:
        return "fits" if move in rules.answers(position.hand, position.top, readings) else "throw"
    if move.rank not in FACES:
        return "misfit"
    return "must-lay" if move.rank == rules.lowest_face(position.hand) else "not-lowest"


def _hands(
    position: Position, who: list[str], context: Context, texts: Texts, chance: Chance
) -> Picture:
    own = chance.sample(cards.Suit, len(position.hands))
    free = {rank: chance.shuffled(cards.Suit) for rank in NUMBERS}
    drawn = []
    for name, hand, suit in zip(who, position.hands, own, strict=True):
        held = [
            cards.card(rank, free[rank].pop() if rank in free else suit, letters=context.letters)
            for rank in hand
        ]
        drawn.append(svg.captioned(svg.scaled(cards.hand(held), 0.8), name))
    alt = texts.plain("hands-alt", hands=list(zip(who, position.hands, strict=True)))
    return Picture(svg.row(*drawn, gap=20), alt)
