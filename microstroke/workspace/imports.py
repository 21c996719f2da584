"""Imports a table of cases into the registry, read as the last file like it was."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any, cast

import polars as pl

from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.dates import DateOrder
from microstroke.cohorts.same_patient import find_record_number, simplify_id
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Progress
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry.database import open_registry
from microstroke.registry.fields import read_site
from microstroke.registry.importing import Incoming, offer_cases, prepare_import, read_table
from microstroke.registry.merging import Choices, Source, merge_cases
from microstroke.registry.names import list_early_returns
from microstroke.registry.outcomes import Outcome
from microstroke.registry.queries import list_queries, write_queries
from microstroke.registry.store import SiteNames
from microstroke.workspace import hospitals
from microstroke.workspace.audits import Watch, watch_nothing
from microstroke.workspace.hospitals import KnownLayout
from microstroke.workspace.setup import add_site, open_knowledge


@frozen
class TableOptions:
    """Says how to read a table. What is not given is taken from the last file like it."""

    site: str = ""  # for the rows that name none
    profile: str | None = None
    date_order: DateOrder = "auto"
    id_prefix: str = ""
    ignores_site_column: bool = False
    is_afresh: bool = False  # nothing is taken from an earlier file
    queries: Path | None = None  # where to list the rows that are held back
    knowledge: Path | None = None


AS_BEFORE, ALL_OR_NOTHING = TableOptions(), Choices()


@frozen
class Imported:
    """Says what became of the rows and columns of an imported table."""

    incoming: Incoming
    outcome: Outcome
    earlier: KnownLayout | None  # the last file like it
    remembered: dict[str, str]  # what was taken from that
    queries: Counter[str] | None  # by kind

    @property
    def table(self) -> CaseTable:
        return self.incoming.table

    def compare_columns(self) -> tuple[list[str], list[str]]:
        """Return the columns that the last file had and this one lacks, and the new ones."""
        return (
            self.earlier.compare_columns(hospitals.list_columns(self.table))
            if self.earlier
            else ([], [])
        )

    def to_dict(self) -> dict[str, Any]:
        lacking, new = self.compare_columns()
        return self.outcome.to_dict() | {
            "rows": self.table.flow.read,
            "set_aside": self.table.flow.reasons(),
            "ignored_columns": self.incoming.ignored_columns,
            "lacking_columns": lacking,
            "new_columns": new,
            "remembered": self.remembered,
            "queries": self.queries,
            "notes": self.table.notes,
        }


def import_file(
    file: TableFile,
    options: TableOptions = AS_BEFORE,
    choices: Choices = ALL_OR_NOTHING,
    watch: Watch = watch_nothing,
) -> Imported:
    """Merge all of a table's cases or none, unless there is a place for the queries."""
    knowledge = open_knowledge(options.knowledge, learned=False)
    questionnaire, site = knowledge.questionnaire, read_site(options.site)
    with open_registry() as db:
        layouts = [] if options.is_afresh else hospitals.list_known_layouts(db, site)
        prefixes = {options.id_prefix, *(layout.id_prefix for layout in layouts)}
        early = _list_early_returns(db, choices, prefixes)
        with watch("Reading") as progress:
            table, layout = _read_as_before(file, options, layouts, questionnaire, early, progress)
        alike = hospitals.find_alike(layouts, layout.columns)
        earlier, recalled_site = next(iter(alike), None), None
        ignores = options.ignores_site_column or bool(earlier and earlier.ignores_site_column)
        is_list = not (table.cases.columns or table.has_times)  # of other files' late diagnoses
        sources = layouts if is_list else alike
        prefix = options.id_prefix or hospitals.choose_id_prefix(db, sources, table)
        incoming = prepare_import(table, questionnaire, prefix, ignores)
        if not options.queries:
            incoming.refuse_faults(file.path)
        if not (site or incoming.is_export):
            earlier, site = hospitals.recall_site(db, alike, incoming.table, prefix)
            own = None if incoming.table.sites else add_site(knowledge).site.name or None
            recalled_site, site = None if site == own else site, site or own
        if site:
            _check_site_column(db, incoming, site)
        is_guess = bool(recalled_site and not hospitals.has_reused_ids(db, recalled_site))
    layout = replace(layout, site=site, ignores_site_column=ignores, id_prefix=prefix)
    ids = replace(incoming.ids, has_guessed_site=is_guess)
    to_remember = {} if incoming.is_export else asdict(layout)
    source = Source(file.path.name, file.sha256, incoming.recorded, ids, layout=to_remember)
    counts: Counter[str] = Counter()

    def write_sheet(db: Connection, outcome: Outcome) -> None:
        if options.queries:
            care_faults = _find_care_faults(incoming.table, knowledge)
            queries = list(list_queries(db, incoming, outcome, care_faults))
            counts.update(query.kind for query in queries)
            if not choices.dry_run:
                write_queries(queries, options.queries)

    choices = replace(choices, holds_back=bool(options.queries))
    with open_registry(create=not choices.dry_run) as db, watch("Importing") as progress:
        cases = offer_cases(incoming.place_at(site), questionnaire, progress)
        outcome = merge_cases(db, cases, source, choices, write_sheet)
    taken = {
        "profile": layout.profile and not options.profile and table.layout.name,
        "sheet": not file.sheet_name and layout.sheet,
        "id prefix": not options.id_prefix and prefix,
        "site": recalled_site,
    }
    remembered = {what: str(value) for what, value in taken.items() if value}
    return Imported(incoming, outcome, earlier, remembered, counts if options.queries else None)


