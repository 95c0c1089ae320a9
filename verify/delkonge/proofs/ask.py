"""Delkonge as a subject of questions: the names as Z3 terms, and the invariants behind them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, permutations
from random import Random
from typing import Any

from verify.cards import ACE, FACES, JACK, JOKER, KING, NUMBERS, QUEEN, Rank
from verify.delkonge import rules
from verify.delkonge.notation import Line
from verify.delkonge.proofs import names, symbolic
from verify.delkonge.proofs.claims import describe, most_moves
from verify.delkonge.proofs.long_game import long_game
from verify.delkonge.proofs.names import Moment
from verify.delkonge.proofs.symbolic import SymbolicMove, SymbolicPosition
from verify.delkonge.proofs.unrolling import replay_from_deal
from verify.delkonge.rules import Readings, Setup
from verify.engines.ask.expression import Vocabulary
from verify.engines.ask.formulas import Cases
from verify.engines.ask.subject import Transition
from verify.engines.smt import queries
from verify.engines.smt.arithmetic import Number, add, equal, pick, plus
from verify.engines.smt.booleans import (
    TRUE,
    Count,
    all_of,
    any_of,
    at_least,
    both,
    constant,
    either,
    exactly,
    fresh_count,
    implies,
    is_count,
    negate,
    same,
    same_count,
    total,
)
from verify.engines.smt.queries import Term

DEALT_RANKS = (*NUMBERS, JOKER)
RANDOM_GAMES = 500
BEAM_WIDTH = 64
MOST_UNARY_TERMS = 3
"""Z3 adds up to this many seats' moves fastest in unary, and more of them as integers."""


@dataclass(frozen=True, eq=False)
class SymbolicMoment:
    position: SymbolicPosition
    moves: Count
    spent: tuple[Count, ...]
    """By seat: the dealt cards that it has laid."""
    ace_laid: tuple[Term, ...]
    faces_laid: tuple[Count, ...]
    """By seat: the face cards that it has laid by choice, which a house rule allows."""
    hand_size: int

    def top(self) -> Cases:
        return Cases.one_or_zero(self.position.top)

    def turn(self) -> Cases:
        return Cases.of(enumerate(self.position.turn, 1))

    def moves_made(self) -> Cases:
        return Cases.counted(self.moves)

    def over(self) -> Term:
        return self.position.over

    def winner(self) -> Cases:
        return Cases.one_or_zero({s: self.position.has_won(s) for s in self.position.seats})

    def cards(self, seat: int) -> Cases:
        own = [self.position.hands[seat - 1][rank] for rank in rules.OWN_CARDS]
        return Cases.counted(total([self.dealt_cards(seat), total(own)]))

    def holds(self, seat: int, card: Rank) -> Term:
        return self.position.holds(seat, card)

    def copies(self, seat: int, card: Rank) -> Cases:
        return Cases.counted(self.position.hands[seat - 1][card])

    def out(self, seat: int) -> Term:
        return negate(self.holds(seat, KING))

    def played(self, seat: int) -> Cases:
        index = seat - 1
        laid = total([(self.ace_laid[index],), self.faces_laid[index]])
        return Cases.counted(total([self.spent[index], laid]))

    def thrown(self, seat: int) -> Cases:
        gone, laid = self.faces_gone(seat), self.faces_laid[seat - 1]
        return Cases.of(
            (faces - by_choice, both(exactly(gone, faces), exactly(laid, by_choice)))
            for faces in range(len(gone) + 1)
            for by_choice in range(faces + 1)
        )

    def dealt_cards(self, seat: int, ranks: Sequence[Rank] = DEALT_RANKS) -> Count:
        hand = self.position.hands[seat - 1]
        return total([hand[rank] for rank in ranks], up_to=self.hand_size + 1)

    def faces_gone(self, seat: int) -> Count:
        return total([(negate(self.holds(seat, face)),) for face in FACES])

    @cached_property
    def turns(self) -> list[Count]:
        """By seat: the moves that it has made."""
        return [
            total([spent, total([(ace,), self.faces_gone(seat)])])
            for seat, spent, ace in zip(self.position.seats, self.spent, self.ace_laid, strict=True)
        ]


