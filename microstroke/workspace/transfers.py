"""Imports a table of cases into the registry, and exports the registry as one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from microstroke.cohorts.case_table import CaseTable
from microstroke.file_formats.table_file import TableFile
from microstroke.files import replace_output
from microstroke.registry.database import open_registry
from microstroke.registry.exporting import check_format, export_cases
from microstroke.registry.importing import import_cases, read_for_import
from microstroke.registry.records import read_method
from microstroke.workspace.audits import Watch, watch_nothing
from microstroke.workspace.setup import open_knowledge


@dataclass(frozen=True)
class Imported:
    """Says what became of the rows and columns of an imported table."""

    table: CaseTable
    added: int
    already_present: int
    ignored_columns: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": self.table.flow.read,
            "added": self.added,
            "already_present": self.already_present,
            "set_aside": self.table.flow.reasons(),
            "ignored_columns": self.ignored_columns,
            "notes": self.table.notes,
        }


def import_file(
    file: TableFile,
    *,
    profile: str | None = None,
    id_prefix: str = "",
    confirmed_by: str | None = None,
    knowledge: Path | None = None,
    watch: Watch = watch_nothing,
) -> Imported:
    """Add all of a table's cases, or none. `confirmed_by` is for diagnoses that do not say."""
    questionnaire = open_knowledge(knowledge, learned=False).questionnaire
    method = read_method(confirmed_by) if confirmed_by else None
    with watch("Reading") as progress:
        incoming = read_for_import(file, questionnaire, profile, id_prefix, method, progress)
    with open_registry(create=True) as db, watch("Importing") as progress:
        added = import_cases(db, incoming, questionnaire, progress)
    return Imported(incoming.table, added, incoming.cases.count - added, incoming.ignored_columns)


def export_registry(
    output: Path, *, knowledge: Path | None = None, watch: Watch = watch_nothing
) -> int:
    """Write every case to a file, replacing any that is there, and return how many they are."""
    check_format(output)
    questionnaire = open_knowledge(knowledge, learned=False).questionnaire
    with open_registry() as db, replace_output(output) as scratch, watch("Exporting") as progress:
        return export_cases(db, scratch, questionnaire, progress)
