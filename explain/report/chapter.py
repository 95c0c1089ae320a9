"""What a game must tell the report, and the wording that every chapter uses."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic

from explain.document.blocks import Block, Listing, Paragraph, Rich
from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.engines.sampling.compare import Comparison
from verify.engines.sampling.estimates import Estimate
from verify.readings import Readings
from verify.stored import Obtained, Result, StoredResult
from verify.summaries import Proofs, TextFindings

FRESH_GAMES = 200
"""A comparison that is not stored is sampled on this many games, which takes some seconds."""


@dataclass(frozen=True)
class Appendix:
    """A section at the end of the report, which a game sets with templates of its own."""

    id: str
    texts: Texts
    """Its `title`, the front page's `link` to it, and whatever its template says."""
    template: str
    style: str
    content: object
    title_values: Mapping[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.texts.plain("title", **self.title_values)


@dataclass
class Chapter(ABC, Generic[Readings]):
    """A game's results under the rules in force. Each is obtained once, for both languages."""

    readings: Readings
    seed: int

    @property
    @abstractmethod
    def proofs(self) -> Obtained[Proofs]: ...

    @property
    @abstractmethod
    def text(self) -> Obtained[TextFindings]: ...

    @property
    @abstractmethod
    def comparison(self) -> Obtained[Comparison]:
        """For the smallest table with jokers at which every question can come up."""

    @abstractmethod
    def question(self, language: Language, question: str) -> tuple[str, Texts]:
        """The booklet's wording of a question, and its short answers, keyed by reading."""

    @abstractmethod
    def figures(self, language: Language) -> Iterator[Block]:
        """The counts and samples that are particular to the game."""

    def errata(self, language: Language) -> Iterable[tuple[str, str]]:
        """A question and its answer for each mistake that was found in the rule text."""
        return ()

    def appendices(self, language: Language) -> Iterable[Appendix]:
        return ()

    def answer(self, language: Language, question: str, reading: str) -> str:
        """The short answer, as it stands in the middle of a sentence."""
        return self.question(language, question)[1].plain(reading).lower().rstrip(".")

    def not_computed(self, language: Language, command: str) -> Iterator[Block]:
        """Stands in for a result that is too slow to compute, and is not stored for these rules."""
        rules = (f"--rule {q}={reading}" for q, reading in self.readings.house_rules().items())
        yield Paragraph(report_texts(language).rich("not-computed"))
        yield Listing(" ".join(("verify", self.readings.game, command, *rules)))


def stored_or_sampled(
    stored: StoredResult[Comparison], sample: Callable[[int], Comparison]
) -> Obtained[Comparison]:
    """`sample` plays the number of games that it is given."""
    if (found := stored.load()) is None:
        return Obtained(sample(FRESH_GAMES), stored=False)
    return Obtained(found, stored=True)


def stored_by_players(
    players: Iterable[int], stored: Callable[[int], StoredResult[Result]]
) -> dict[int, Result]:
    """Leaves out the numbers of players for which nothing is stored."""
    return {n: found for n in players if (found := stored(n).load()) is not None}


def report_texts(language: Language) -> Texts:
    return Texts(language, "site.report")


def source(language: Language, *, stored: bool) -> Paragraph:
    """The line under each result that says whether it was stored or computed now."""
    return Paragraph(report_texts(language).rich("stored" if stored else "fresh"), "small")


def interval(language: Language, share: Estimate) -> str:
    return report_texts(language).plain("interval", share=share)


def header(texts: Texts, *keys: str) -> tuple[Rich, ...]:
    return tuple(map(texts.rich, keys))
