"""A static site, for any web host or a memory stick."""

from explain.site.assembly import build

__all__ = ["build"]
