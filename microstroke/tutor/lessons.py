"""Lessons are text files; their figures are filled in from the live tables."""

import re
from pathlib import Path

from microstroke.consultation.odds import describe_chance
from microstroke.errors import InputError, quote
from microstroke.files import read_text
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.document import MOST_BYTES
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import TYPES, format_type

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
SHARE = re.compile(r"(\w+)=(\S+)(?: in (\w+))?")


def list_lesson_files(knowledge: Knowledge) -> dict[str, Path]:
    """By name, in order: `2-embolus.txt` is the lesson `embolus`."""
    paths = sorted((knowledge.folder / "tutorial").glob("*.txt"))
    return {path.stem.partition("-")[2] or path.stem: path for path in paths}


def read_lesson(path: Path, knowledge: Knowledge, prior: Prior) -> tuple[str, str]:
    """Return a lesson's title, which is its first line, and its text."""
    title, *lines = read_text(path, MOST_BYTES).splitlines() or [""]
    try:
        return title, PLACEHOLDER.sub(
            lambda m: _figure(m[1], knowledge, prior), "\n".join(lines).strip()
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _figure(placeholder: str, knowledge: Knowledge, prior: Prior) -> str:
    if placeholder == "prior":
        return _by_type(list(prior.shares))
    if placeholder.startswith("bleed with"):
        answers = knowledge.questionnaire.read(
            p.partition("=")[::2] for p in placeholder.split()[2:]
        )
        return describe_chance(
            "hemorrhage", Assessment(knowledge, prior, answers).hemorrhage, "no_scan"
        )
    match = SHARE.fullmatch(placeholder)
    table = knowledge.tables.get(match[1]) if match else None
    if not (match and table and isinstance(table.finding, Choice) and match[3] in (None, *TYPES)):
        raise InputError(
            f"{quote(placeholder)} is not one of prior, FINDING=VALUE, FINDING=VALUE in TYPE, "
            "and bleed with FINDING=VALUE ..."
        )
    term = next(term for term in knowledge.terms if table in term.tables)
    shares = (
        term.compute_shares_by_type(table) @ table.options_by_code[table.finding.read(match[2])]
    )
    return _percent(shares[TYPES.index(match[3])]) if match[3] else _by_type(shares.tolist())


def _by_type(shares: list[float]) -> str:
    return ", ".join(f"{format_type(t)} {_percent(s)}" for t, s in zip(TYPES, shares, strict=True))


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.005 else "under 1%"
