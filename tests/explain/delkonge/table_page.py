"""A position, as Delkonge's practice page holds it."""

from verify.delkonge.rules import Position


def position_of(seen):
    return Position(tuple(map(tuple, seen["hands"])), seen["top"], seen["turn"])
