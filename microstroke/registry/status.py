"""Sums up the registry: each site's cases and last file, the imports, and likely duplicates."""

from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any

from microstroke.frozen import frozen
from microstroke.registry import duplicates, linking, store
from microstroke.registry.database import open_registry
from microstroke.registry.steps import LoggedStep, list_steps


@dataclass
class SiteStatus:
    site: str | None
    cases: int = 0
    pending: int = 0
    pending_share: float = 0
    bedside: int = 0  # the cases that have a consultation
    last_admitted: str | None = None
    last_file: str | None = None
    last_imported_at: str | None = None
    months: dict[str, int] = field(default_factory=dict)  # of admission; "" if there is none
    former_names: list[str] = field(default_factory=list)


@frozen
class Status:
    sites: list[SiteStatus]
    imports: list[dict[str, Any]]  # with links and renames, the latest first
    duplicates: list[tuple[str, str]]
    unsought: str  # why there may be more duplicates than those


def read_status() -> Status:
    with open_registry() as db:
        steps = list_steps(db)
        imports = [
            {name: getattr(step, name) for name in ("number", "at", "kind", "file")} | step.summary
            for step in steps
        ]
        pairs = [pair for pair, _ in linking.find_namesakes(db, linking.list_shared_names(db))]
        named = store.name_duplicates(db, pairs + duplicates.find_alike_cases(db))
        return Status(_sum_up_sites(db, steps), imports, named, duplicates.explain_unsought(db))


def _sum_up_sites(db: Connection, steps: list[LoggedStep]) -> list[SiteStatus]:
    sites: dict[str | None, SiteStatus] = {}
    for name, month, cases, diagnosed, bedside, last in db.execute(
        "SELECT site, ifnull(substr(admitted, 1, 7), ''), count(*), count(diagnosis), "
        "count(prediction), max(admitted) FROM cases GROUP BY 1, 2 ORDER BY 1, 2"
    ).fetchall():
        site = sites.setdefault(name, SiteStatus(name))
        site.cases += cases
        site.pending += cases - diagnosed
        site.bedside += bedside
        site.pending_share, site.last_admitted = site.pending / site.cases, last
        site.months[month] = cases
    names = store.SiteNames(db)
    for old, _ in names.renames:
        if (name := names.settle(old)) in sites and name != old:
            sites[name].former_names.append(old)
    for step in reversed(steps):
        for name in sites.keys() & map(names.settle, step.list_sites()):
            sites[name].last_file, sites[name].last_imported_at = step.file, step.at
    return list(sites.values())