@dataclass(frozen=True)
class Games:
    """Every game under one setup and one set of readings, as a `Subject`."""

    setup: Setup
    readings: Readings
    unit: str = "move"

    @property
    def vocabulary(self) -> Vocabulary:
        return names.vocabulary(self.setup)

    @property
    def stages(self) -> Sequence[Callable[[str, SymbolicMoment], Transition[SymbolicMoment]]]:
        return [self._move]

    def games(self) -> str:
        return f"every deal and line of play for {describe(self.setup)}"

    def solver(self) -> Any:
        return queries.boolean_solver()

    def start(self) -> Transition[SymbolicMoment]:
        deal, players = symbolic.fresh("deal", self.setup, turn=1), self.setup.players
        none = ((),) * players
        return Transition(
            symbolic.is_deal(deal, self.setup),
            SymbolicMoment(
                deal, (), none, (constant(False),) * players, none, self.setup.hand_size
            ),
            symbolic.low_cards_first(deal),
            partial(symbolic.decode, position=deal),
        )

    def unknown(self, name: str) -> SymbolicMoment:
        position, size = symbolic.fresh(name, self.setup), self.setup.hand_size
        playable = 2 if self.readings.faces == "playable" else 0
        return SymbolicMoment(
            position,
            fresh_count(f"{name}_moves", most_moves(self.setup)),
            tuple(fresh_count(f"{name}_spent{seat}", size) for seat in position.seats),
            tuple(fresh_count(f"{name}_ace{seat}", 1)[0] for seat in position.seats),
            tuple(fresh_count(f"{name}_faces{seat}", playable) for seat in position.seats),
            size,
        )

    def _move(self, name: str, now: SymbolicMoment) -> Transition[SymbolicMoment]:
        position = now.position
        legal = symbolic.legal(position, self.readings)
        choice = symbolic.fresh_choice(name, legal)
        dealt = any_of(symbolic.plays(choice, rank) for rank in DEALT_RANKS)
        face = any_of(
            both(made, symbolic.fits(move.value, position.top, self.readings))
            for move, made in choice.items()
            if move.rank in (JACK, QUEEN) and self.readings.faces == "playable"
        )

        def counting(counts: Sequence[Count], laid: Term) -> tuple[Count, ...]:
            pairs = zip(counts, position.turn, strict=True)
            return tuple(_one_more(count, both(moving, laid)) for count, moving in pairs)

        aces = counting([(laid,) for laid in now.ace_laid], symbolic.plays(choice, ACE))
        then = SymbolicMoment(
            symbolic.after(position, choice, self.readings),
            (TRUE, *now.moves),
            counting(now.spent, dealt),
            tuple(at_least(count, 1) for count in aces),
            counting(now.faces_laid, face),
            now.hand_size,
        )
        return Transition(
            symbolic.allowed(choice, legal),
            then,
            symbolic.low_move_first(choice),
            partial(symbolic.decode_choice, choice=choice),
            partial(_counting_lemmas, now, choice, then),
        )

    def invariants(self, state: SymbolicMoment, names: Collection[str]) -> Sequence[Term]:
        position = state.position
        empty = negate(any_of(position.top.values()))
        free_lead = both(
            constant(self.readings.after_king == "free-lead"),
            any_of(map(state.out, position.seats)),
        )
        return [
            symbolic.well_formed(position),
            symbolic.from_one_deck(position, self.setup),
            *(fact for seat in position.seats for fact in self._cards_add_up(state, seat)),
            *(self._take_turns(state, *two) for two in permutations(position.seats, 2)),
            is_count(state.moves),
            equal(_sum(state.moves), add(map(_sum, state.turns)))
            if self.setup.players > MOST_UNARY_TERMS
            else same_count(state.moves, total(state.turns)),
            negate(at_least(state.moves, most_moves(self.setup) + 1)),
            either(at_least(state.moves, 1), empty),
            implies(both(empty, at_least(state.moves, 1)), free_lead),
        ]

    def _cards_add_up(self, state: SymbolicMoment, seat: int) -> list[Term]:
        size, held = self.setup.hand_size, state.dealt_cards(seat)
        spent, faces = state.spent[seat - 1], state.faces_laid[seat - 1]
        jack, queen = state.holds(seat, JACK), state.holds(seat, QUEEN)
        in_hand_or_laid = both(
            same(state.holds(seat, ACE), negate(state.ace_laid[seat - 1])),
            all_of(
                same(at_least(held, number), negate(at_least(spent, size + 1 - number)))
                for number in range(1, size + 2)
            ),
        )
        return [
            both(is_count(spent), is_count(faces)),
            either(state.out(seat), in_hand_or_laid),
            negate(either(at_least(spent, size + 1), at_least(faces, 3))),
            both(
                implies(jack, either(queen, at_least(faces, 1))),
                implies(at_least(faces, 1), negate(both(jack, queen))),
                implies(at_least(faces, 2), negate(either(jack, queen))),
                constant(True) if self.readings.faces == "playable" else negate(any_of(faces)),
            ),
        ]

    def _take_turns(self, state: SymbolicMoment, seat: int, other: int) -> Term:
        """While `seat` is to move, those before it have made one move more, unless they are out."""
        own, theirs = state.turns[seat - 1], state.turns[other - 1]
        due = (TRUE, *own) if other < seat else own
        no_more = all_of(implies(made, at_least(due, n)) for n, made in enumerate(theirs, 1))
        return implies(
            state.position.to_move(seat),
            both(no_more, either(state.out(other), same_count(theirs, due))),
        )

    def has_length(self, state: SymbolicMoment, steps: int) -> Term:
        return exactly(state.moves, steps)

    def longer_than(self, state: SymbolicMoment, steps: int) -> Term:
        return at_least(state.moves, steps + 1)

    def replay(self, choices: Sequence[Any]) -> Moment:
        *_, last = self._moments(Line(choices[0], tuple(choices[1:])))
        return last

    def examples(self) -> Iterator[Iterator[Moment]]:
        yield self._moments(long_game(self.setup, self.readings, BEAM_WIDTH))
        for seed in range(RANDOM_GAMES):
            yield self._random_game(Random(seed))

    def _moments(self, line: Line) -> Iterator[Moment]:
        replay_from_deal(line, self.setup, self.readings)
        step = partial(Moment.after, readings=self.readings)
        return accumulate(line.moves, step, initial=Moment.at_start(line.position))

    def _random_game(self, chance: Random) -> Iterator[Moment]:
        yield (now := Moment.at_start(rules.deal(self.setup, chance)))
        while moves := rules.legal_moves(now.position, self.readings):
            yield (now := now.after(moves[int(chance.random() * len(moves))], self.readings))


