"""Compiled solvers, for counting states, best play and simulation.

Every division, and who takes the jokers, comes in tables built from `rules.py`. The kernels
themselves hold the course of a round: a second guard catches those inside, a choice follows every
other card, and an empty deck sends the stayers out. Tests compare them with `rules.py`.
"""
