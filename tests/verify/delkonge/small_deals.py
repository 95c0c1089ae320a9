"""Every deal of a small setup, and the positions that play reaches, by the plain rules."""

from collections import Counter
from itertools import chain, combinations_with_replacement, product

from verify.delkonge import rules


def every_deal(setup):
    deck = Counter(setup.deck)
    shares = list(combinations_with_replacement(deck, setup.hand_size))
    for deal in product(shares, repeat=setup.players):
        if Counter(chain(*deal)) <= deck:
            yield rules.dealt(deal)


def layers(starts, readings):
    """The positions after no moves, after one, and so on."""
    layer = set(starts)
    while layer:
        yield layer
        layer = {
            rules.play(position, move, readings)
            for position in layer
            for move in rules.legal_moves(position, readings)
        }
