"""The library's entry points. They use only what they are passed, never the data folder."""

from collections.abc import Mapping
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from microstroke.inference.assessment import Assessment, assess
from microstroke.knowledge.base import Knowledge, load_knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.questionnaire import Questionnaire

if TYPE_CHECKING:
    from microstroke.auditing.audit import Audit
    from microstroke.risks.person import Risk
    from microstroke.studying.study import Study

__all__ = ["Assessment", "Knowledge", "audit", "diagnose", "load_knowledge", "risk", "study"]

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
    return assess(base, base.prior(prior), _answers(base.questionnaire, findings), bleed_excluded)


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

    base, rival = _knowledge(knowledge), _knowledge(against) if against else None
    name = fspath(profile) if profile else None
    table = read_for_audit(TableFile(Path(path), sheet), base, name, by, rival)
    return audit_table(
        table,
        base,
        base.prior(prior),
        bleed_excluded=bleed_excluded,
        by=by,
        against=rival,
        strict=strict,
    )


def risk(findings: Mapping[str, object], *, knowledge: KnowledgeOrFolder = None) -> "Risk":
    """One person's risk of a first stroke. Values are as for `diagnose`."""
    from microstroke.risks.person import Risk

    base = _knowledge(knowledge)
    answers = _answers(base.risk.questionnaire, findings)
    base.risk.check(answers)
    return Risk(base, answers)


def study(
    path: str | PathLike[str],
    *,
    profile: str | PathLike[str] | None = None,
    sheet: str | None = None,
    prior: str | None = None,
    knowledge: KnowledgeOrFolder = None,
    **design: Any,
) -> "Study":
    """Compare models on a table. `design` takes the other options of `microstroke study`."""
    from microstroke.studying.design import Design, require_extra

    require_extra()
    from microstroke.studying.dataset import read_dataset
    from microstroke.studying.study import run_study

    base, plan = _knowledge(knowledge), Design(**design)
    chosen, name = base.prior(prior), fspath(profile) if profile else None
    data = read_dataset(Path(path), sheet, name, base, chosen, plan, lambda done, total: None)
    return run_study(data, plan, base, chosen, lambda done, total: None)


def _answers(questionnaire: Questionnaire, findings: Mapping[str, object]) -> Answers:
    return questionnaire.read((str(name), _text(value)) for name, value in findings.items())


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
