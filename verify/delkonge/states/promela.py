"""A position and the rules in force as a Promela model, so that SPIN can check our counts.

One state of the model is one position and one transition is one move. It is written from the
rules themselves, and shares nothing with the kernels' tables.
"""

from verify.cards import ACE, FACES, JOKER, KING, NUMBERS, RANKS, SUITS, Rank, card_name
from verify.delkonge import rules
from verify.delkonge.notation import format_hand, format_move, format_position
from verify.delkonge.rules import STANDARD, Hand, Move, Position, Readings

_NO_TOP = 0
# Bits for the count of each rank. They fill a signed int, so jokers are kept beside it.
_WIDTHS = {rank: SUITS.bit_length() if rank in NUMBERS else 1 for rank in RANKS if rank != JOKER}
_SHIFTS = {rank: sum(_WIDTHS[r] for r in _WIDTHS if r < rank) for rank in _WIDTHS}


def export(position: Position, readings: Readings = STANDARD) -> str:
    has_jokers = any(JOKER in hand for hand in position.hands)
    ranks = [rank for rank in RANKS if rank != JOKER or has_jokers]
    sections = (
        _heading(position, readings),
        _cards(),
        _state(position, has_jokers),
        _conditions(ranks, readings),
        _next_turn(len(position.hands)),
        _process(ranks, readings),
    )
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _name(rank: Rank) -> str:
    return card_name(rank).upper()


def _heading(position: Position, readings: Readings) -> list[str]:
    chosen = " ".join(f"{question}={reading}" for question, reading in readings.to_json().items())
    return [
        f"// Delkonge from {format_position(position)}",
        f"// {chosen}",
        "//",
        "// Run: spin -a FILE && gcc -O2 -DSAFETY -o pan pan.c && ./pan",
        '// "states, stored" is the number of positions, and "transitions" is the moves plus one.',
        "// For millions of positions, give pan a larger hash table, such as -w26.",
    ]


def _cards() -> list[str]:
    return [
        "// A hand is the sum of its cards, with a field of bits for the count of each rank.",
        *(f"#define {_name(rank):<6}(1 << {shift})" for rank, shift in _SHIFTS.items()),
    ]


def _state(position: Position, has_jokers: bool) -> list[str]:
    hands = position.hands
    lines = [
        *(f"// Seat {seat}: {format_hand(hand)}" for seat, hand in enumerate(hands, 1)),
        f"int hand[{len(hands)}] = {{ {', '.join(str(_packed(hand)) for hand in hands)} }};",
    ]
    if has_jokers:
        counts = ", ".join(str(hand.count(JOKER)) for hand in hands)
        lines.append(f"byte jokers[{len(hands)}] = {{ {counts} }};")
    return [
        *lines,
        f"byte top = {position.top or _NO_TOP};  // {_NO_TOP} is an empty table",
        f"byte turn = {position.turn - 1};  // seats count from 0 here",
        f"byte kings = {sum(KING in hand for hand in hands)};",
    ]


def _packed(hand: Hand) -> int:
    return sum(1 << _SHIFTS[rank] for rank in hand if rank != JOKER)


def _conditions(ranks: list[Rank], readings: Readings) -> list[str]:
    lines = ["// Bit t of FITS_v is set when the value v fits on the top t (D7, D9)."]
    for value in rules.VALUES:
        tops = [top for top in (None, *rules.VALUES) if rules.fits(value, top, readings)]
        mask = sum(1 << (top or _NO_TOP) for top in tops)
        listed = " ".join(str(top or _NO_TOP) for top in tops)
        lines.append(f"#define FITS_{value:<3}(({mask:>5} >> top) & 1)  // {listed}")
    # The ace is worth 1 and fits on everything, as does a joker named 1: holding one is enough.
    binding = [
        _holds(rank) if rank in (ACE, JOKER) else f"({_holds(rank)} && FITS_{rank})"
        for rank in rules.binding_ranks(readings)
        if rank in ranks
    ]
    return [
        *lines,
        "",
        f"#define HAS(card)  (hand[turn] & ((card) * {(1 << _WIDTHS[NUMBERS[0]]) - 1}))",
        "#define OWNS(card) (hand[turn] & (card))  // for ranks that a player has one of",
        "#define GOES_ON    (kings > 1)  // D12, D14",
        "",
        "// The player holds a card that forbids a throw (D7, D10).",
        "#define BOUND ( \\\n    " + " || \\\n    ".join(binding or ["false"]) + ")",
    ]


def _holds(rank: Rank) -> str:
    if rank == JOKER:
        return "jokers[turn]"
    return f"{'HAS' if rank in NUMBERS else 'OWNS'}({_name(rank)})"


def _next_turn(players: int) -> list[str]:
    following = f"AHEAD({players - 1})"
    for step in reversed(range(1, players - 1)):
        following = f"(hand[AHEAD({step})] -> AHEAD({step}) : {following})"
    return [
        "// The turn goes to the next player who is still in (D12).",
        f"#define AHEAD(seats) ((turn + seats) % {players})",
        f"#define NEXT {following}",
    ]


def _process(ranks: list[Rank], readings: Readings) -> list[str]:
    options = []
    for move in (Move(rank, value) for rank in ranks for value in rules.values_of(rank)):
        effects = [
            *_parting(move.rank, JOKER in ranks),
            f"top = {rules.top_after(move, readings) or _NO_TOP}",
            "turn = NEXT",
        ]
        options += [
            f"    :: d_step {{ {_guard(move, readings)} && GOES_ON ->  // {format_move(move)}",
            f"           {'; '.join(effects)} }}",
        ]
    return [
        "active proctype game() {",
        "end:  // A finished game stops here.",
        "    do",
        *options,
        "    od",
        "}",
    ]


def _guard(move: Move, readings: Readings) -> str:
    holds, fits = _holds(move.rank), f"FITS_{move.value}"
    if move.rank not in FACES:
        return holds if move.rank == JOKER and readings.joker == "any" else f"{holds} && {fits}"
    lower = [f"!{_holds(face)}" for face in FACES if face < move.rank]
    throw = " && ".join([*lower, "!BOUND"])  # D10, D11
    if rules.answers((move.rank,), None, readings):
        return f"{holds} && ({fits} || ({throw}))"
    return f"{holds} && {throw}"


def _parting(rank: Rank, has_jokers: bool) -> list[str]:
    if rank == KING:  # D11
        return ["hand[turn] = 0", *(["jokers[turn] = 0"] if has_jokers else []), "kings--"]
    return ["jokers[turn]--" if rank == JOKER else f"hand[turn] = hand[turn] - {_name(rank)}"]
