"""Merges offered cases into the registry: all of them, or none."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import date, timedelta
from hashlib import sha256
from sqlite3 import Connection
from typing import Any, Literal

from microstroke.errors import InputError, quote
from microstroke.knowledge.site import simplify_site
from microstroke.registry import store
from microstroke.registry.database import transaction
from microstroke.registry.other_ids import (
    find_numbered_cases,
    find_respelled_cases,
    has_format_1_imports,
    list_missing,
)
from microstroke.registry.records import CONFIRMATION, compact, format_now
from microstroke.registry.twins import find_twins
from microstroke.registry.versions import (
    IMPORTED_FROM,
    LISTED,
    STORED,
    Changes,
    Difference,
    Entry,
    Version,
    add_corrections,
    compare_versions,
    read_versions,
    write_values,
)

OnConflict = Literal["stop", "skip", "amend"]
FATES = ("added", "confirmed", "updated", "unchanged", "in_conflict")
MOST_LISTED = 100
LONGEST_STAY = timedelta(days=28)
HAS_ID = f"id IN {LISTED} OR shared_id COLLATE NOCASE IN {LISTED}"
INSERT = (
    f"INSERT INTO cases (id, shared_id, {', '.join(STORED)}) VALUES (?, ?{', ?' * len(STORED)})"
)


@dataclass(frozen=True)
class Source:
    """Says where cases come from, and how they are to be merged."""

    file: str
    sha256: str | None
    is_registry: bool = False
    method: str | None = None  # for diagnoses that do not say how they were confirmed
    on_conflict: OnConflict = "stop"
    dry_run: bool = False
    sheets: tuple[str, ...] = ()  # of a workbook


@dataclass
class Outcome:
    """Counts the offered cases by what became of them."""

    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(FATES, 0))
    sites: Counter[str | None] = field(default_factory=Counter)
    days: Counter[str | None] = field(default_factory=Counter)  # of admission
    conflicts: list[str] = field(default_factory=list)  # the first few, in words
    amendments: list[str] = field(default_factory=list)  # the first few conflicts that were taken
    twins: list[tuple[str, str]] = field(default_factory=list)  # a new id, and its earlier twin
    missing: list[str] = field(default_factory=list)  # ids that it held before, and now lacks
    withdrawn: list[str] = field(default_factory=list)  # ids whose imported diagnosis it lacks
    field_at_fault: str = "conflicts"  # or why they may be two cases, which are never amended

    def list_conflicts(self) -> list[str]:
        more = self.counts["in_conflict"] - len(self.conflicts)
        return [*self.conflicts, f"and {more:,} more"] if more else self.conflicts

    def to_dict(self) -> dict[str, Any]:
        total = sum(self.counts.values())
        return {
            "rows": total,
            **self.counts,
            "already_present": total - self.counts["added"] - self.counts["in_conflict"],
            "sites": [{"site": site, "cases": count} for site, count in self.sites.items()],
            "conflicts": self.conflicts,
            "amendments": self.amendments,
            "identical": len(self.twins),
            "identical_ids": self.twins[:MOST_LISTED],
            "missing": len(self.missing),
            "missing_ids": self.missing[:MOST_LISTED],
            "withdrawn": len(self.withdrawn),
            "withdrawn_ids": self.withdrawn[:MOST_LISTED],
        }


def merge_cases(
    db: Connection, batches: Iterable[list[Version]], findings: Iterable[str], source: Source
) -> Outcome:
    """Add the new cases and bring the others up to date, in a way that can be undone."""
    with nullcontext() if source.dry_run else transaction(db):
        merger = _Merger(db, source)
        for batch in batches:
            merger.merge(batch)
        outcome = merger.finish()
        if outcome.conflicts and source.on_conflict != "skip" and not source.dry_run:
            heading = "these ids are in the registry with other content, so nothing was imported:"
            raise InputError(
                "\n".join([heading, *outcome.list_conflicts()]), outcome.field_at_fault
            )
        if not source.dry_run:
            store.note_findings(db, findings)
    return outcome


class _Merger:
    """Carries out one import. In a dry run it only counts."""

    def __init__(self, db: Connection, source: Source) -> None:
        self.db, self.source, self.outcome, self.time = db, source, Outcome(), format_now()
        self.file = source.file.encode(errors="replace").decode()
        self.after_case = self.find_last_case()
        self.number = db.execute("SELECT ifnull(max(number), 0) + 1 FROM imports").fetchone()[0]
        self.spellings = store.read_site_spellings(db)
        self.has_old_imports = has_format_1_imports(db)
        self.matched: set[int] = set()
        # Each differs from a stored case without a site, which another site's case may yet match.
        self.doubtful: list[tuple[Version, int, str]] = []
        self.new: dict[int, list[tuple[str, str | None, str | None]]] = defaultdict(list)

    def find_last_case(self) -> int:
        return int(self.db.execute("SELECT ifnull(max(number), 0) FROM cases").fetchone()[0])

    def merge(self, batch: list[Version]) -> None:
        namesakes, new = self._read_namesakes(batch, self.source.is_registry), []
        sites = dict.fromkeys(offer.site for offer in batch if offer.site)
        spellings = {site: self.spellings.setdefault(simplify_site(site), site) for site in sites}
        if any(site != usual for site, usual in spellings.items()):
            batch = [o._replace(site=spellings[o.site]) if o.site else o for o in batch]
        self.outcome.sites.update(offer.site for offer in batch)
        self.outcome.days.update(offer.admitted for offer in batch)
        numbered = find_numbered_cases(self.db, batch) if self.has_old_imports else {}
        for place, offer in enumerate(batch):
            if offer.prediction:
                offer = self._meet_consultation(offer, namesakes)
            if case := numbered.get(place):
                self._give_id(case, offer)
            elif not self._meet(offer, _choose_namesakes(offer, namesakes)):
                new.append(offer)
        self._add(self._meet_respelled(new) if new and self.after_case else new)

    def finish(self) -> Outcome:
        outcome, db = self.outcome, self.db
        for _, number, conflict in self.doubtful:
            if number not in self.matched:
                self._refuse(conflict, "no_site")
        self._add([offer for offer, number, _ in self.doubtful if number in self.matched])
        if self.matched and not self.source.is_registry:
            outcome.missing = list_missing(db, self.matched, outcome.days, self.after_case)
        if self.new:
            missing = set(outcome.missing)
            outcome.twins = find_twins(db, self.new, self.after_case, self.matched, missing)
        last = db.execute("SELECT sha256 FROM imports ORDER BY number DESC LIMIT 1").fetchone()
        has_changed = any(outcome.counts[fate] for fate in ("added", "confirmed", "updated"))
        # To repeat the last import makes no new one, so that undoing still takes that file back.
        if not self.source.dry_run and (has_changed or last != (self.source.sha256,)):
            row = [self.number, self.time, self.file, self.source.sha256, self.after_case]
            db.execute(
                "INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?)", [*row, self.find_last_case()]
            )
        return outcome

    def _read_namesakes(self, offers: list[Version], whole: bool) -> dict[str, list[Version]]:
        """Return the stored cases that have these cases' ids, at any site."""
        ids = [offer.id for offer in offers]
        ids += (name for offer in offers if offer.prediction for name in _list_ids(offer))
        found = defaultdict(list)
        cases = read_versions(self.db, HAS_ID, [json.dumps(ids)], whole)
        for case in cases:
            found[case.id].append(case)
        for case in cases:  # second, as a case's id counts for more than its name
            if case.name != case.id:
                found[case.name].append(case)
        return found

    def _meet_consultation(self, offer: Version, namesakes: dict[str, list[Version]]) -> Version:
        """Return a bedside case under the id that it has here, or under one that is free.

        Two devices may give the same id to different patients, but never the same prediction too.
        """
        usual, tagged = _list_ids(offer)
        for case in (*namesakes.get(usual, []), *namesakes.get(tagged, [])):
            if (case.recorded_at, case.prediction) == (offer.recorded_at, offer.prediction):
                return offer._replace(id=case.name, site=case.site or offer.site)
        is_taken = any(case.prediction for case in namesakes.get(offer.id, []))
        return offer._replace(id=tagged) if is_taken else offer

    def _meet(self, offer: Version, namesakes: list[Version]) -> bool:
        """Merge an offered case into its stored match. Returns False if there is none."""
        for case in namesakes:
            if case.site == offer.site:
                # Only a diagnosis that came from a table has no time.
                if case.diagnosis and not (
                    offer.diagnosis or case.confirmed_at or offer.recorded_at
                ):
                    self.outcome.withdrawn.append(case.name)
                if _is_plainly_known(case, offer):
                    self.matched.add(case.number)
                    self.outcome.counts["unchanged"] += 1
                else:
                    self._update(case, self._compare(case, offer))
                return True
        open_cases = [
            c for c in namesakes if not (offer.site and (c.site or c.number in self.matched))
        ]
        if len(open_cases) > 1:
            sites = ", ".join(quote(case.site or "") for case in open_cases)
            self._refuse(f"conflict: id {quote(offer.id)} is at the sites {sites}", "no_site")
        elif open_cases:
            case = open_cases[0]
            difference = self._compare(case, offer)
            if not difference.conflicts or (
                offer.prediction and offer.prediction == case.prediction
            ):
                self._update(case, difference)
            elif offer.site:
                self.doubtful.append((offer, case.number, _describe(case, difference.conflicts)))
            else:
                self._refuse(_describe(case, difference.conflicts), "no_site")
        return bool(open_cases)

    def _meet_respelled(self, offers: list[Version]) -> list[Version]:
        """Merge the cases whose ids are only written otherwise here, and return the rest."""
        whole, sheets = self.source.is_registry, self.source.sheets
        cases = find_respelled_cases(self.db, offers, self.after_case, whole, sheets)
        new = []
        for offer, case in zip(offers, cases, strict=True):
            if case is None or case.number in self.matched:
                new.append(offer)
            elif offer.id.count("/") > case.id.count("/"):
                self._give_id(case, offer)
            else:
                self._meet(offer, [case])
        return new

    def _give_id(self, case: Version, offer: Version) -> None:
        """Merge a case into a stored one that is to be known by its id from now on."""
        difference = self._compare(case, offer)
        difference.gains["id"] = [case.id, offer.id]
        self._update(case, difference)

    def _compare(self, case: Version, offer: Version) -> Difference:
        # A hospital's file goes on giving the value that was corrected here, which is no news.
        ours = case if self.source.is_registry else add_corrections(self.db, case)
        return compare_versions(ours, offer, self.source.is_registry)

    def _refuse(self, conflict: str, field_at_fault: str = "") -> None:
        self.outcome.counts["in_conflict"] += 1
        self.outcome.field_at_fault = field_at_fault or self.outcome.field_at_fault
        if len(self.outcome.conflicts) < MOST_LISTED:
            self.outcome.conflicts.append(conflict)

    def _update(self, case: Version, difference: Difference) -> None:
        self.matched.add(case.number)
        if difference.conflicts:
            words = _describe(case, difference.conflicts)
            if _is_another_stay(difference.conflicts):
                self._refuse(words, "another_stay")
                return
            if self.source.on_conflict != "amend":
                self._refuse(words)
                return
            if len(self.outcome.amendments) < MOST_LISTED:
                self.outcome.amendments.append(words.removeprefix("conflict: "))
        own = difference.gains | difference.conflicts
        if "diagnosis" in own and own["confirmed_by"][1] is None:
            own["confirmed_by"][1] = self.source.method
        changes = difference.told | own
        fate = "updated" if changes or difference.history else "unchanged"
        is_confirmed = "diagnosis" in changes and case.diagnosis is None
        self.outcome.counts["confirmed" if is_confirmed else fate] += 1
        if fate == "unchanged" or self.source.dry_run:
            return
        write_values(self.db, case, {name: new for name, (_, new) in changes.items()})
        self._add_history(case.number, [*difference.history, *self._write_entries(own)])
        self.db.execute(
            "INSERT INTO import_changes VALUES (?, ?, ?)",
            [case.number, self.number, compact(changes)],
        )

    def _write_entries(self, changes: Changes) -> list[Entry]:
        by_kind: dict[str, Changes] = defaultdict(dict)
        for name, (old, new) in changes.items():
            if old != new:
                by_kind["confirmed" if name in CONFIRMATION else "amended"][name] = [old, new]
        reason = IMPORTED_FROM + self.file
        return [(self.time, kind, compact(own), reason) for kind, own in by_kind.items()]

    def _add_history(self, number: int, entries: Iterable[Entry]) -> None:
        self.db.executemany(
            "INSERT INTO history VALUES (?, ?, ?, ?, ?, ?)",
            [(number, *entry, self.number) for entry in entries],
        )

    def _add(self, offers: list[Version]) -> None:
        self.outcome.counts["added"] += len(offers)
        for offer in offers if self.after_case else ():
            if not offer.prediction:
                self.new[hash(offer.answers)].append((offer.id, offer.diagnosis, offer.admitted))
        if self.source.dry_run or not offers:
            return
        rows = []
        for offer, name in zip(offers, self._name_cases(offers), strict=True):
            method = offer.confirmed_by or (offer.diagnosis and self.source.method)
            shared_id = None if name == offer.id else offer.id
            time = offer.recorded_at or self.time
            rows.append((name, shared_id, time, *offer[2:5], method, *offer[6 : len(STORED) + 1]))
        self.db.executemany(INSERT, rows)
        for number, offer in enumerate(offers, self.find_last_case() - len(offers) + 1):
            if offer.history:
                self._add_history(number, offer.history)
            if offer.consultation:
                write_values(
                    self.db, offer._replace(number=number), {"consultation": offer.consultation}
                )

    def _name_cases(self, offers: list[Version]) -> list[str]:
        """Name new cases. An id that sites share becomes SITE/ID, for the stored case as well."""
        ids = [offer.id for offer in offers]
        query = f"SELECT coalesce(shared_id, id) FROM cases WHERE {HAS_ID}"
        holders = Counter(ids + [own for (own,) in self.db.execute(query, [json.dumps(ids)])])
        shared = [offer.id for offer in offers if holders[offer.id] > 1]
        self.db.execute(
            "UPDATE OR IGNORE cases SET shared_id = id, id = site || '/' || id "
            f"WHERE id IN {LISTED} AND shared_id IS NULL AND site NOT NULL",
            [json.dumps(shared)],
        )
        names = [f"{o.site or ''}/{o.id}" if holders[o.id] > 1 else o.id for o in offers]
        # An earlier import may have had SITE/ as a prefix, and a case given an id keeps its name.
        may_clash = shared or self.after_case
        taken = {row[0] for row in store.read_by_ids(self.db, names)} if may_clash else set()
        return [f"{name}/{self.number}" if name in taken else name for name in names]


