"""Regelvakt's model checker. These names are its public Python API, and all else is internal."""

from verify.api import check, explore, solve
from verify.engines.chance.protocols import ChanceModel, ScoredModel
from verify.engines.chance.results import ChanceSolution, Trap
from verify.engines.search.results import GraphSize, Solution
from verify.engines.search.traces import Trace
from verify.errors import BadInput, LimitReached
from verify.model import Model
from verify.results import Claim

__all__ = [
    "BadInput",
    "ChanceModel",
    "ChanceSolution",
    "Claim",
    "GraphSize",
    "LimitReached",
    "Model",
    "ScoredModel",
    "Solution",
    "Trace",
    "Trap",
    "check",
    "explore",
    "solve",
]
