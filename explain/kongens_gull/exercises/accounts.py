"""The accounts of a round of Kongens gull, in a table to fill in."""

from collections.abc import Mapping, Sequence

from explain.chance import Chance
from explain.document.blocks import Picture, Rich, Table, rich
from explain.exercises import mistakes, own_situation
from explain.exercises.kind import Context, Difficulty, Kind
from explain.exercises.wording import Numbers, Quiz, Wording, any_prompt
from explain.kongens_gull import rule_sentences
from explain.kongens_gull.exercises import parts
from explain.kongens_gull.scenes import name
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.errors import BadInput
from verify.kongens_gull.notation import NextRound, Out, Word, format_history, read_words
from verify.kongens_gull.replay import Departure, Draw, replay
from verify.kongens_gull.rules import FEWEST_PLAYERS, GOLD, GUARDS, MOST_PLAYERS, Readings, Setup
from verify.results import Json

# The events of a round, by level and difficulty.
_ROUNDS = {
    1: (
        "gold gold leave",
        "gold gold leave",
        "gold gold gold leave",
        "gold gold gold leave",
    ),
    2: (
        "gold gold leave gold all-leave",
        "gold gold leave gold gold all-leave",
        "gold gold gold leave gold gold all-leave",
        "gold gold leave gold gold all-leave",
    ),
    3: (
        "gold gold leave gold guard leave caught",
        "gold gold leave gold guard leave gold all-leave",
        "gold guard gold leave gold gold leave gold all-leave",
        "gold gold leave gold guard leave gold all-leave",
    ),
}
_MOST_ROWS = 12
_COLUMNS = ("event", "sharers", "each", "left", "has")
_SLIPS = ("by-all", "forgets-carry", "counts-leavers", "forgets-remainder")


class Accounts(Kind):
    """Level 1 has one group that leaves, 2 has two, and 3 adds guards."""

    id = "ledger"
    games = ("kongens-gull",)
    years = range(4, 8)
    aims = ("KM13255",)
    summary = "keeps the accounts for a round in which some leave"
    texts = "kongens_gull/exercises/accounts"
    place = 60

    def draw(self, context: Context, difficulty: Difficulty, chance: Chance) -> Json | None:
        events = _ROUNDS[context.level][difficulty].split()
        fewest = max(2 + context.level, 4 if context.year > 5 else 3)
        players = chance.between(fewest, fewest + (1 if context.year == 4 else 3))
        inside, guard = list(range(1, players + 1)), chance.pick(GUARDS)
        history: list[Word] = []
        for place, event in enumerate(events):
            if event == "gold":
                history.append(chance.pick(GOLD[3:] if place == 0 else GOLD))
            elif event in ("guard", "caught"):
                history.append(guard)
            else:
                spared = sum(later not in ("gold", "guard") for later in events[place + 1 :])
                most = min(3, len(inside) - max(spared, 1))
                everyone = event == "all-leave"
                leaving = len(inside) if everyone else chance.between(min(2, most), most)
                history.append(Out(tuple(inside[:leaving])))
                inside = inside[leaving:]
        if any(history.count(rank) > 2 for rank in GOLD):
            return None
        given = {"players": players, "history": format_history(history)}
        steps = _steps(given, context.rules[Readings])
        first = next(step for step in steps if isinstance(step, Departure))
        return given if first.shares.each and first.before.held else None

    def solve(self, given: Json, context: Context) -> Json:
        steps = _steps(given, context.rules[Readings])
        return {"rows": [_row(step) for step in steps], "banked": list(steps[-1].after.banked)}

    def confirm(self, given: Json, answer: Json, context: Context) -> None:
        self.require_same(given, answer, _with_tokens(given, context.rules[Readings]))

    def word(
        self, given: Json, answer: Json, context: Context, language: Language, chance: Chance
    ) -> Wording:
        texts, readings = self.texts_in(language), context.rules[Readings]
        steps, players = _steps(given, readings), given["players"]
        seats = chance.shuffled(range(1, MOST_PLAYERS + 1))
        names = {seat: name(language, other) for seat, other in enumerate(seats[:players], 1)}
        groups = [step.seats for step in steps if isinstance(step, Departure)]
        groups += [s.before.inside for s in steps if isinstance(s, Draw) and s.caught]
        who = [[names[seat] for seat in group] for group in groups]

        def hauls(accounts: Json) -> tuple[int, ...]:
            return tuple(accounts["banked"][group[0] - 1] for group in groups)

        def told(amounts: Sequence[int]) -> str:
            return texts.plain("hauls", hauls=list(zip(who, amounts, strict=True)))

        right = hauls(answer)
        slips = mistakes.distinct(
            right, ((slip, hauls(_with_tokens(given, readings, slip))) for slip in _SLIPS)
        )
        labels = tuple(texts.plain("blank", who=group) for group in who)
        fields = (
            mistakes.number_field(
                texts, label, right[place], {slip: got[place] for slip, got in slips.items()}
            )
            for place, label in enumerate(labels)
        )
        ranks = [step.rank for step in steps if isinstance(step, Draw)]
        cast = {"players": players, "names": list(names.values())}
        cast["ended"] = not steps[-1].after.inside
        rules = [
            rule_sentences.sharing,
            rule_sentences.gold_cards,
            rule_sentences.carrying,
            rule_sentences.leaving,
        ]
        if any(rank in GUARDS for rank in ranks):
            rules += [rule_sentences.guards, rule_sentences.leaving_after_guard]
        return Wording(
            prompt=any_prompt(texts, chance, context.needs_few_words, **cast),
            picture=Picture(
                parts.card_row(ranks, context.letters), texts.plain("alt", ranks=ranks)
            ),
            blocks=(_form(texts, steps, names),),
            blanks=labels,
            work_lines=0,
            rules=tuple(sentence for rule in rules for sentence in rule(readings, language)),
            answer=texts.rich("answer", hauls=told(right)),
            short_answer=", ".join(map(str, right)),
            steps=tuple(_worked(texts, step, names, readings) for step in steps),
            mistakes=mistakes.for_teacher(texts, {slip: told(got) for slip, got in slips.items()}),
            quiz=Quiz(texts.rich("quiz", **cast), Numbers(tuple(fields))),
            quick=None,
        )

    def read_situation(self, fields: own_situation.Fields, context: Context) -> Json:
        own_situation.require_keys(fields, ("players", "history"))
        players = own_situation.whole_number(fields, "players", FEWEST_PLAYERS, MOST_PLAYERS)
        history = list(read_words(own_situation.text(fields, "history")))
        if NextRound() in history or len(history) > _MOST_ROWS:
            raise BadInput.because(
                "own.steps",
                "The table holds one round of at most {most} steps. Shorten it.",
                most=_MOST_ROWS,
            )
        replay(history, Setup(players), context.rules[Readings])
        if not any(isinstance(word, Out) for word in history):
            raise BadInput.because(
                "own.nobody-leaves", 'Nobody leaves in this history. Let some, as in "7 4 out:1,3".'
            )
        return {"players": players, "history": format_history(history)}


