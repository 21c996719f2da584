"""Knows a hospital's file again by its columns, from the imports that still stand."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import field, replace
from pathlib import Path
from sqlite3 import Connection

from microstroke.cohorts.case_table import CaseTable
from microstroke.cohorts.guessing import ColumnNames
from microstroke.cohorts.guide import open_sheet
from microstroke.cohorts.profile import Profile, list_shipped_profiles
from microstroke.cohorts.same_patient import find_record_number
from microstroke.cohorts.vocabulary import plain
from microstroke.errors import InputError, quote
from microstroke.file_formats.table_file import TableFile
from microstroke.frozen import frozen
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.registry.names import Name, find_names
from microstroke.registry.steps import list_steps
from microstroke.registry.store import SiteNames

LEAST_SHARED = 0.6  # of the columns of two files that are one layout
ROWS_THAT_TELL_A_SOURCE = 2_000


@frozen
class KnownLayout:
    """Says how a file was imported, so that the next one like it needs no options."""

    file: str
    columns: list[str]
    used: list[str] = field(default_factory=list)  # the columns that gave something
    site: str | None = None  # of the rows that named none
    profile: str | None = None  # a shipped one's name, or a path
    profile_text: str = ""
    sheet: str | None = None
    date_order: str | None = None
    ignores_site_column: bool = False
    id_prefix: str = ""

    def open_profile(self) -> Profile | None:
        """Open the profile as it is now or, if its file is gone, as it was then."""
        if not self.profile:
            return None
        if self.profile in list_shipped_profiles() or Path(self.profile).exists():
            return Profile.open(self.profile)
        return Profile.parse(self.profile_text, Path(self.profile).stem)

    def measure_likeness(self, columns: Iterable[str]) -> float:
        own, other = set(map(plain, self.columns)), set(map(plain, columns))
        return len(own & other) / max(len(own), len(other), 1)

    def compare_columns(self, columns: list[str]) -> tuple[list[str], list[str]]:
        """Return the columns that a later file lacks, and those that are new in it."""
        own, other = set(map(plain, self.columns)), set(map(plain, columns))
        return (
            [name for name in self.columns if plain(name) not in other],
            [name for name in columns if plain(name) not in own],
        )

    def explain_use(self, columns: list[str]) -> str:
        """Say that a file was read with this layout's profile, and how their columns differ."""
        changes = zip(("It lacks", "New in it:"), self.compare_columns(columns), strict=True)
        told = "".join(f" {how} {', '.join(map(quote, names))}." for how, names in changes if names)
        return f"It was read with the profile of {self.file}, which it is like.{told}"


def list_columns(table: CaseTable) -> list[str]:
    return [column.name for column in table.reading.columns if column.name]


def name_profile(given: str) -> str:
    """Name a profile so that it is found from any folder."""
    return given.lower() if given.lower() in list_shipped_profiles() else str(Path(given).resolve())


def list_known_layouts(db: Connection, site: str | None) -> list[KnownLayout]:
    """List the layouts, the latest first. With a `site`, only those in which it has come."""
    sites = SiteNames(db)
    return [
        replace(KnownLayout(**step.layout), site=sites.settle(step.layout["site"]))
        for step in list_steps(db)
        if step.layout and (not site or sites.settle(site) in map(sites.settle, step.list_sites()))
    ]


def find_alike(layouts: list[KnownLayout], columns: list[str]) -> list[KnownLayout]:
    """List the layouts that a file may have: the closest first, and among those the latest."""
    alike = [layout for layout in layouts if layout.measure_likeness(columns) >= LEAST_SHARED]
    return sorted(alike, key=lambda layout: -layout.measure_likeness(columns))


def recognize_file(
    path: Path,
    sheet: str | None,
    content: bytes,
    layouts: list[KnownLayout],
    questionnaire: Questionnaire,
) -> tuple[KnownLayout | None, list[str]]:
    """Find the last file like one that is yet to be read, and return it with this one's columns."""
    if not any(layout.profile or layout.sheet or layout.date_order for layout in layouts):
        return None, []  # none of them could help
    for own in [sheet] if sheet else dict.fromkeys([*(layout.sheet for layout in layouts), None]):
        with suppress(InputError):  # the reading itself will say what is wrong
            opened = open_sheet(TableFile(path, own, content), ColumnNames(questionnaire))
            columns = list(filter(None, opened.names))
            for layout in find_alike(layouts, columns):
                if sheet or layout.sheet == own:
                    return layout, columns
    return None, []


def choose_id_prefix(db: Connection, alike: list[KnownLayout], table: CaseTable) -> str:
    """Choose the prefix under which most of a file's rows are stored, or else the only one used."""
    used = dict.fromkeys(layout.id_prefix for layout in alike)
    if not any(used):
        return ""
    held = Counter(p for p in {"": None} | used for _ in _find_stored_names(db, table, p))
    if held:
        return held.most_common(1)[0][0]
    return alike[0].id_prefix if len(used) == 1 else ""


def recall_site(
    db: Connection, alike: list[KnownLayout], table: CaseTable, prefix: str
) -> tuple[KnownLayout | None, str | None]:
    """Return the last file of a table's hospital, and its site for the rows that name none.

    That is the site which has the table's ids on their days, or else the only one with its very
    columns. Raises InputError if several sites fit as well.
    """
    by_site = {layout.site: layout for layout in reversed(alike) if layout.site}
    if not by_site or (len(by_site) == 1 and not table.sites):
        earlier = next(iter([*by_site.values(), *alike]), None)
        return earlier, earlier.site if earlier else None
    held = Counter(name.site for name in _find_stored_names(db, table, prefix) if name.site)
    holding = [site for site, count in held.items() if 2 * count > max(held.values())]
    fitting = [by_site[site] for site in holding if site in by_site]
    if table.sites:
        return (fitting[0], fitting[0].site) if fitting and len(holding) == 1 else (alike[0], None)
    columns = list_columns(table)
    fitting = fitting or [own for own in by_site.values() if own.measure_likeness(columns) == 1]
    if len(fitting) == 1 and fitting[0].profile == alike[0].profile:
        return fitting[0], fitting[0].site
    sites = " and ".join(quote(site) for site in sorted(by_site))
    raise InputError(f"files with such columns have come from {sites}", "which_site")


def has_reused_ids(db: Connection, site: str) -> bool:
    """Say whether a site is known to give old ids to new patients, as by numbering each month."""
    sites = SiteNames(db)
    steps = (step for step in list_steps(db) if step.summary.get("reused"))
    return any(site in map(sites.settle, step.list_sites()) for step in steps)


def _find_stored_names(db: Connection, table: CaseTable, prefix: str) -> Iterator[Name]:
    """Yield the stored names that have the id and the day of one of a table's first rows."""
    if table.admitted is None:
        return
    ids = prefix + table.own_ids.head(ROWS_THAT_TELL_A_SOURCE)
    names, days = find_names(db, ids), table.admitted[: len(ids)].astype(str)
    for own_id, day in zip(ids, days, strict=True):
        yield from (name for name in names.get(find_record_number(own_id), ()) if name.day == day)
