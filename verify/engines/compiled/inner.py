"""Marks the parts of a kernel that Python never calls."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from numba.extending import register_jitable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def inner(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compiles `function` into the kernels that call it, and is cached as a part of them.

    That is much quicker than `kernel`, which also compiles a way in from Python, and compiles it
    all once more for each constant that it is called with.
    """
    return cast("Callable[Arguments, Result]", register_jitable(function))