def _counting_lemmas(
    now: SymbolicMoment, choice: SymbolicMove, then: SymbolicMoment
) -> Iterator[Term]:
    """Follows a move through each partial sum, which Z3 is slow to do unaided."""
    for seat in now.position.seats:
        moving = now.position.to_move(seat)
        for ranks in _halves(DEALT_RANKS):
            before, after = now.dealt_cards(seat, ranks), then.dealt_cards(seat, ranks)
            laid = both(moving, any_of(symbolic.plays(choice, rank) for rank in ranks))
            yield both(is_count(before), is_count(after))
            yield either(then.out(seat), same_count(before, _one_more(after, laid)))
        yield is_count(now.turns[seat - 1])
        yield same_count(then.turns[seat - 1], _one_more(now.turns[seat - 1], moving))
        if len(now.turns) > MOST_UNARY_TERMS:
            yield equal(
                _sum(then.turns[seat - 1]), plus(_sum(now.turns[seat - 1]), pick(moving, 1))
            )


def _sum(count: Count) -> Number:
    return add(pick(above, 1) for above in count)


def _halves(parts: Sequence[int]) -> Iterator[Sequence[int]]:
    """Gives the groups that `total` adds up, the smallest first."""
    if half := len(parts) // 2:
        yield from _halves(parts[:half])
        yield from _halves(parts[half:])
        yield parts


def _one_more(count: Count, condition: Term) -> Count:
    """Adds 1 if the condition holds. The count grows only as long as its values need."""
    longer = total([count, (condition,)])
    return longer[:-1] if longer[-1] is constant(False) else longer
