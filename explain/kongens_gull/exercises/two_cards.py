"""The next two cards in Kongens gull: complements, and a tree diagram to multiply along."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import prod
from typing import ClassVar, NamedTuple

from explain.chance import Chance
from explain.division.methods.method import sentence
from explain.document.blocks import Drawing, Picture, Rich
from explain.draw import svg
from explain.exercises import mistakes, own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.support import Diagram, support_picture
from explain.exercises.wording import Options, Quiz, Wording
from explain.kongens_gull import rule_sentences
from explain.kongens_gull.exercises import parts, risk
from explain.kongens_gull.exercises.tree_diagram import Branch, tree_diagram
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import SUITS, Rank, format_card
from verify.errors import BadInput, one_of
from verify.kongens_gull import rules
from verify.kongens_gull.rules import GOLD, GUARDS, Phase, Readings, Table
from verify.results import Json

_ASKS_BY_LEVEL = (("safe",), ("two-gold", "some-guard"), ("survives", "caught"))
_ASKS = tuple(asks for level in _ASKS_BY_LEVEL for asks in level)
_COMPLEMENTS = ("safe", "some-guard", "caught")
"""These are found as 1 minus the paths in the tree."""
_IN_NORWEGIAN = dict(zip(("trygt", "gull", "vakt", "fri", "tatt"), _ASKS, strict=True))
_GOLD_CARDS = ((1, 4), (2, 7), (5, 9), (1, 11))
"""The fewest and the most on the table, by difficulty."""
_MOST_OWN_CARDS = 30


class _Counts(NamedTuple):
    """What is in the deck, as a pupil counts it from the cards on the table."""

    left: int
    gold: int
    dangers: int
    new_guards: int


class TwoCards(Kind):
    id = "two-cards"
    games = ("kongens-gull",)
    years = range(8, 11)
    aims = ("KM13315",)
    summary = "uses a complement, and from level 2 a tree diagram for the next two cards"
    texts = "kongens_gull/exercises/two_cards"
    place = 200
    has_diagram = True
    form_fields: ClassVar = {"cards": "7 J 5", "asks": "tatt"}

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        level = context.level
        guards = chance.between(*((1, 3), (0, 3), (1, 2))[level - 1])
        ranks = risk.some_cards(chance.between(*_GOLD_CARDS[difficulty]), guards, chance)
        cards = [format_card(rank) for rank in sorted(ranks)]
        return {"cards": cards, "asks": chance.pick(_ASKS_BY_LEVEL[level - 1])}

    def solve(self, given: Json, context: Context) -> Json:
        asks, readings = given["asks"], context.rules[Readings]
        table, total = risk.table_after(risk.ranks_in(given), readings), Fraction(0)
        for drawn, is_caught, share in _futures(table, 1 if asks == "safe" else 2, readings):
            is_all_gold = all(rank in GOLD for rank in drawn)
            happens = {"two-gold": is_all_gold, "some-guard": not is_all_gold, "caught": is_caught}
            total += share * happens.get(asks, not is_caught)
        return {"probability": str(total)}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        counted = _by_paths(given["asks"], _paths(given["asks"], _counts(risk.ranks_in(given))))
        self.require_same(given, answer, {"probability": str(counted)})

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = self.texts_in(language), context.rules[Readings]
        asks, ranks, right = given["asks"], risk.ranks_in(given), Fraction(answer["probability"])
        counts, shown = _counts(ranks), chance.shuffled(ranks)
        cards, alt = parts.card_row(shown, context.letters), texts.plain("alt.cards", ranks=shown)
        steps = _steps(asks, counts, len(ranks), texts)
        tree = _tree(asks, counts, texts)
        worked = Diagram(
            "tree-diagram",
            len(steps),
            # With one card, the first fork would hold the answer.
            int(asks != "safe"),
            f"{alt} {texts.plain('alt.unsolved')}",
            f"{alt} {texts.plain('alt.solved')}",
            partial(_under_cards, cards, tree),
        )
        picture = support_picture(worked, context)
        slips = mistakes.distinct(right, _slips(asks, counts, right))
        said = {slip: str(value) for slip, value in slips.items()}
        prompt = texts.rich(f"{'short' if context.needs_few_words else 'ask'}.{asks}")
        return Wording(
            prompt=prompt,
            picture=picture or Picture(cards, alt),
            blocks=(),
            blanks=(texts.plain("blank"),),
            work_lines=1 if picture else 3,
            rules=rule_sentences.deck(readings, language)
            + rule_sentences.guards(readings, language),
            answer=texts.rich("answer", fraction=str(right), chance=right),
            short_answer=str(right),
            steps=steps,
            mistakes=mistakes.for_teacher(texts, said),
            quiz=Quiz(prompt, Options(mistakes.options(texts, str(right), said))),
            quick=None,
            worked=worked,
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("cards", "asks"))
        ranks, asks = risk.own_cards(fields), own_situation.text(fields, "asks").casefold()
        if len(ranks) > _MOST_OWN_CARDS:
            raise BadInput.because(
                "own.amount",
                "'{field}' has {count} cards. Give {low} to {high}.",
                field="cards",
                count=len(ranks),
                low=1,
                high=_MOST_OWN_CARDS,
            )
        asks = one_of("question", _IN_NORWEGIAN.get(asks, asks), _ASKS)
        return {"cards": [format_card(rank) for rank in ranks], "asks": asks}


def _futures(
    table: Table, draws: int, readings: Readings
) -> Iterator[tuple[tuple[Rank, ...], bool, Fraction]]:
    """By the rules: each run of cards while all stay, whether it catches them, and its chance."""
    if not draws or table.phase is Phase.ENDED:
        yield (), table.phase is Phase.ENDED, Fraction(1)
        return
    for rank, copies in Counter(table.deck).items():
        for later, is_caught, share in _futures(
            rules.draw(table, rank, readings), draws - 1, readings
        ):
            yield (rank, *later), is_caught, share * Fraction(copies, len(table.deck))


def _counts(ranks: Sequence[Rank]) -> _Counts:
    guards = sum(rank in GUARDS for rank in ranks)
    gold = SUITS * len(GOLD) - (len(ranks) - guards)
    dangers, new_guards = (SUITS - 1) * guards, SUITS * (len(GUARDS) - guards)
    return _Counts(gold + dangers + new_guards, gold, dangers, new_guards)


_Paths = list[list[tuple[int, int]]]
"""The paths through the tree that count, with each branch as so many cards of so many."""


def _paths(asks: str, counts: _Counts) -> _Paths:
    left, gold, dangers, new_guards = counts
    if asks == "safe":
        return [[(dangers, left)]]
    if asks in _ASKS_BY_LEVEL[1]:
        return [[(gold, left), (gold - 1, left - 1)]]
    safe = left - 1 - dangers
    paths = [[(gold, left), (safe, left - 1)], [(new_guards, left), (safe - SUITS + 1, left - 1)]]
    return paths if new_guards else paths[:1]


def _along(paths: _Paths) -> Fraction:
    return Fraction(sum(prod(Fraction(*branch) for branch in path) for path in paths))


def _by_paths(asks: str, paths: _Paths) -> Fraction:
    return 1 - _along(paths) if asks in _COMPLEMENTS else _along(paths)


def _tree(asks: str, counts: _Counts, texts: Texts) -> tuple[Branch, ...]:
    left, paths = counts.left, _paths(asks, counts)

    def branch(name: str, some: int, of: int, *later: Branch) -> Branch:
        return Branch(texts.plain(f"branch.{name}"), some, of, later)

    def either(name: str, some: int, other: str, of: int) -> tuple[Branch, Branch]:
        return branch(name, some, of), branch(other, of - some, of)

    if asks == "safe":
        return either("caught", counts.dangers, "safe", left)
    if asks in _ASKS_BY_LEVEL[1]:
        # A guard as the first card settles the question, so that branch ends there.
        second = either("gold", counts.gold - 1, "guard", left - 1)
        return branch("gold", counts.gold, left, *second), branch("guard", left - counts.gold, left)
    onward = (
        branch(name, *first, *either("safe", second[0], "caught", left - 1))
        for name, (first, second) in zip(("gold", "new-guard"), paths, strict=False)
    )
    return (*onward, branch("caught", counts.dangers, left))


def _under_cards(cards: Drawing, tree: tuple[Branch, ...], shown: int) -> Drawing:
    return svg.stack(svg.scaled(cards, 0.7), tree_diagram(tree, shown), align="left")


def _steps(asks: str, counts: _Counts, drawn: int, texts: Texts) -> tuple[Rich, ...]:
    """The first fills in the tree's first branches, and the second the rest."""
    paths, values = _paths(asks, counts), counts._asdict() | {"drawn": drawn}
    terms = " + ".join(" · ".join(f"{some}/{of}" for some, of in path) for path in paths)
    values |= {"terms": terms, "along": str(_along(paths)), "right": str(_by_paths(asks, paths))}
    keys = {
        "safe": ("count-dangers", "one-minus"),
        "two-gold": ("count-gold", "one-less", "both-gold"),
        "some-guard": ("count-gold", "one-less", "both-gold", "opposite"),
        "survives": ("count-all", "more-dangers", "both-safe"),
        "caught": ("count-all", "more-dangers", "both-safe", "opposite"),
    }
    return tuple(sentence(texts, f"step.{key}", **values) for key in keys[asks])


def _slips(asks: str, counts: _Counts, right: Fraction) -> Iterator[tuple[str, Fraction]]:
    left, gold, dangers, _ = counts
    paths, deck = _paths(asks, counts), SUITS * (len(GOLD) + len(GUARDS))
    yield "wrong-complement", 1 - right
    if asks == "safe":
        yield "whole-deck", 1 - Fraction(dangers, deck)
        yield "all-faces", Fraction(gold, left)
        return
    first = (gold if asks in _ASKS_BY_LEVEL[1] else left - dangers, left)
    if asks in _ASKS_BY_LEVEL[2]:
        yield "forgets-new-guard", _by_paths(asks, [[first, (first[0] - 1, left - 1)]])
        yield "one-path", _by_paths(asks, paths[:1])
    yield "puts-back", _by_paths(asks, [[first, first]])
    yield "one-card", _by_paths(asks, [[first]])
