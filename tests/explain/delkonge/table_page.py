"""Delkonge's practice page, as its tests load and read it."""

from functools import cache

from explain.delkonge.table.page import render
from verify.delkonge.rules import Position

page_of = cache(render)


def position_of(seen):
    return Position(tuple(map(tuple, seen["hands"])), seen["top"], seen["turn"])
