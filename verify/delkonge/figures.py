"""The results about Delkonge that are slow enough to be stored."""

from dataclasses import asdict
from functools import partial

from verify.delkonge.ledger import LEDGER
from verify.delkonge.rules import STANDARD, Readings, Setup
from verify.stored import Figure
from verify.summaries import Proofs, TextFindings


def proofs(setup: Setup, readings: Readings) -> Figure[Proofs]:
    name = f"delkonge-proofs-{setup.players}{'-jokers' if setup.jokers else ''}"
    return Figure(name, readings, asdict(setup), partial(_prove, setup, readings), Proofs.from_json)


def text_findings() -> Figure[TextFindings]:
    return Figure("delkonge-text", STANDARD, {}, _judge_text, TextFindings.from_json)


def _prove(setup: Setup, readings: Readings) -> Proofs:
    from verify.delkonge.proofs import claims

    return Proofs.of(claims.prove(claim, setup, readings) for claim in claims.CLAIM_IDS)


def _judge_text() -> TextFindings:
    from verify.delkonge.text.errata import errata
    from verify.delkonge.text.settle import settle

    return TextFindings.of(map(settle, LEDGER.question_ids), errata(Setup()))
