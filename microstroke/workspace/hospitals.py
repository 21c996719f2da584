"""Knows a hospital's file again by its columns, from the imports that still stand."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import field, replace
from pathlib import Path
from sqlite3 import Connection

from microstroke.cohorts.profile import Profile, list_shipped_profiles
from microstroke.cohorts.same_patient import find_record_number
from microstroke.cohorts.vocabulary import plain
from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.registry.names import Name, find_names
from microstroke.registry.steps import list_steps
from microstroke.registry.store import SiteNames

LEAST_SHARED = 0.6  # of the columns of two files that are one layout
Rows = list[tuple[str, str | None]]  # some of a file's ids, each with its day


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


def choose_id_prefix(db: Connection, alike: list[KnownLayout], rows: Rows) -> str:
    """Choose the prefix under which most of a file's rows are stored, or else the only one used."""
    used = dict.fromkeys(layout.id_prefix for layout in alike)
    if not any(used):
        return ""
    held = Counter(
        prefix
        for prefix in {"": None} | used
        for _ in _find_stored_names(db, [(prefix + own_id, day) for own_id, day in rows])
    )
    if held:
        return held.most_common(1)[0][0]
    return alike[0].id_prefix if len(used) == 1 else ""


def find_holding_sites(db: Connection, rows: Rows) -> list[str]:
    """List the sites that have most of a file's ids on their days, if any has some."""
    held = Counter(name.site for name in _find_stored_names(db, rows) if name.site)
    return [site for site, count in held.items() if 2 * count > max(held.values())]


def _find_stored_names(db: Connection, rows: Rows) -> Iterator[Name]:
    names = find_names(db, (own_id for own_id, _ in rows))
    for own_id, day in rows:
        yield from (n for n in names.get(find_record_number(own_id), ()) if day and n.day == day)


def has_reused_ids(db: Connection, site: str) -> bool:
    """Say whether a site is known to give old ids to new patients, as by numbering each month."""
    sites = SiteNames(db)
    steps = (step for step in list_steps(db) if step.summary.get("reused"))
    return any(site in map(sites.settle, step.list_sites()) for step in steps)


def choose_hospital(
    db: Connection, alike: list[KnownLayout], columns: list[str], rows: Rows
) -> KnownLayout:
    """Choose the layout whose site has some of a file's ids on their days, or else the closest.

    Raises InputError if several sites fit as well.
    """
    by_site = {layout.site: layout for layout in reversed(alike) if layout.site}
    if len(by_site) < 2:
        return next(iter(by_site.values()), alike[0])
    fitting = [by_site[site] for site in find_holding_sites(db, rows) if site in by_site]
    fitting = fitting or [own for own in by_site.values() if own.measure_likeness(columns) == 1]
    if len(fitting) == 1 and fitting[0].profile == alike[0].profile:
        return fitting[0]
    sites = " and ".join(quote(site) for site in sorted(by_site))
    raise InputError(f"files with such columns have come from {sites}", "which_site")