def _choose_namesakes(offer: Version, namesakes: dict[str, list[Version]]) -> list[Version]:
    """Return the cases with an offer's id. A row's number that was kept as a name is no id."""
    cases = namesakes.get(offer.id, [])
    if not (cases and offer.name) or offer.recorded_at:
        return cases
    return [case for case in cases if case.id == offer.id or f"/{case.id}" in case.name]


def _is_plainly_known(case: Version, offer: Version) -> bool:
    """Say quickly whether an offered case adds nothing, as most of a cumulative file's do."""
    return (
        offer.answers == case.answers
        and offer.diagnosis in (None, case.diagnosis)
        and offer.confirmed_by in (None, case.confirmed_by)
        and offer.admitted in (None, case.admitted)
        and offer.cannot_record in (None, case.cannot_record)
        and offer.confirmed_at in (None, case.confirmed_at)
        and offer.reference in (None, case.reference)
        and offer.note in (None, case.note)
        and offer.prediction in (None, case.prediction)
        and offer.consultation in (None, case.consultation)
        and offer.history in ((), case.history)
    )


def _is_another_stay(conflicts: Changes) -> bool:
    """Say whether a row is likelier a further stroke than a correction, by its day and findings."""
    days = [date.fromisoformat(day) for day in conflicts.get("admitted", ()) if day]
    is_apart = len(days) == 2 and abs(days[0] - days[1]) > LONGEST_STAY
    return is_apart and any(name not in Version._fields for name in conflicts)


def _list_ids(case: Version) -> tuple[str, str]:
    """Return a bedside case's own id, and the one that it has wherever that is taken."""
    tag = "-" + sha256(f"{case.recorded_at}{case.prediction}".encode()).hexdigest()[:6]
    return case.id.removesuffix(tag), case.id.removesuffix(tag) + tag


def _describe(case: Version, conflicts: Changes) -> str:
    values = [
        (name, *(quote(value) if value else "empty" for value in pair))
        for name, pair in conflicts.items()
        if pair[0] != pair[1] and (pair[1] or name not in CONFIRMATION)
    ]
    names = ", ".join(name for name, _, _ in values)
    told = "; ".join(f"{old} here, {new} in the file" for _, old, new in values[:3])
    return f"conflict: id {quote(case.name)} differs in {names} ({told})"
