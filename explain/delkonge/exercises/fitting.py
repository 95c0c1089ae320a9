"""Which cards fit on the top card, and which top card the cards that fit point to."""

from collections.abc import Callable, Sequence
from math import gcd
from typing import ClassVar

from explain.chance import Chance
from explain.delkonge import rule_sentences
from explain.delkonge.deck import Deck, side_by_side
from explain.delkonge.exercises import parts
from explain.delkonge.exercises.parts import listed, names, ranks_of
from explain.document.blocks import Picture, Rich, as_plain
from explain.exercises import mistakes, own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Option, Options, Quiz, Wording, any_prompt
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.cards import ACE, KING, NUMBERS, QUEEN, Rank
from verify.delkonge.rules import Readings, fits
from verify.errors import BadInput
from verify.results import Json

_Test = Callable[[int, int, Readings], bool]
"""Says whether a value fits on a top value, rightly or as a pupil believes."""

_MOST_CARDS = 10

# By level and difficulty. On top, 11 and 12 are a jack and a queen that someone has thrown.
_TOPS = {
    1: ((2, 5, 10), (2, 3, 4, 5), (3, 4, 6, 8, 9)),
    2: ((4, 6, 10), (4, 6, 8, 9), (4, 6, 8, 9, 10)),
    3: ((4, 6, 9, 10), (4, 6, 7, 8, 12), (4, 8, 9, 11, 12)),
}
_HAND_SIZES = {1: 4, 2: 5, 3: 7}


class WhichCards(Kind):
    """Level 1 needs one direction only, 2 has a near miss, and 3 adds the ace and equal values."""

    id = "which-cards"
    games = ("delkonge",)
    years = range(3, 7)
    aims = ("KM13246", "KM13262")
    summary = "picks the cards that fit"
    texts = parts.TEXTS
    place = 30
    form_fields: ClassVar = {"top": "6", "cards": "2 4 9"}

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        level = context.level
        top = chance.pick(_TOPS[level][difficulty.resolved(chance)])
        pool = (ACE, *NUMBERS) if level == 3 else [rank for rank in NUMBERS if rank != top]
        size = _HAND_SIZES[level] + (level > 1 and context.year > 4)
        held = sorted(chance.sample(pool, size))
        fitting = [rank for rank in held if fits(rank, top, context.rules[Readings])]
        near_miss = any(gcd(rank, top) > 1 and rank not in (top, *fitting) for rank in held)
        suits_level = {
            1: len({rank < top for rank in fitting}) == 1,
            2: near_miss,
            3: ACE in held or top in held,
        }
        if not 0 < len(fitting) < size or not suits_level[level]:
            return None
        return {"top": top, "cards": names(held)}

    def solve(self, given: Json, context: Context) -> Json:
        return self._fitting(fits, given, context.rules[Readings])

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        second = self._fitting(parts.in_times_table, given, context.rules[Readings])
        self.require_same(given, answer, second)

    def _fitting(self, test: _Test, given: Json, rules: Readings) -> Json:
        return {"cards": names(r for r in ranks_of(given["cards"]) if test(r, given["top"], rules))}

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = self.texts_in(language), context.rules[Readings]
        top, held, fitting = given["top"], ranks_of(given["cards"]), ranks_of(answer["cards"])
        table = Texts(language, self.texts).plain("table", top=top)
        prompt = any_prompt(texts, chance, context.needs_few_words, table=table, top=top)
        deck = Deck(context.letters, chance)
        drawing = side_by_side(
            deck.table(top, texts.plain("table")), deck.hand(held, texts.plain("hand"))
        )
        slips = mistakes.distinct(fitting, self._slips(top, held, fitting, readings))
        wrong = {name: listed(values, language) for name, values in slips.items()}
        hand, right = listed(held, language), listed(fitting, language)
        options = parts.card_options(held, fitting, top, readings, language)
        return Wording(
            prompt=prompt,
            picture=Picture(drawing, texts.plain("alt", table=table, hand=hand)),
            blocks=(),
            blanks=(texts.plain("blank"),),
            work_lines=1,
            rules=rule_sentences.fitting(readings, language),
            answer=texts.rich("answer" if fitting else "none", cards=right, top=top),
            short_answer=parts.brief(fitting, language),
            steps=tuple(parts.reason(r, top, readings, language) for r in dict.fromkeys(held)),
            mistakes=mistakes.for_teacher(texts, wrong),
            quiz=Quiz(prompt, Options(options, several=True)),
            quick=parts.quick(
                texts.plain("quick", hand=hand, top=top),
                right,
                wrong.values(),
            ),
        )

    def _slips(
        self, top: int, held: list[Rank], fitting: list[Rank], readings: Readings
    ) -> list[parts.Slip]:
        def also(test: Callable[[Rank], bool]) -> list[Rank]:
            return [rank for rank in held if rank in fitting or (rank != top and test(rank))]

        return [
            ("only-up", [rank for rank in fitting if rank >= top or rank == ACE]),
            ("only-down", [rank for rank in fitting if rank <= top]),
            ("odd" if top % 2 else "even", also(lambda rank: rank % 2 == top % 2)),
            ("common-factor", also(lambda rank: gcd(rank, top) > 1)),
            ("ace", [rank for rank in fitting if rank != ACE]),
            (
                f"equal-{readings.equal}",
                [rank for rank in held if (rank in fitting) != (rank == top != ACE)],
            ),
        ]

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("top", "cards"))
        top = own_situation.whole_number(fields, "top", ACE, KING)
        held = parts.own_cards(fields, "cards", _MOST_CARDS)
        if top == KING and context.rules[Readings].after_king == "free-lead":
            raise BadInput.because(
                "own.king", "With after-king=free-lead, a king never stays on top. Lower 'top'."
            )
        if held.count(ACE) > 1:
            raise BadInput.because(
                "own.aces", "'cards' holds several aces, but a player has only one. Keep one."
            )
        own_situation.require_one_deck([top, *held])
        return {"top": top, "cards": names(held)}


