"""Merges a table's rows or another registry's cases into this registry."""

from collections.abc import Callable, Collection, Iterable
from contextlib import nullcontext
from dataclasses import field, replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Literal

from microstroke.cohorts.same_patient import FURTHER, find_record_number, simplify_id
from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.knowledge.site import simplify_site
from microstroke.record.changes import (
    Changes,
    describe_conflicts,
    find_conflicts,
    has_news,
    settle_conflicts,
)
from microstroke.record.views import Record
from microstroke.registry import duplicates, linking, store
from microstroke.registry.backup_file import open_backup
from microstroke.registry.case import Case
from microstroke.registry.database import copy_into_memory, open_registry, transaction
from microstroke.registry.erasing import ErasedCases
from microstroke.registry.fields import compact, read_site, read_text
from microstroke.registry.matching import DOUBTS, Match, Matcher, RowIds
from microstroke.registry.other_registry import OtherRegistry
from microstroke.registry.outcomes import Conflict, Outcome
from microstroke.registry.rows import (
    add_alias,
    apply_changes,
    compare_row,
    decline,
    is_plainly_known,
    is_retimed,
)
from microstroke.registry.steps import OpenStep

# Import nothing; leave those cases as they are; take the file's values; or keep those here.
OnConflict = Literal["stop", "skip", "amend", "keep"]
Settlement = Literal["amend", "keep", "add"]


@frozen
class Choices:
    """Says how the user wants cases to be merged."""

    method: str | None = None  # for diagnoses that do not say how they were confirmed
    on_conflict: OnConflict = "stop"
    settled: dict[str, Settlement] = field(default_factory=dict)  # by id, which outranks that
    holds_back: bool = False  # a case that is still in conflict, rather than the whole file
    dry_run: bool = False
    brings_back: bool = False  # the cases that were deleted here
    separates_sites: bool = False  # even two that have the same patients

    @property
    def stops(self) -> bool:
        """Whether a conflict that is left open stops the import."""
        return self.on_conflict != "skip" and not self.holds_back


@frozen
class Source:
    """Says where cases come from: a table with its `ids`, or a `registry`."""

    file: str
    sha256: str | None
    findings: Collection[str]  # that it records
    ids: RowIds | None = None
    registry: OtherRegistry | None = None
    layout: dict[str, Any] = field(default_factory=dict)  # to remember the table by


SKIPPING = Choices(on_conflict="skip")


