"""The next card in Kongens gull: how dangerous it is, and whether it is worth waiting for."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from explain.chance import Chance
from explain.document.blocks import Picture
from explain.draw import svg, tokens
from explain.exercises import mistakes, own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Options, Quick, Quiz, Wording, any_prompt
from explain.kongens_gull import rule_sentences
from explain.kongens_gull.exercises import parts
from explain.language import norsk
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import JOKER, SUITS, Rank, card_name, format_card, parse_card
from verify.errors import BadInput
from verify.kongens_gull import rules
from verify.kongens_gull.notation import Out, Word
from verify.kongens_gull.replay import replay
from verify.kongens_gull.rules import GOLD, GUARDS, Readings, Setup, Table
from verify.results import Json

_SETUP = Setup()
_DECK, _ALL_GOLD = len(_SETUP.deck), sum(_SETUP.gold)
_FRACTIONS_FROM_YEAR = 8
"""Younger pupils answer «6 av 48», and need not shorten or find a percentage."""
_MOST_CARDS_TO_WEIGH = 15

# The fewest and the most gold cards on the table, by difficulty.
_FEW_CARDS = ((1, 3), (2, 4), (4, 6), (1, 7))
_MORE_CARDS = ((2, 5), (4, 8), (7, 11), (1, 11))
# By level as well, so that what the thief holds lies on both sides of where leaving pays.
_CARDS_TO_WEIGH = {
    1: ((3, 6), (7, 10), (10, 12), (3, 12)),
    2: ((3, 6), (5, 8), (6, 9), (3, 9)),
    3: ((3, 5), (4, 6), (5, 7), (3, 8)),
}


class BustChance(Kind):
    id = "bust-chance"
    games = ("kongens-gull",)
    years = range(5, 10)
    aims = ("KM13270", "KM13315")
    summary = "finds the chance of being caught by the next card"
    texts = "kongens_gull/exercises/risk"
    place = 100
    form_fields: ClassVar = {"cards": "7 J 5 Q"}

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        sizes = _MORE_CARDS if context.year >= _FRACTIONS_FROM_YEAR else _FEW_CARDS
        harmless = context.level == 1 and difficulty is Difficulty.MIDDLE and chance.below(5) == 0
        ranks = some_cards(
            chance.between(*sizes[difficulty]), 0 if harmless else context.level, chance
        )
        return {"cards": [format_card(rank) for rank in sorted(ranks)]}

    def solve(self, given: Json, context: Context) -> Json:
        table = table_after(ranks_in(given), context.rules[Readings])
        return {"probability": str(rules.bust_chance(table))}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        facts = _counts(ranks_in(given))
        counted = {"probability": str(Fraction(facts["dangers"], facts["left"]))}
        self.require_same(given, answer, counted)

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, ranks, readings = self.texts_in(language), ranks_in(given), context.rules[Readings]
        young = context.year < _FRACTIONS_FROM_YEAR
        way, right = texts.under("young" if young else "old"), Fraction(answer["probability"])
        if ranks == sorted(ranks):
            ranks = chance.shuffled(ranks)
        values: Json = _counts(ranks) | {"chance": right, "fraction": str(right)}
        dangers, left, showing = values["dangers"], values["left"], len(values["guards"])
        ratios = {
            "whole-deck": (dangers, _DECK),
            "all-faces": (SUITS * len(GUARDS) - showing, left),
            "four-each": (SUITS * showing, left),
            "guards-seen": (showing, len(ranks)),
        }

        def written(some: int, of: int) -> str:
            return way.plain("option", some=some, of=of, fraction=str(Fraction(some, of)))

        slips = mistakes.distinct(
            right, ((slip, Fraction(*ratio)) for slip, ratio in ratios.items())
        )
        said = {slip: written(*ratios[slip]) for slip in slips}
        choices = mistakes.options(texts, written(dangers, left), said)
        steps = [texts.rich(f"step.{step}", **values) for step in ("left", "dangers")]
        return Wording(
            prompt=any_prompt(way, chance, context.needs_few_words),
            picture=Picture(parts.card_row(ranks, context.letters), texts.plain("alt", **values)),
            blocks=(),
            blanks=tuple(way.plain("blanks").split(", ")),
            work_lines=1 if young else 2,
            rules=(
                *rule_sentences.deck(readings, language),
                *rule_sentences.guards(readings, language),
                texts.rich("rule"),
            ),
            answer=way.rich("answer", **values),
            short_answer=written(dangers, left),
            steps=(*steps, way.rich("step", **values)),
            mistakes=mistakes.for_teacher(texts, said),
            quiz=Quiz(texts.rich("quiz"), Options(choices)),
            quick=Quick(texts.plain("quick", **values), choices),
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("cards",))
        return {"cards": [format_card(rank) for rank in own_cards(fields)]}


class StayOrGo(Kind):
    """The pupil is the last one inside, with no remainder on the table."""

    id = "stay-or-go"
    games = ("kongens-gull",)
    years = range(9, 11)
    aims = ("KM13315",)
    summary = "compares leaving now with the expected result of exactly one more card"
    texts = "kongens_gull/exercises/risk"
    place = 110

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        golds = chance.between(*_CARDS_TO_WEIGH[context.level][difficulty])
        ranks = chance.shuffled(some_cards(golds, context.level, chance))
        together = chance.between(1, 2)
        history: list[Word] = [*ranks[:together], Out((2, 3)), *ranks[together:]]
        table = replay(history, _SETUP, context.rules[Readings]).table
        facts = _counts(ranks)
        too_close = abs(facts["gold"] - facts["dangers"] * table.held) * 10 < facts["left"]
        if table.remainder or not table.held or too_close:
            return None
        return {"cards": [format_card(rank) for rank in ranks], "held": table.held}

    def solve(self, given: Json, context: Context) -> Json:
        readings = context.rules[Readings]
        table = table_after(ranks_in(given), readings)._replace(
            inside=(1,), held=given["held"], remainder=0
        )
        results = {rank: rules.draw(table, rank, readings).held for rank in set(table.deck)}
        expected = Fraction(sum(results[rank] for rank in table.deck), len(table.deck))
        answer: Json = {"expected": str(expected), "best": _best(expected - table.held)}
        if len(table.guards) == len(GUARDS):
            risk = rules.bust_chance(table)
            gain = expected - (1 - risk) * table.held
            answer["leave_from"] = gain // risk + 1
        return answer

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        facts, held = _counts(ranks_in(given)), given["held"]
        gold, dangers = facts["gold"], facts["dangers"]
        gain = Fraction(gold - dangers * held, facts["left"])
        counted: Json = {"expected": str(held + gain), "best": _best(gain)}
        if len(facts["guards"]) == len(GUARDS):
            counted["leave_from"] = next(n for n in range(_ALL_GOLD) if dangers * n > gold)
        self.require_same(given, answer, counted)

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, ranks, readings = self.texts_in(language), ranks_in(given), context.rules[Readings]
        held, expected, facts = given["held"], Fraction(answer["expected"]), _counts(ranks)
        left, gold, limit = facts["left"], facts["gold"], answer.get("leave_from")
        safe = left - facts["dangers"]
        values = facts | {
            "held": held,
            "expected": expected,
            "best": answer["best"],
            "limit": limit,
        }
        values |= {"safe": safe, "exact": (expected * 100).denominator == 1}
        values["told"] = texts.rich("told" if len(facts["guards"]) <= 1 else "untold", **values)

        def written(result: Fraction) -> str:
            return texts.plain("option", result=result, best=_best(result - held))

        results = {
            "ignores-stake": held + Fraction(gold, left),
            "ignores-gain": Fraction(safe * held, left),
            "whole-deck": Fraction((_DECK - facts["dangers"]) * held + gold, _DECK),
            "only-card": Fraction(gold, left),
        }
        said = mistakes.distinct(written(expected), ((s, written(r)) for s, r in results.items()))
        counting = Texts(language, f"{self.texts}.{BustChance.id}.step")
        steps = [counting.rich(step, **values) for step in ("left", "dangers")]
        steps += [texts.rich(f"step.{step}", **values) for step in ("gold", "mean", "compare")]
        prompt = any_prompt(texts, chance, context.layout == "large", **values)
        blanks = [texts.plain("blank.expected"), texts.plain("blank.best")]
        if limit:
            steps.append(texts.rich("step.limit", **values))
            if context.layout != "large":
                prompt = texts.rich("with-limit", prompt=prompt)
            blanks.append(texts.plain("blank.limit"))
        heap = svg.captioned(tokens.gold(held), texts.plain("yours", held=held))
        shown = svg.row(parts.card_row(ranks, context.letters), heap)
        needed = (rule_sentences.deck, rule_sentences.gold_cards, rule_sentences.guards)
        short = texts.plain("short", **values)
        return Wording(
            prompt=prompt,
            picture=Picture(shown, texts.plain("alt", **values)),
            blocks=(),
            blanks=tuple(blanks),
            work_lines=4,
            rules=(
                *(sentence for rule in needed for sentence in rule(readings, language)),
                texts.rich("rule"),
            ),
            answer=texts.rich("answer", **values),
            short_answer=f"{short}; {norsk.number(limit)}" if limit else short,
            steps=tuple(steps),
            mistakes=mistakes.for_teacher(texts, said),
            quiz=Quiz(
                texts.rich("prompt.1", **values),
                Options(mistakes.options(texts, written(expected), said)),
            ),
            quick=None,
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("cards",), ("held",))
        ranks = own_cards(fields)
        if not 2 <= len(ranks) <= _MOST_CARDS_TO_WEIGH:
            raise BadInput.because(
                "own.amount",
                "'{field}' has {count} cards. Give {low} to {high}.",
                field="cards",
                count=len(ranks),
                low=2,
                high=_MOST_CARDS_TO_WEIGH,
            )
        if not (possible := _held_alone(ranks, context.rules[Readings])):
            raise BadInput.because(
                "own.always-remainder",
                "These cards always leave a remainder on the table. Add a gold card.",
            )
        held = own_situation.whole_number(fields, "held", 0, _ALL_GOLD, default=max(possible))
        if held not in possible:
            closest = min(sorted(possible), key=lambda other: abs(other - held))
            raise BadInput.because(
                "own.held",
                "After these cards, the last thief inside cannot hold {held} with no remainder "
                "on the table. Try {closest}.",
                held=held,
                closest=closest,
            )
        return {"cards": [format_card(rank) for rank in ranks], "held": held}


def some_cards(golds: int, guards: int, chance: Chance) -> list[Rank]:
    return chance.sample(_SETUP.gold, golds) + chance.sample(GUARDS, guards)


def ranks_in(given: Json) -> list[Rank]:
    return [parse_card(card) for card in given["cards"]]


def table_after(ranks: Sequence[Rank], readings: Readings) -> Table:
    return replay(ranks, _SETUP, readings).table


def _counts(ranks: Sequence[Rank]) -> Json:
    """What a pupil can count from the table, without looking through the deck."""
    guards = sorted(rank for rank in ranks if rank in GUARDS)
    found = sum(rank for rank in ranks if rank in GOLD)
    return {
        "ranks": ranks,
        "guards": guards,
        "deck": _DECK,
        "left": _DECK - len(ranks),
        "dangers": (SUITS - 1) * len(guards),
        "all_gold": _ALL_GOLD,
        "found": found,
        "gold": _ALL_GOLD - found,
    }


def _best(gain: Fraction) -> str:
    return "stay" if gain > 0 else "leave" if gain < 0 else "either"


def own_cards(fields: Mapping[str, object]) -> tuple[Rank, ...]:
    ranks = own_situation.cards(fields, "cards")
    if not ranks:
        raise BadInput.because(
            "own.missing",
            "'{field}' is empty. Write the cards drawn so far, such as \"7 J 5 Q\".",
            field="cards",
        )
    if JOKER in ranks:
        raise BadInput.because("own.joker", "Round 1 has no joker. Remove it from 'cards'.")
    for rank in sorted(set(ranks)):
        if rank in GUARDS and ranks.count(rank) > 1:
            raise BadInput.because(
                "own.caught",
                "A second {card} has already caught the thieves and ended the round. Keep only "
                "one.",
                card=card_name(rank),
            )
    own_situation.require_one_deck(ranks)
    return ranks


def _held_alone(ranks: Sequence[Rank], readings: Readings) -> set[int]:
    """All that the last thief inside can hold after these cards, with no remainder left."""
    moments = {(inside, 0, 0) for inside in range(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS + 1)}
    for place, rank in enumerate(ranks):
        if place:
            after_gold = ranks[place - 1] in GOLD
            moments = {
                (inside - gone, held, rules.share_remainder(lying, gone, after_gold, readings)[1])
                for inside, held, lying in moments
                for gone in range(inside)
            }
        if rank in GOLD:
            moments = {
                (inside, held + each, left)
                for inside, held, lying in moments
                for each, left in [rules.share_gold(rank, lying, inside, readings)]
            }
    return {held for inside, held, lying in moments if inside == 1 and not lying}
