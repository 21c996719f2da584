"""Where an audit's cases come from: a file, or the registry."""

from typing import TYPE_CHECKING

from microstroke.cohorts.case_table import CaseTable, read_case_table
from microstroke.cohorts.flow import Stops
from microstroke.cohorts.recordable import CANNOT_RECORD
from microstroke.errors import InputError
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.table_file import TableFile
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.questionnaire import Questionnaire

if TYPE_CHECKING:
    from microstroke.auditing.registry_cases import AtTheTime


def read_for_audit(
    file: TableFile,
    knowledge: Knowledge,
    profile: str | None,
    by: str | None,
    against: Knowledge | None,
    progress: Progress = lambda done, total: None,
    stops: Stops | None = None,
) -> CaseTable:
    """Read what an audit needs of a file. An error says if --reading has more to show."""
    questionnaire, wanted = _choose_findings(knowledge, against)
    stops = stops or Stops()
    try:
        return read_case_table(
            file, questionnaire, wanted=wanted, profile=profile,
            extras=[CANNOT_RECORD, by] if by else [CANNOT_RECORD], progress=progress, stops=stops,
        )  # fmt: skip
    except InputError as error:
        if stops.causes and not stops.goes_on:
            raise InputError(f"{error}\n--reading shows how far the file was understood.") from None
        raise


def read_registry_for_audit(
    knowledge: Knowledge, against: Knowledge | None, progress: Progress
) -> tuple[CaseTable, "AtTheTime"]:
    from microstroke.auditing.registry_cases import read_registry
    from microstroke.registry.database import open_registry

    with open_registry() as db:
        table, at_the_time = read_registry(db, *_choose_findings(knowledge, against), progress)
    if not table.flow.read:
        raise InputError(
            "the registry has no cases yet: keep some at the bedside, or import a table"
        )
    return table, at_the_time


def list_audit_inputs(knowledge: Knowledge) -> list[str]:
    """The findings that can move the odds or raise a warning. Never imaging: it is the answer."""
    ruled = (name for rule in knowledge.rules.warnings for name in list_findings(rule.when))
    return [name for name in dict.fromkeys([*knowledge.tables, *ruled]) if name != "imaging"]


def _choose_findings(
    knowledge: Knowledge, against: Knowledge | None
) -> tuple[Questionnaire, list[str]]:
    """A comparison must see the findings that only the other knowledge uses."""
    other = against or knowledge
    wanted = dict.fromkeys([*list_audit_inputs(knowledge), *list_audit_inputs(other)])
    return knowledge.questionnaire.add_findings_of(other.questionnaire), list(wanted)
