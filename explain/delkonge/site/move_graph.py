"""A small Delkonge endgame as a graph of links, with a panel for each position."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from explain.delkonge.endgames.search import face_up, with_one_winning_move
from explain.delkonge.scenes import Scenes
from explain.delkonge.turns import Layout, layout, turns
from explain.document.blocks import Picture
from explain.draw.svg import short
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify import budget
from verify.cards import ACE, FACES, KING, NUMBERS, QUEEN, format_card
from verify.delkonge.holdings import HiddenPosition
from verify.delkonge.notation import format_position
from verify.delkonge.rules import Game, Move, Position, Readings, answers
from verify.engines.graphs.layout import lay_out
from verify.engines.search.explore import StateGraph, explore
from verify.engines.search.solve import solve
from verify.errors import LimitReached

_SIZES = range(13, 27)
_FEWEST_FORKS = 4
_ROOM, _CARD_ROOM, _ROW = 64, 30, 46


@dataclass(frozen=True)
class Step:
    words: str
    target: int
    winner: str


@dataclass(frozen=True)
class Node:
    number: int
    x: float
    y: float
    notation: str
    seat: int
    """Of the one who can force a win from here."""
    verdict: str
    pictures: tuple[Picture, ...]
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Arrow:
    path: str
    card: str
    x: float
    y: float


@dataclass(frozen=True)
class MoveGraph:
    width: float
    height: float
    names: tuple[str, ...]
    nodes: tuple[Node, ...]
    arrows: tuple[Arrow, ...]


@cache
def endgame(readings: Readings) -> StateGraph[Position, Move]:
    """The first that is small enough to read, and where just one of several moves wins."""
    for start, _ in with_one_winning_move(_candidates(), readings):
        graph = explore(Game(start.opened(()), readings))
        forks = sum(len(edges) > 1 for edges in graph.edges)
        if len(graph.states) in _SIZES and forks >= _FEWEST_FORKS and len(graph.edges[0]) > 1:
            return graph
    raise LimitReached("no endgame of the sizes tried suits the move graph")


def _candidates() -> Iterator[HiddenPosition]:
    for own, size in product(((ACE, KING), (QUEEN, KING), (KING,)), (2, 3)):
        hands = [tuple(sorted((*own, *numbers))) for numbers in combinations(NUMBERS, size)]
        for first, second in zip(hands, hands[len(hands) // 4 :] + hands, strict=False):
            budget.checkpoint()
            yield from (face_up(first, second, top) for top in NUMBERS)


def _winner(position: Position, readings: Readings) -> int:
    seat = solve(Game(position, readings)).forced_winner
    assert seat is not None, "With two players and no endless play, one of them can force a win."
    return seat


def draw(readings: Readings, language: Language) -> MoveGraph:
    """Play runs down the page, so that the graph suits a phone."""
    scenes = Scenes(language)
    graph, texts = endgame(readings), Texts(language, "delkonge/site.graph")
    winners = [_winner(state, readings) for state in graph.states]
    moves = [(source, *edge) for source, edges in enumerate(graph.edges) for edge in edges]
    cards = _cards(graph, readings)
    # A move's card is laid out like a node, so that no two cards overlap.
    labels = range(len(winners), len(winners) + len(moves))
    halves = [
        half
        for label, (source, _, target) in zip(labels, moves, strict=True)
        for half in ((source, label), (label, target))
    ]
    rooms = dict.fromkeys(range(len(winners)), _ROOM) | dict.fromkeys(labels, _CARD_ROOM)
    placed = lay_out(rooms, halves, _CARD_ROOM)
    spots = {n: (x, _ROOM / 2 + _ROW * placed.column[n]) for n, x in placed.middle.items()}

    def step(state: Position, move: Move, target: int) -> Step:
        thrown = move.rank in FACES and move not in answers(state.hand, state.top, readings)
        words = texts.plain("move", name=scenes.name(state.turn), rank=move.rank, thrown=thrown)
        return Step(words, target + 1, scenes.name(winners[target]))

    def node(index: int, state: Position) -> Node:
        final, winner = graph.is_final(index), scenes.name(winners[index])
        return Node(
            index + 1,
            *spots[index],
            format_position(state),
            winners[index],
            texts.plain("won" if final else "wins", winner=winner, mover=scenes.name(state.turn)),
            _pictures(scenes, state, cards[index]),
            tuple(step(state, *edge) for edge in graph.edges[index]),
        )

    return MoveGraph(
        max(x for x, _ in spots.values()) + _ROOM / 2,
        max(y for _, y in spots.values()) + _ROOM / 2,
        (scenes.name(1), scenes.name(2)),
        tuple(node(index, state) for index, state in enumerate(graph.states)),
        tuple(
            Arrow(_path(spots[n] for n in to + on[1:]), format_card(move.rank), *spots[on[0]])
            for to, on, (_, move, _) in zip(
                placed.routes[::2], placed.routes[1::2], moves, strict=True
            )
        ),
    )


def _cards(graph: StateGraph[Position, Move], readings: Readings) -> dict[int, Layout]:
    """A position knows only the top value, so the cards come from replaying a way to it."""
    start = graph.states[0]
    lines: dict[int, tuple[Move, ...]] = {0: ()}
    for source, edges in enumerate(graph.edges):
        for move, target in edges:
            lines.setdefault(target, (*lines[source], move))
    return {
        index: turns(start, line, readings)[-1].cards_after if line else layout(start)
        for index, line in lines.items()
    }


def _pictures(scenes: Scenes, position: Position, cards: Layout) -> tuple[Picture, ...]:
    hands = [
        scenes.hand(held, scenes.name(seat)) for seat, held in enumerate(cards.hands, 1) if held
    ]
    return scenes.pile(cards.top, position.top), *hands


def _path(points: Iterable[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{short(x)} {short(y)}" for x, y in points)
