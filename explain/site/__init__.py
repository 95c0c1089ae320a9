"""A static site, for any web host or a memory stick."""

from explain.site.assembly import build, require_room, save

__all__ = ["build", "require_room", "save"]