def merge_registry(
    path: Path,
    choices: Choices = SKIPPING,
    site: str = "",
    id_prefix: str = "",
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Outcome:
    """Merge the cases of a portable file or a backup. `site` is for those that have none."""
    site_name, prefix = read_site(site), read_text(id_prefix, "id") or ""
    with open_backup(path) as backup, open_registry(create=not choices.dry_run) as db:
        other = OtherRegistry(backup.db, path)
        findings = store.list_stored_findings(other.db)
        source = Source(path.name, backup.checksum, findings, registry=other)
        return merge_cases(db, other.read_cases(prefix, site_name, progress), source, choices)


def merge_cases(
    db: Connection,
    batches: Iterable[list[Case]],
    source: Source,
    choices: Choices,
    before_commit: Callable[[Connection, Outcome], None] = lambda db, outcome: None,
) -> Outcome:
    """Add the new cases and bring the others up to date, in a way that can be undone."""
    # A dry run is the import itself, into a copy, so the two cannot differ.
    place = copy_into_memory(db) if choices.dry_run else nullcontext(db)
    with place as target, transaction(target):
        merger = _Merger(target, source, choices)
        for batch in batches:
            merger.merge(batch)
        outcome = merger.finish()
        outcome.is_refused = bool(outcome.conflicts) and choices.stops
        if outcome.is_refused and not choices.dry_run:
            heading = "these ids are in the registry with other content, so nothing was imported:"
            raise InputError(
                "\n".join([heading, *outcome.list_conflicts()]), outcome.field_at_fault
            )
        before_commit(target, outcome)
    return outcome


class _Merger:
    """Carries out one import."""

    def __init__(self, db: Connection, source: Source, choices: Choices) -> None:
        self.db, self.source, self.choices, self.outcome = db, source, choices, Outcome()
        self.file = source.file.encode(errors="replace").decode()
        self.step = OpenStep(db, "table", f"imported from {self.file}")
        self.author, self.now = self.step.author, self.step.now
        self.changes_before = db.total_changes
        if source.registry:
            self._adopt_renames(source.registry)
        self.sites = store.SiteNames(db)
        self.matcher = Matcher(db, source.ids, source.findings, self._find_conflicts)
        self.erased = None if choices.brings_back else ErasedCases(db)
        self.settled = {simplify_id(name): name for name in choices.settled}
        self.outcome.not_in_conflict = list(choices.settled)
        self.unmatched: list[Case] = []
        self.withdrawn: list[int] = []

    def merge(self, batch: list[Case]) -> None:
        names = {site: self.sites.settle(site) for site in dict.fromkeys(o.site for o in batch)}
        if any(site != usual for site, usual in names.items()):
            batch = [offer._replace(site=names[offer.site]) for offer in batch]
        self.outcome.sites.update(offer.site for offer in batch)
        self.outcome.days.update(offer.admitted for offer in batch)
        if not self.step.after_case:
            self._add(self._drop_erased(batch))
            return
        for offer, case in self.matcher.match_plainly(batch):
            if case:
                self._update(Match(offer, case, "same"))
            else:
                self.unmatched.append(offer)

    def finish(self) -> Outcome:
        outcome, db, step, matcher = self.outcome, self.db, self.step, self.matcher
        if self.unmatched:
            self._merge_unmatched()
        missing = []
        if matcher.matched and not self.source.registry:
            missing = matcher.list_missing(outcome.days, step.after_case)
        outcome.missing = store.list_ids(db, missing)
        further = set(map(find_record_number, outcome.further))  # --add may have told them apart
        outcome.not_in_conflict = [
            n for n in outcome.not_in_conflict if simplify_id(n) not in further
        ]
        outcome.withdrawn = store.list_ids(db, self.withdrawn)
        seekers = linking.list_shared_names(db)
        linked = linking.link_namesakes(step, seekers + matcher.further_names if seekers else [])
        outcome.joined += linked.joined
        has_changed = db.total_changes > self.changes_before
        store.note_findings(db, self.source.findings)
        pairs = [pair for pair in linked.doubtful if self._is_offered(pair)]
        if outcome.counts["added"] and step.after_case:
            copies = duplicates.find_copies(db, step.after_case, matcher.matched, set(missing))
            if not self.choices.separates_sites:
                duplicates.refuse_twin_sites(db, step.after_case, matcher.matched, copies)
            pairs += copies
        pairs += filter(self._is_offered, duplicates.find_alike_cases(db))
        outcome.duplicates = store.name_duplicates(db, pairs)
        outcome.unsought = duplicates.explain_unsought(db)
        self._log(has_changed)
        return outcome

    def _is_offered(self, pair: tuple[int, int]) -> bool:
        return pair[0] > self.step.after_case or not self.matcher.matched.isdisjoint(pair)

    def _log(self, has_changed: bool) -> None:
        """Log the import, unless it only repeats the last: undoing must still take that back."""
        source, previous = self.source, self.step.number - 1
        last = self.db.execute("SELECT sha256 FROM imports WHERE number = ?", [previous]).fetchone()
        if has_changed or last != (source.sha256,):
            summary = self.outcome.summarize()
            self.step.log("import", self.file, source.sha256, summary=summary, layout=source.layout)
        else:
            query = "UPDATE imports SET layout = ? WHERE number = ?"
            self.db.execute(query, [compact(source.layout), previous])

    def _adopt_renames(self, other: OtherRegistry) -> None:
        """Rename sites as the other registry has, unless either name was given up here."""
        for old, new in store.SiteNames(other.db).renames:
            sites = store.SiteNames(self.db)
            if (sites.follow(old), sites.follow(new)) == (old, new) and (
                (old, new) not in sites.renames
            ):
                stored, new = (sites.spellings.get(simplify_site(n), n) for n in (old, new))
                self.outcome.joined += linking.move_site(self.step, stored, new)[1].joined

    def _merge_unmatched(self) -> None:
        new, verdicts = [], {}
        for match in self.matcher.match(self.unmatched, self.outcome.days):
            if match.verdict in ("new", "further", "other"):
                new.append(match.offer)
                verdicts[match.offer.key] = match.verdict
            elif match.verdict in DOUBTS and not self._drop_erased([match.offer]):
                continue
            elif not self._update(match):
                new.append(match.offer)
        new = self.matcher.give_free_ids(self._drop_erased(new))
        for offer in new:
            if verdicts.get(offer.key) == "other":
                self.outcome.reused.append(offer.own_id)
            elif verdicts.get(offer.key) == "further":
                self.outcome.further.append(offer.own_id)
        self._add(new)

    def _list_offered_entries(self, offer: Case) -> set[str]:
        other = self.source.registry
        return store.list_entry_ids(other.db, offer) if other else set()

    def _is_same_record(self, case: Case, offer: Case) -> bool:
        """Say whether an offer is another copy of a case's record, rather than a row about it."""
        is_namesake = simplify_id(case.own_id) == simplify_id(offer.own_id)
        is_copy = case.key == offer.key or offer.prediction_json or is_namesake
        return bool(is_copy and self._list_offered_entries(offer))

    def _find_conflicts(self, case: Case, offer: Case) -> Changes:
        if offer.prediction_json:
            is_shared = self._list_offered_entries(offer) & store.list_entry_ids(self.db, case)
            return {"prediction": [None, None]} if case.prediction_json and not is_shared else {}
        if self._is_same_record(case, offer):
            return self._join_records(case, offer, None)[1]
        return self._compare_row(case, offer)[1]

    def _compare_row(self, case: Case, offer: Case) -> tuple[Changes, Changes]:
        columns = None if self.source.registry else self.source.findings
        return compare_row(case, store.read_entries(self.db, case), offer, columns)

    def _update(self, match: Match) -> bool:
        """Give a stored case what an offer adds. Returns False if it is to be a case of its own."""
        offer, case, verdict = match
        assert case
        # Only a diagnosis that came from a table has no time.
        if case.diagnosis and not (offer.diagnosis or case.confirmed_at or offer.recorded_at):
            self.withdrawn.append(case.number)
        if entries := self._list_offered_entries(offer):
            is_known = entries <= store.list_entry_ids(self.db, case) and (
                case.site or not offer.site
            )
        else:
            is_known = is_plainly_known(case, offer, self.matcher.unrecorded)
            is_known = is_known or not any(self._compare_row(case, offer))
        if is_known and verdict == "same":
            self.outcome.counts["unchanged"] += 1
            return True
        # Another row may have changed it meanwhile.
        (case,) = store.read_cases(self.db, "number = ?", [case.number])
        name = self._find_settled(case, offer)
        usual = None if verdict in DOUBTS else self.choices.on_conflict
        choice = self.choices.settled[name] if name else usual
        combine = self._join_records if self._is_same_record(case, offer) else self._join_row
        is_passed_over = choice == "keep" and verdict in DOUBTS  # it may be another case's row
        record, conflicts = combine(case, offer, "pass" if is_passed_over else choice)
        if conflicts or verdict in DOUBTS:
            conflict = Conflict(
                offer, case.id, conflicts, verdict if usual is None else "conflicts"
            )
            if name in self.outcome.not_in_conflict:
                self.outcome.not_in_conflict.remove(name)
            if choice == "add" and case.key != offer.key:
                return False
            if choice not in ("amend", "keep"):
                self.outcome.counts["in_conflict"] += 1
                self.outcome.conflicts.append(conflict)
                return True
            if choice == "amend":
                self.outcome.amendments.append(conflict)
        self._write(case, offer, record, verdict == "new_id")
        return True

    def _find_settled(self, case: Case, offer: Case) -> str | None:
        """Return the name under which the user has settled this conflict, if any."""
        names = [case.id, f"{case.site}/{case.own_id}"]
        if not (self.source.ids and self.source.ids.is_missing(offer)):
            names += [offer.own_id, f"{offer.site}/{offer.own_id}"]
        return next(filter(None, (self.settled.get(simplify_id(name)) for name in names)), None)

    def _write(self, case: Case, offer: Case, record: Record, has_new_id: bool) -> None:
        is_linked = has_new_id and case.prediction_json
        if is_linked:
            record = add_alias(record, offer, self.author, self.now)
        elif has_new_id:
            # A row's number, by which version 0.1.0 named cases, is not worth answering to.
            if case.batch or case.own_id != offer.id:
                record = add_alias(record, case, self.author, self.now)
            record = record.amend_details({"id": offer.own_id}, self.author, self.now)
            store.fix_name(self.db, case, case.own_id)  # users and learned tables know it by that
            self.outcome.new_ids.append((case.id, offer.own_id))
        fate = "unchanged"
        if has_news(store.read_record(self.db, case), record):
            is_confirmed = not case.diagnosis and record.details.get("diagnosis")
            fate = "linked" if is_linked else "confirmed" if is_confirmed else "updated"
            now = store.write_record(self.db, case, record, self.step.number)
            if case.prediction_json and not offer.prediction_json and is_retimed(case, now):
                self.outcome.retimed.append(case.id)
        self.outcome.counts[fate] += 1

    def _join_row(self, case: Case, offer: Case, choice: str | None) -> tuple[Record, Changes]:
        """Return a case's record with what a row adds, and their conflicts."""
        gains, conflicts = self._compare_row(case, offer)
        changes = {"amend": gains | conflicts, "pass": {}}.get(choice or "", gains)
        if "diagnosis" in changes and not changes["confirmed_by"][1]:
            changes = changes | {"confirmed_by": [None, self.choices.method]}
        record = apply_changes(store.read_record(self.db, case), changes, self.author, self.now)
        declined = {"keep": conflicts, "pass": gains | conflicts}.get(choice or "", {})
        record = decline(record, declined, self.author, self.now)
        if (other := self.source.registry) and self._list_offered_entries(offer):
            record = record.join(linking.list_later_entries(other.read_record(offer).entries))
        return record, conflicts

    def _join_records(self, case: Case, offer: Case, choice: str | None) -> tuple[Record, Changes]:
        """Return the union of two copies of a record, and their conflicts."""
        assert self.source.registry
        ours, theirs = store.read_record(self.db, case), self.source.registry.read_record(offer)
        places = {
            place: pair
            for place, pair in find_conflicts(ours, theirs).items()
            if place[1] != "site" or len({self.sites.settle(e.values["site"]) for e in pair}) > 1
        }
        author = self.author
        author = (
            author if choice == "amend" else replace(author, reason=f"kept against {self.file}")
        )
        record = ours.join(theirs.entries)
        record = settle_conflicts(record, places, choice == "amend", author, self.now)
        return self._add_site(record, offer), describe_conflicts(places)

    def _add_site(self, record: Record, offer: Case) -> Record:
        """Give a record the site that it lacks, or this registry's spelling of the one it has."""
        if not offer.site or simplify_site(
            record.details.get("site") or offer.site
        ) != simplify_site(offer.site):
            return record
        return record.amend_details({"site": offer.site}, self.author, self.now)

    def _drop_erased(self, offers: list[Case]) -> list[Case]:
        if not (self.erased and self.erased.keys):
            return offers
        ids, rest = self.source.ids or RowIds(), []
        for offer in offers:
            if self.erased.holds(offer, has_id=not ids.is_missing(offer)):
                self.outcome.counts["deleted"] += 1
                self.outcome.deleted.append(offer.own_id)
            else:
                rest.append(offer)
        return rest

    def _add(self, offers: list[Case]) -> None:
        other, outcome = self.source.registry, self.outcome
        outcome.counts["added"] += len(offers)
        if self.source.ids and not self.source.ids.are_row_numbers:
            named = {*outcome.further, *outcome.reused}
            further = (o.own_id for o in offers if "#" in o.own_id and FURTHER.search(o.own_id, 1))
            outcome.further += [own_id for own_id in further if own_id not in named]
        rows: list[tuple[Any, ...]] = []
        for offer in offers:
            if other and self._list_offered_entries(offer):
                record = self._add_site(other.read_record(offer), offer)
                record = record.amend_details({"id": offer.own_id}, self.author, self.now)
                self._insert(rows)  # first, so that the cases keep their order
                store.add_case(self.db, offer, record, self.step.number)
            else:
                method = offer.confirmed_by or (offer.diagnosis and self.choices.method)
                time = offer.recorded_at or self.step.time
                rows.append((time, *offer[2:5], method, *offer[6:-1]))
        self._insert(rows)

    def _insert(self, rows: list[tuple[Any, ...]]) -> None:
        if rows:
            self.db.executemany(store.INSERT, rows)
        rows.clear()
