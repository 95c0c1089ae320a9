"""Compiled searches, for counting positions, forced wins and the census.

Which cards may be played on what, and what each leaves on top, comes in tables built from
`rules.py`. The kernels themselves hold the rest: turns pass in order over seats that are out, the
last seat in wins, and the search throws the lowest face card. Tests compare them with `rules.py`.
"""