def check_for_import(
    file: TableFile,
    profile: str | None = None,
    date_order: DateOrder = "auto",
    knowledge: Path | None = None,
) -> None:
    """Raise the InputError with which an import would refuse to read a table, if there is one."""
    questionnaire = open_knowledge(knowledge, learned=False).questionnaire
    table = read_table(file, profile, date_order, questionnaire)
    prepare_import(table, questionnaire).refuse_faults(file.path)


def _list_early_returns(db: Connection, choices: Choices, prefixes: set[str]) -> set[str]:
    """List the ids, as a file has them, under which a row on any other day is a further stroke."""
    added = (name for name, how in choices.settled.items() if how == "add")
    names = list_early_returns(db).union(map(find_record_number, added))
    return names | {simplify_id(name.removeprefix(p.lower())) for name in names for p in prefixes}


def _find_care_faults(table: CaseTable, knowledge: Knowledge) -> pl.DataFrame:
    """Return the cells about the care that cannot be read or be true, which hold back no row."""
    from microstroke.care.audit import audit_care_table

    table = replace(table, faults=table.care_faults)
    with suppress(InputError):  # the table has no times, or the site file no usable scheme
        knowledge = add_site(knowledge)
        scheme = knowledge.care.choose_scheme(knowledge.site, None)
        return audit_care_table(table, knowledge, scheme).faults
    return table.faults


def _read_as_before(
    file: TableFile,
    options: TableOptions,
    layouts: list[KnownLayout],
    questionnaire: Questionnaire,
    early_returns: set[str],
    progress: Progress,
) -> tuple[CaseTable, KnownLayout]:
    """Read a table with the profile, sheet and order of dates of the last file like it."""
    path, content, order = file.path, file.take_content(), options.date_order
    earlier, columns = hospitals.recognize_file(
        path, file.sheet_name, content, layouts, questionnaire
    )
    sheet = file.sheet_name or (earlier.sheet if earlier else None)
    recalled = earlier.open_profile() if earlier and not options.profile else None

    def read(dates: DateOrder) -> CaseTable:
        own, profile = TableFile(path, sheet, content), options.profile or recalled
        try:
            return read_table(own, profile, dates, questionnaire, early_returns, progress)
        except InputError as error:
            if not (earlier and recalled) or error.field == "date_order":
                raise
            raise InputError(f"{error}\n{earlier.explain_use(columns)}", "remembered") from None

    try:
        table = read(order)
    except InputError as error:  # the file's own dates come first, where they show their order
        if not (error.field == "date_order" and order == "auto" and earlier):
            raise
        table = read(order := cast(DateOrder, earlier.date_order or order))
    profile = options.profile or (earlier.profile if earlier else None)
    return table, KnownLayout(
        file=path.name.encode(errors="replace").decode(),
        columns=hospitals.list_columns(table),
        used=[column.name for column in table.reading.columns if column.gives],
        profile=profile and hospitals.name_profile(profile),
        profile_text=table.layout.profile.text if profile and table.layout.profile else "",
        sheet=sheet,
        date_order=table.reading.date_order or (None if order == "auto" else order),
    )


def _check_site_column(db: Connection, incoming: Incoming, site: str) -> None:
    """Refuse a table whose sites are others than the one given. The column may be the lesion's."""
    table, sites, cells = incoming.table, SiteNames(db), incoming.fields["site"]
    named = {sites.settle(name) for name in cells.drop_nulls().unique()}
    others = sorted(str(name) for name in named - {sites.settle(site)})
    is_for_blanks = cells.has_nulls() and len(others) < len(named)
    if others and table.layout.site is not None and not is_for_blanks:
        column = quote(table.reading.columns[table.layout.site].name)
        names = ", ".join(map(quote, others[:3]))
        message = f"the file's site is {quote(site)}, but its column {column} has {names}"
        raise InputError(message, "site_column")
