"""Chooses, solves, confirms and words the exercises of a class set.

Which situations an order gives is what its code means. A change to that needs a new
`Order.version`, with the earlier ones kept working beside it.
"""

from explain.worksheet.generate.class_sets import generate
from explain.worksheet.generate.drawing import Used
from explain.worksheet.generate.plan import context_for

__all__ = ["Used", "context_for", "generate"]