class WhichTop(Kind):
    """At level 1 the cards that fit settle it, 2 needs the others too, and 3 has several tops."""

    id = "which-top"
    games = ("delkonge",)
    years = range(4, 8)
    aims = ("KM13262",)
    summary = "finds the top card from what could and could not be played"
    texts = parts.TEXTS
    place = 40
    form_fields: ClassVar = {"fit": "2 3", "misfit": "4"}

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        level, readings = context.level, context.rules[Readings]
        highest = QUEEN if level == 3 else NUMBERS[-1]
        top = chance.between(NUMBERS[0], highest)
        good = [rank for rank in NUMBERS if fits(rank, top, readings)]
        bad = [rank for rank in NUMBERS if rank not in good]
        if not good:
            return None
        step = difficulty.resolved(chance)
        fit = sorted(chance.sample(good, chance.between(1, 3)))
        misfit = sorted(chance.sample(bad, 1 + (step + chance.below(2)) // 2 + (level == 2)))
        possible = _tops(fits, fit, [], highest, readings)
        tops = _tops(fits, fit, misfit, highest, readings)
        ruled_out = len(possible) - len(tops)
        suits_level = {
            1: len(possible) == 1 and (len(fit) > 1 or top not in fit),
            2: len(tops) == 1 and ruled_out > 0,
            3: len(tops) > 1 and ruled_out > 0,
        }
        if not suits_level[level]:
            return None
        return {"fit": names(fit), "misfit": names(misfit), "highest": highest}

    def solve(self, given: Json, context: Context) -> Json:
        fit, misfit = ranks_of(given["fit"]), ranks_of(given["misfit"])
        return {"tops": _tops(fits, fit, misfit, given["highest"], context.rules[Readings])}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        values = range(NUMBERS[0], given["highest"] + 1)
        left, readings = set(values), context.rules[Readings]
        for key, narrow in (("fit", left.intersection_update), ("misfit", left.difference_update)):
            for rank in ranks_of(given[key]):
                narrow(top for top in values if parts.in_times_table(rank, top, readings))
        self.require_same(given, answer, {"tops": sorted(left)})

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = self.texts_in(language), context.rules[Readings]
        fit, misfit = ranks_of(given["fit"]), ranks_of(given["misfit"])
        highest, tops = given["highest"], answer["tops"]
        facts = {
            "fit": listed(fit, language),
            "misfit": listed(misfit, language) if misfit else "",
            "highest": highest,
            "several": len(tops) > 1,
        }
        clues = texts.plain("clues", **facts)
        prompt = any_prompt(
            texts, chance, context.needs_few_words, ask=texts.rich("ask", **facts), **facts
        )
        deck = Deck(context.letters, chance)
        groups = {"fits": fit, "misfits": misfit}
        hands = [deck.hand(held, texts.plain(key)) for key, held in groups.items() if held]
        slips = mistakes.distinct(tops, self._slips(fit, misfit, highest, readings))
        wrong = {name: listed(values, language) for name, values in slips.items()}
        options = tuple(
            Option(str(top), top in tops, self._objection(top, fit, misfit, readings, texts))
            for top in range(NUMBERS[0], highest + 1)
        )
        return Wording(
            prompt=prompt,
            picture=Picture(side_by_side(*hands), clues),
            blocks=(),
            blanks=(texts.plain("blank", **facts),),
            work_lines=2,
            rules=rule_sentences.fitting(readings, language),
            answer=texts.rich("answer", tops=tops),
            short_answer=parts.brief(tops, language),
            steps=self._steps(fit, misfit, highest, readings, texts),
            mistakes=mistakes.for_teacher(texts, wrong),
            quiz=Quiz(prompt, Options(options, several=len(tops) > 1)),
            quick=parts.quick(
                texts.plain("quick", clues=clues, **facts),
                listed(tops, language),
                wrong.values(),
            ),
        )

    def _steps(
        self, fit: list[Rank], misfit: list[Rank], highest: int, readings: Readings, texts: Texts
    ) -> tuple[Rich, ...]:
        values = range(NUMBERS[0], highest + 1)
        left, steps = list(values), list[Rich]()
        for rank in dict.fromkeys(fit + misfit):
            partners = [top for top in values if fits(rank, top, readings)]
            gone = [top for top in left if (top in partners) != (rank in fit)]
            left = [top for top in left if top not in gone]
            key = "no-news" if not gone else "keep" if rank in fit else "strike"
            facts = {"partners": partners, "gone": gone, "left": left, "first": not steps}
            steps.append(texts.rich(f"step.{key}", rank=rank, fits=rank in fit, **facts))
        return tuple(steps)

    def _objection(
        self, top: int, fit: list[Rank], misfit: list[Rank], readings: Readings, texts: Texts
    ) -> str:
        for rank in fit + misfit:
            if fits(rank, top, readings) != (rank in fit):
                why = as_plain(parts.reason(rank, top, readings, texts.language))
                return texts.plain("objection", top=top, why=why)
        return ""

    def _slips(
        self, fit: list[Rank], misfit: list[Rank], highest: int, readings: Readings
    ) -> list[parts.Slip]:
        def tops(test: _Test) -> list[int]:
            return _tops(test, fit, misfit, highest, readings)

        slips = [
            ("only-fit", _tops(fits, fit, [], highest, readings)),
            ("only-multiples", tops(lambda rank, top, _: top % rank == 0)),
            ("only-factors", tops(lambda rank, top, _: rank % top == 0)),
            ("first-clue", _tops(fits, fit[:1], [], highest, readings)),
            ("one-of-several", tops(fits)[:1]),
        ]
        return [(name, values) for name, values in slips if values]

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("fit",), ("misfit", "highest"))
        fit = sorted(set(parts.own_cards(fields, "fit", _MOST_CARDS // 2)))
        misfit = sorted(set(parts.own_cards(fields, "misfit", _MOST_CARDS // 2, "")))
        highest = own_situation.whole_number(fields, "highest", NUMBERS[-1], QUEEN, NUMBERS[-1])
        if not _tops(fits, fit, misfit, highest, context.rules[Readings]):
            raise BadInput.because(
                "own.top",
                "No top card from 2 to {highest} takes all of 'fit' and none of 'misfit'. "
                "Remove or change a card.",
                highest=highest,
            )
        return {"fit": names(fit), "misfit": names(misfit), "highest": highest}


def _tops(
    test: _Test,
    fit: Sequence[Rank],
    misfit: Sequence[Rank],
    highest: int,
    readings: Readings,
) -> list[int]:
    return [
        top
        for top in range(NUMBERS[0], highest + 1)
        if all(test(rank, top, readings) for rank in fit)
        and not any(test(rank, top, readings) for rank in misfit)
    ]
