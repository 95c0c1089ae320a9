"""The rule booklet of Delkonge."""

from explain.booklet.delkonge.contents import build

__all__ = ["build"]
