"""Imports a table of cases into the registry, and exports the registry as one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.dates import DateOrder
from microstroke.file_formats.table_file import TableFile
from microstroke.files import replace_output
from microstroke.registry.database import open_registry
from microstroke.registry.exporting import check_format, export_cases
from microstroke.registry.fields import read_method, read_site
from microstroke.registry.importing import offer_cases, read_for_import
from microstroke.registry.merging import OnConflict, Outcome, Source, merge_cases
from microstroke.workspace.audits import Watch, watch_nothing
from microstroke.workspace.setup import add_site, open_knowledge


@dataclass(frozen=True)
class Imported:
    """Says what became of the rows and columns of an imported table."""

    table: CaseTable
    outcome: Outcome
    ignored_columns: list[str]

    def to_dict(self) -> dict[str, Any]:
        return self.outcome.to_dict() | {
            "rows": self.table.flow.read,
            "set_aside": self.table.flow.reasons(),
            "ignored_columns": self.ignored_columns,
            "notes": self.table.notes,
        }


def import_file(
    file: TableFile,
    *,
    profile: str | None = None,
    site: str = "",
    date_order: DateOrder = "auto",
    id_prefix: str = "",
    confirmed_by: str | None = None,
    on_conflict: OnConflict = "stop",
    dry_run: bool = False,
    brings_back: bool = False,
    knowledge: Path | None = None,
    watch: Watch = watch_nothing,
) -> Imported:
    """Merge all of a table's cases, or none. `site` and `confirmed_by` are for rows without."""
    base = open_knowledge(knowledge, learned=False)
    questionnaire, method = base.questionnaire, read_method(confirmed_by) if confirmed_by else None

    def find_own_site() -> str | None:
        return add_site(base).site.name or None

    with watch("Reading") as progress:
        incoming = read_for_import(
            file,
            questionnaire,
            profile,
            id_prefix,
            read_site(site),
            find_own_site,
            date_order,
            progress,
        )
    sheets = tuple(incoming.table.reading.origin.sheets)
    source = Source(
        file.path.name, file.sha256, None, method, on_conflict, dry_run, brings_back, sheets
    )
    with open_registry(create=not dry_run) as db, watch("Importing") as progress:
        cases = offer_cases(incoming, questionnaire, progress)
        outcome = merge_cases(db, cases, [*incoming.cases.columns, *incoming.stamps], source)
    return Imported(incoming.table, outcome, incoming.ignored_columns)


def check_for_import(
    file: TableFile,
    profile: str | None = None,
    date_order: DateOrder = "auto",
    knowledge: Path | None = None,
) -> None:
    """Raise the InputError with which an import would refuse to read a table, if there is one."""
    questionnaire = open_knowledge(knowledge, learned=False).questionnaire
    read_for_import(
        file, questionnaire, profile, "", None, lambda: None, date_order, lambda done, total: None
    )


def export_registry(
    output: Path, *, knowledge: Path | None = None, watch: Watch = watch_nothing
) -> int:
    """Write every case to a file, replacing any that is there, and return how many they are."""
    check_format(output)
    questionnaire = open_knowledge(knowledge, learned=False).questionnaire
    with open_registry() as db, replace_output(output) as scratch, watch("Exporting") as progress:
        return export_cases(db, scratch, questionnaire, progress)
