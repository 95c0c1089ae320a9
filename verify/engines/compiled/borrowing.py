"""Lets one kernel pass arrays to another without the cost of reference counting."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import types
from numba.extending import intrinsic

Arrays = TypeVar("Arrays")


def _uncounted(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder, value)
        array.meminfo = array.meminfo.type(None)
        return array._getvalue()
    if isinstance(kind, types.BaseTuple):
        parts = [
            _uncounted(context, builder, part, builder.extract_value(value, place))
            for place, part in enumerate(kind)
        ]
        return context.make_tuple(builder, kind, parts)
    return value


def _borrowed(_typing: Any, kind: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _uncounted(context, builder, kind, arguments[0])

    return kind(kind), generate


borrowed: Callable[[Arrays], Arrays] = intrinsic(_borrowed)
"""Gives the same arrays, or tuples of them, without reference counts. For use inside kernels only.

numba counts each array atomically at every call, which can cost more than the call does. Borrow
only an argument that came from Python, which outlives the kernel, and never return the result.
"""
