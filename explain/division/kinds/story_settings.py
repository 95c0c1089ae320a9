"""The everyday settings of `story`, with the numbers that are believable in each."""

from typing import NamedTuple

from explain.division.misconceptions import Asks
from explain.division.numbers import LARGEST
from explain.division.sums import Meaning


class Setting(NamedTuple):
    id: str
    asks: tuple[Asks, ...]
    divisors: tuple[int, int]
    """The least and the most."""
    most: int
    """The largest dividend."""
    meaning: Meaning = "grouping"

    def suits(self, dividend: int, divisor: int, asks: Asks) -> bool:
        least, most = self.divisors
        return asks in self.asks and least <= divisor <= most and dividend <= self.most


SETTINGS = (
    Setting("cars", ("up",), divisors=(3, 7), most=45),
    Setting("boats", ("up",), divisors=(2, 10), most=70),
    Setting("tents", ("up",), divisors=(2, 8), most=150),
    Setting("tables", ("up",), divisors=(4, 12), most=300),
    Setting("buses", ("up",), divisors=(15, 60), most=900),
    Setting("lift", ("up",), divisors=(4, 15), most=120),
    Setting("album", ("up",), divisors=(2, 12), most=400),
    Setting("book", ("up",), divisors=(3, 40), most=600),
    Setting("saving", ("up",), divisors=(5, 200), most=5000),
    Setting("sausages", ("up",), divisors=(4, 12), most=500),
    Setting("firewood", ("up",), divisors=(2, 8), most=90),
    Setting("cabins", ("up",), divisors=(2, 12), most=200),
    Setting("ferry", ("up",), divisors=(8, 120), most=1500),
    Setting("vases", ("up",), divisors=(2, 9), most=60),
    Setting("shelves", ("up",), divisors=(10, 60), most=3000),
    Setting("gondola", ("up",), divisors=(4, 10), most=2000),
    Setting("factory", ("up",), divisors=(2, LARGEST), most=LARGEST),
    Setting("eggs", ("down", "left"), divisors=(4, 18), most=900),
    Setting("teams", ("down", "left"), divisors=(3, 11), most=250),
    Setting("beads", ("down", "left"), divisors=(4, 40), most=1200),
    Setting("rope", ("down", "left"), divisors=(2, 12), most=150),
    Setting("stickers", ("down", "left"), divisors=(2, 25), most=300),
    Setting("cakes", ("down", "left"), divisors=(2, 6), most=50),
    Setting("weeks", ("down",), divisors=(7, 7), most=365),
    Setting("buns", ("down", "left"), divisors=(2, 12), most=600),
    Setting("birdhouses", ("down",), divisors=(4, 9), most=90),
    Setting("towers", ("down", "left"), divisors=(3, 20), most=200),
    Setting("dogs", ("down",), divisors=(4, 12), most=100),
    Setting("potatoes", ("down", "left"), divisors=(2, 50), most=9000),
    Setting("screws", ("down", "left"), divisors=(2, LARGEST), most=LARGEST),
    Setting("bottles", ("down", "left"), divisors=(12, 30), most=9000),
    Setting("seedlings", ("down", "left"), divisors=(11, 60), most=5000),
    Setting("chairs", ("down", "left"), divisors=(11, 40), most=1600),
    Setting("apples", ("down", "left"), divisors=(11, 80), most=5000),
    Setting("cards", ("down", "left"), divisors=(2, 8), most=104, meaning="sharing"),
    Setting("marbles", ("down", "left"), divisors=(2, 10), most=300, meaning="sharing"),
    Setting("fish", ("down", "left"), divisors=(2, 6), most=80, meaning="sharing"),
    Setting("pencils", ("down", "left"), divisors=(5, 30), most=400, meaning="sharing"),
    Setting("shells", ("down", "left"), divisors=(2, 5), most=50, meaning="sharing"),
    Setting("lottery", ("down", "left"), divisors=(6, 30), most=3000, meaning="sharing"),
    Setting("leaflets", ("down", "left"), divisors=(11, 30), most=3000, meaning="sharing"),
)