def _steps(given: Json, readings: Readings) -> list[Draw | Departure]:
    played = replay(read_words(given["history"]), Setup(given["players"]), readings)
    return [step for step in played.steps if isinstance(step, Draw | Departure)]


def _row(step: Draw | Departure) -> list[int] | None:
    """How many share, what each gets, what is left and what each then has. None for a guard."""
    if isinstance(step, Departure):
        return [len(step.seats), *step.shares, step.haul]
    return [len(step.before.inside), *step.shares, step.after.held] if step.shares else None


def _with_tokens(given: Json, readings: Readings, slip: str = "") -> Json:
    """Plays the round without dividing, a token at a time, and with a pupil's slip if asked."""
    players = given["players"]
    hands, banked = dict.fromkeys(range(1, players + 1), 0), [0] * players
    rows: list[list[int] | None] = []
    table, after_gold = 0, False
    for word in read_words(given["history"]):
        if isinstance(word, Out):
            takers = word.seats
            each, left = _deal(table, len(hands) if slip == "by-all" else len(takers))
            if (
                slip == "forgets-remainder"
                or (readings.leavers == "only-even" and left)
                or (readings.after_guard == "kept" and not after_gold)
            ):
                each, left = 0, table
            for seat in takers:
                banked[seat - 1] = hands.pop(seat) + each
            table = left
            rows.append([len(takers), each, table, banked[takers[0] - 1]])
        elif after_gold := word in GOLD:
            assert isinstance(word, int)
            pooled = readings.remainder == "pooled"
            carried, aside = (table, 0) if pooled else (0, table)
            heap = word if slip == "forgets-carry" else word + carried
            each, left = _deal(heap, players if slip == "counts-leavers" else len(hands))
            hands, table = {seat: held + each for seat, held in hands.items()}, aside + left
            rows.append([len(hands), each, table, max(hands.values())])
        else:
            rows.append(None)
    return {"rows": rows, "banked": banked}


def _deal(heap: int, takers: int) -> tuple[int, int]:
    each = 0
    while heap >= takers:
        each, heap = each + 1, heap - takers
    return each, heap


def _form(texts: Texts, steps: Sequence[Draw | Departure], names: Mapping[int, str]) -> Table:
    rows = []
    for step in steps:
        if isinstance(step, Departure):
            event = texts.rich("event.leave", who=[names[seat] for seat in step.seats])
        else:
            event = texts.rich("event.gold" if step.shares else "event.guard", rank=step.rank)
        rows.append((event, *[() if _row(step) else rich("–")] * (len(_COLUMNS) - 1)))
    header = tuple(texts.rich(f"column.{column}") for column in _COLUMNS)
    return Table(texts.plain("caption"), header, tuple(rows), look="form")


def _worked(
    texts: Texts, step: Draw | Departure, names: Mapping[int, str], readings: Readings
) -> Rich:
    before = step.before
    values: Json = {"lying": before.remainder, "held": before.held}
    if row := _row(step):
        values |= dict(zip(_COLUMNS[1:], row, strict=True))
    if isinstance(step, Departure):
        withheld = readings.after_guard == "kept" and not before.after_gold
        who = [names[seat] for seat in step.seats]
        return texts.rich("step.leave", who=who, withheld=withheld, **values)
    key = "gold" if step.shares else "caught" if step.caught else "guard"
    who, pooled = [names[seat] for seat in before.inside], readings.remainder == "pooled"
    return texts.rich(f"step.{key}", rank=step.rank, who=who, pooled=pooled, **values)
