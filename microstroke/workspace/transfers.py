"""Imports a table of cases into the registry, and exports the registry as one."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, cast

import polars as pl

from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.dates import DateOrder
from microstroke.cohorts.guessing import ColumnNames
from microstroke.cohorts.guide import open_sheet
from microstroke.cohorts.profile import Profile
from microstroke.cohorts.same_patient import find_record_number, simplify_id
from microstroke.errors import InputError, quote
from microstroke.file_formats.table_file import TableFile
from microstroke.files import replace_output
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry.database import open_registry
from microstroke.registry.exporting import check_format, export_cases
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

ROWS_THAT_TELL_A_SITE = 2_000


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
    remembered: dict[str, str | None]  # what was taken from that
    queries: Counter[str] | None  # by kind

    @property
    def table(self) -> CaseTable:
        return self.incoming.table

    def compare_columns(self) -> tuple[list[str], list[str]]:
        """Return the columns that the last file had and this one lacks, and the new ones."""
        return self.earlier.compare_columns(_list_columns(self.table)) if self.earlier else ([], [])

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
        early = _list_early_returns(
            db, choices, {options.id_prefix, *(k.id_prefix for k in layouts)}
        )
        with watch("Reading") as progress:
            read = partial(
                read_table, questionnaire=questionnaire, early_returns=early, progress=progress
            )
            table, layout = _read_as_before(file, options, layouts, read, questionnaire)
        alike = hospitals.find_alike(layouts, layout.columns)
        earlier = alike[0] if alike else None
        ignores = options.ignores_site_column or bool(earlier and earlier.ignores_site_column)
        prefix = options.id_prefix or hospitals.choose_id_prefix(db, alike, _list_some_rows(table))
        incoming = prepare_import(table, questionnaire, prefix, ignores)
        if not options.queries:
            incoming.refuse_faults(file.path)
        remembered = (
            {"profile": table.layout.name} if layout.profile and not options.profile else {}
        )
        remembered |= {"sheet": layout.sheet} if layout.sheet != file.sheet_name else {}
        remembered |= {"id prefix": prefix} if prefix != options.id_prefix else {}
        if not (site or incoming.is_export):
            earlier, site = _recall_site(db, incoming, alike)
            own = None if incoming.table.sites else add_site(knowledge).site.name or None
            remembered |= {"site": site} if site not in (None, own) else {}
            site = site or own
        if site:
            _check_site_column(db, incoming, site)
        is_guess = site and "site" in remembered and not hospitals.has_reused_ids(db, site)
    layout = replace(layout, site=site, ignores_site_column=ignores, id_prefix=prefix)
    ids = replace(incoming.ids, has_guessed_site=bool(is_guess))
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
    return {
        simplify_id(name.removeprefix(own.lower())) for name in names for own in {"", *prefixes}
    }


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
    read: Callable[[TableFile, Profile | str | None, DateOrder], CaseTable],
    questionnaire: Questionnaire,
) -> tuple[CaseTable, KnownLayout]:
    """Read a table with the profile, sheet and order of dates of the last file like it."""
    sheet, profile, earlier, columns = file.sheet_name, options.profile, None, []
    if any(layout.profile or layout.sheet or layout.date_order for layout in layouts):
        content = file.take_content()
        for own in [sheet] if sheet else dict.fromkeys([*(k.sheet for k in layouts), None]):
            with suppress(InputError):  # the reading itself will say what is wrong
                opened = open_sheet(TableFile(file.path, own, content), ColumnNames(questionnaire))
                columns = list(filter(None, opened.names))
                alike = hospitals.find_alike(layouts, columns)
                if earlier := next((k for k in alike if sheet or k.sheet == own), None):
                    sheet, profile = own, profile or earlier.profile
                    break
        file = TableFile(file.path, sheet, content)
    given = earlier.open_profile() if earlier and not options.profile else options.profile
    order = options.date_order
    try:
        try:
            table = read(file, given, order)
        except InputError as error:
            if not (error.field == "date_order" and order == "auto" and earlier):
                raise
            order = cast(DateOrder, earlier.date_order or order)
            table = read(TableFile(file.path, sheet, content), given, order)
    except InputError as error:
        if not (earlier and earlier.profile) or options.profile or error.field == "date_order":
            raise
        changes = zip(("It lacks", "New in it:"), earlier.compare_columns(columns), strict=True)
        told = "".join(f" {how} {', '.join(map(quote, names))}." for how, names in changes if names)
        message = (
            f"{error}\nIt was read with the profile of {earlier.file}, which it is like.{told}"
        )
        raise InputError(message, "remembered") from None
    return table, KnownLayout(
        file=file.path.name.encode(errors="replace").decode(),
        columns=_list_columns(table),
        used=[column.name for column in table.reading.columns if column.gives],
        profile=profile and hospitals.name_profile(profile),
        profile_text=table.layout.profile.text if profile and table.layout.profile else "",
        sheet=sheet,
        date_order=table.reading.date_order or (None if order == "auto" else order),
    )


def _recall_site(
    db: Connection, incoming: Incoming, alike: list[KnownLayout]
) -> tuple[KnownLayout | None, str | None]:
    """Return the last file of this table's hospital, and its site for the rows that name none."""
    if not alike:
        return None, None
    some, columns = (
        _list_some_rows(incoming.table, incoming.ids.prefix),
        _list_columns(incoming.table),
    )
    if not incoming.table.sites:
        earlier = hospitals.choose_hospital(db, alike, columns, some)
        return earlier, earlier.site
    holding = hospitals.find_holding_sites(db, some)
    return next(((k, k.site) for k in alike if [k.site] == holding), (alike[0], None))


def _list_some_rows(table: CaseTable, prefix: str = "") -> hospitals.Rows:
    """List the first ids with their days, by which a file's source is known. Without days, none."""
    if table.admitted is None:
        return []
    days = pl.Series(table.admitted[:ROWS_THAT_TELL_A_SITE]).cast(pl.String)
    return [(prefix + own_id, day) for own_id, day in zip(table.own_ids, days, strict=False)]


def _list_columns(table: CaseTable) -> list[str]:
    return [column.name for column in table.reading.columns if column.name]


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


def export_registry(
    output: Path, *, knowledge: Path | None = None, watch: Watch = watch_nothing
) -> int:
    """Write every case to a file, replacing any that is there, and return how many they are."""
    check_format(output)
    questionnaire = open_knowledge(knowledge, learned=False).questionnaire
    with open_registry() as db, replace_output(output) as scratch, watch("Exporting") as progress:
        return export_cases(db, scratch, questionnaire, progress)
