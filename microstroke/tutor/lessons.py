"""Reads the lessons from text files, and fills in their figures from the tables in use."""

import re
from contextlib import suppress
from pathlib import Path

from microstroke.document import MOST_BYTES
from microstroke.errors import InputError, quote
from microstroke.files import read_text
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.findings import Choice
from microstroke.knowledge.folder import LESSONS
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.patient.odds import describe_chance

PLACEHOLDER = re.compile(r"\{([^{}]*)\}|[{}]")
SHARE = re.compile(r"(\w+)=(\S+)(?: in (\w+))?")


def list_lesson_files(knowledge: Knowledge) -> dict[str, Path]:
    """List the lessons in order, by name: `2-embolus.txt` is the lesson `embolus`."""
    lessons = knowledge.document(LESSONS).mapping()
    paths = [Path(lessons[name].file) for name in sorted(lessons)]
    return {path.stem.partition("-")[2] or path.stem: path for path in paths}


def read_title(path: Path) -> str:
    """Return a lesson's title for a menu. Any fault is named once the lesson is opened."""
    with suppress(InputError):
        return read_text(path, MOST_BYTES).strip().partition("\n")[0].strip() or path.name
    return path.name


def read_lesson(path: Path, knowledge: Knowledge, prior: Prior) -> tuple[str, str]:
    """Return a lesson's title, which is its first line, and its text."""
    content = "\n".join(read_text(path, MOST_BYTES).splitlines())

    def fill_in(match: re.Match[str]) -> str:
        try:
            if match[1] is None:
                raise InputError(f"{quote(match[0])} has no partner")
            return _describe_figure(match[1], knowledge, prior)
        except InputError as error:
            line = content.count("\n", 0, match.start()) + 1
            raise InputError(f"{path}, line {line}: {error}") from None

    title, _, text = PLACEHOLDER.sub(fill_in, content).strip().partition("\n")
    if not text:
        raise InputError(f"{path}: a lesson needs a title on its first line, and a text below it")
    return title, text.strip()


def _describe_figure(placeholder: str, knowledge: Knowledge, prior: Prior) -> str:
    if placeholder == "prior":
        return _by_type(list(prior.shares))
    words = placeholder.split()
    if words[:2] == ["bleed", "with"]:
        answers = knowledge.questionnaire.read(word.partition("=")[::2] for word in words[2:])
        knowledge.questionnaire.check(answers)
        if not all("=" in word for word in words[2:]):
            raise InputError(f"{quote(placeholder)} needs a value for each finding")
        assessment = Assessment(knowledge, prior, answers)
        return describe_chance("hemorrhage", assessment.hemorrhage, assessment.stage)
    match = SHARE.fullmatch(placeholder)
    table = knowledge.tables.get(match[1]) if match else None
    if not (match and table and isinstance(table.finding, Choice) and match[3] in (None, *TYPES)):
        raise InputError(
            f"{quote(placeholder)} is not one of prior, FINDING=VALUE, FINDING=VALUE in TYPE, "
            "and bleed with FINDING=VALUE ..."
        )
    if not table.finding.read(match[2]):
        raise InputError(f"{quote(placeholder)} needs a known value")
    shares = table.shares_by_type @ table.options_by_code[table.finding.read(match[2])]
    return _percent(shares[TYPES.index(match[3])]) if match[3] else _by_type(shares.tolist())


def _by_type(shares: list[float]) -> str:
    return ", ".join(f"{format_type(t)} {_percent(s)}" for t, s in zip(TYPES, shares, strict=True))


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.005 else "under 1%"
