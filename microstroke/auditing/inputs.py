"""Where an audit's cases come from: a file, or the registry."""

from typing import TYPE_CHECKING

from microstroke.cohorts.case_table import CaseTable, read_case_table
from microstroke.cohorts.columns import Progress
from microstroke.cohorts.table_file import TableFile
from microstroke.errors import InputError
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.conditions import findings_in

if TYPE_CHECKING:
    from microstroke.auditing.registry_cases import AtTheTime


def read_for_audit(
    file: TableFile,
    knowledge: Knowledge,
    profile: str | None,
    by: str | None,
    progress: Progress = lambda done, total: None,
) -> CaseTable:
    return read_case_table(
        file,
        knowledge.questionnaire,
        wanted=audit_inputs(knowledge),
        profile=profile,
        extras=["confirmed_by", *([by] if by else [])],
        progress=progress,
    )


def read_registry_for_audit(
    knowledge: Knowledge, progress: Progress
) -> tuple[CaseTable, "AtTheTime"]:
    from microstroke.auditing.registry_cases import read_registry
    from microstroke.registry.database import open_registry

    with open_registry() as db:
        table, at_the_time = read_registry(db, knowledge, audit_inputs(knowledge), progress)
    if not table.flow.read:
        raise InputError(
            "the registry has no cases yet: keep some at the bedside, or import a table"
        )
    return table, at_the_time


def audit_inputs(knowledge: Knowledge) -> list[str]:
    """The findings that can move the odds or raise a warning. Never imaging: it is the answer."""
    ruled = (name for rule in knowledge.rules.warnings for name in findings_in(rule.when))
    return [name for name in dict.fromkeys([*knowledge.tables, *ruled]) if name != "imaging"]
