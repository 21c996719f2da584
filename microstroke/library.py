"""The library's entry points. They use only what they are passed, never the data folder."""

from collections.abc import Mapping
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from microstroke.inference.assessment import Assessment, assess
from microstroke.knowledge.base import Knowledge, load_knowledge

if TYPE_CHECKING:
    from microstroke.auditing.audit import Audit

__all__ = ["Assessment", "Knowledge", "audit", "diagnose", "load_knowledge"]

KnowledgeOrFolder = Knowledge | str | PathLike[str] | None


def diagnose(
    findings: Mapping[str, object],
    *,
    prior: str | None = None,
    knowledge: KnowledgeOrFolder = None,
    bleed_excluded: bool = False,
) -> Assessment:
    """Assess one adult with a stroke. Values are text, numbers, booleans or None (unknown).

    Raises InputError for an unknown finding or an impossible value.
    """
    base = _knowledge(knowledge)
    answers = base.questionnaire.read((str(name), _text(value)) for name, value in findings.items())
    return assess(base, base.prior(prior), answers, bleed_excluded)


def audit(
    path: str | PathLike[str],
    *,
    profile: str | PathLike[str] | None = None,
    sheet: str | None = None,
    prior: str | None = None,
    knowledge: KnowledgeOrFolder = None,
    bleed_excluded: bool = False,
    by: str | None = None,
    against: KnowledgeOrFolder = None,
    strict: bool = False,
) -> "Audit":
    """Replay a table of cases. The options are those of `microstroke audit`.

    Raises InputError for a file that cannot be read.
    """
    from microstroke.auditing.audit import audit_table
    from microstroke.auditing.inputs import read_for_audit
    from microstroke.cohorts.table_file import TableFile

    base = _knowledge(knowledge)
    return audit_table(
        read_for_audit(
            TableFile(Path(path), sheet), base, fspath(profile) if profile else None, by
        ),
        base,
        base.prior(prior),
        bleed_excluded=bleed_excluded,
        by=by,
        against=_knowledge(against) if against else None,
        strict=strict,
    )


def _text(value: object) -> str:
    if isinstance(value, list | tuple | set | frozenset):
        return "|".join(map(str, value))
    return "" if value is None else str(value)


def _knowledge(given: KnowledgeOrFolder) -> Knowledge:
    if given is None:
        return _shipped_knowledge()
    return given if isinstance(given, Knowledge) else load_knowledge(given)


@cache
def _shipped_knowledge() -> Knowledge:
    return load_knowledge()
