"""A seat's chance of winning the game from a choice. This module imports no solver."""

from dataclasses import dataclass

from verify.engines.sampling.estimates import CONFIDENCE, Estimate
from verify.kongens_gull.moments import TIE
from verify.kongens_gull.results import Decision
from verify.results import Json, Method

_DECIMALS = 10


@dataclass(frozen=True)
class WinChance:
    """The chance by leaving now and by staying now. A tie among k is 1/k of a win."""

    leave: Estimate
    stay: Estimate
    gain: Estimate
    """What leaving adds. In a sample both choices meet the same cards, so this is the sharpest."""
    method: Method
    assumption: str
    games: int | None = None
    """The size of the sample, for each choice."""

    @classmethod
    def exact(cls, leave: float, stay: float, assumption: str) -> "WinChance":
        leaving, staying, gain = (Estimate(x, x, x) for x in (leave, stay, leave - stay))
        return cls(leaving, staying, gain, "enumerated", assumption)

    @property
    def better(self) -> Decision | None:
        """None if the two choices came out level."""
        if abs(self.gain.value) <= TIE * max(self.leave.value, self.stay.value):
            return None
        return "leave" if self.gain.value > 0 else "stay"

    @property
    def is_clear(self) -> bool:
        return not self.gain.low < 0 < self.gain.high

    def to_json(self) -> Json:
        fields: Json = {"method": self.method, "assumption": self.assumption, "games": self.games}
        for name, found in (("leave", self.leave), ("stay", self.stay), ("gain", self.gain)):
            fields[name] = round(found.value, _DECIMALS)
            fields[f"{name}_low"] = round(found.low, _DECIMALS)
            fields[f"{name}_high"] = round(found.high, _DECIMALS)
        return fields | {"confidence": CONFIDENCE if self.games else None}
