"""Merges a table's rows or another registry's cases into this registry."""

from collections.abc import Callable, Collection, Iterable
from contextlib import nullcontext
from dataclasses import field, replace
from itertools import groupby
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
from microstroke.registry.duplicates import Pair
from microstroke.registry.erasing import ErasedCases
from microstroke.registry.fields import compact, read_site, read_text
from microstroke.registry.matching import DOUBTS, Matcher, RowIds, Verdict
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
        self.columns = None if source.registry else source.findings
        self.sites = store.SiteNames(db)
        self.matcher = Matcher(db, source.ids, source.findings, self._find_conflicts)
        self.erased = None if choices.brings_back else ErasedCases(db)
        self.settled = {simplify_id(name): name for name in choices.settled}
        self.needed: set[str] = set()  # those of `settled` that did settle something
        self.unmatched: list[Case] = []
        self.withdrawn: list[int] = []

    def merge(self, batch: list[Case]) -> None:
        """Merge the offers that are plainly known, and put the others by for `finish`."""
        names = {site: self.sites.settle(site) for site in dict.fromkeys(o.site for o in batch)}
        if any(site != usual for site, usual in names.items()):
            batch = [offer._replace(site=names[offer.site]) for offer in batch]
        self.outcome.sites.update(offer.site for offer in batch)
        self.outcome.days.update(offer.admitted for offer in batch)
        if not self.step.after_case:  # the registry is empty
            self._add(self._drop_erased(batch))
            return
        for offer, case in self.matcher.match_plainly(batch):
            if case:
                self._update(offer, case, "same")
            else:
                self.unmatched.append(offer)

    def finish(self) -> Outcome:
        """Merge the offers that were not plainly known, and name what needs a look."""
        outcome, db, step, matcher = self.outcome, self.db, self.step, self.matcher
        if self.unmatched:
            self._merge_unmatched()
        is_cumulative = matcher.matched and self.columns  # and no list of late diagnoses
        missing = matcher.list_missing(outcome.days, step.after_case) if is_cumulative else []
        outcome.missing = store.list_ids(db, missing)
        outcome.withdrawn = store.list_ids(db, self.withdrawn)
        self.needed.update(map(find_record_number, outcome.further))  # --add may have parted them
        outcome.not_in_conflict = [n for key, n in self.settled.items() if key not in self.needed]
        seekers = linking.list_shared_names(db)
        linked = linking.link_namesakes(step, seekers + matcher.further_names if seekers else [])
        outcome.joined += linked.joined
        has_changed = db.total_changes > self.changes_before
        store.note_findings(db, self.source.findings)
        outcome.duplicates = self._find_duplicates(linked.doubtful, missing)
        outcome.unsought = duplicates.explain_unsought(db)
        self._log(has_changed)
        return outcome

    def _find_duplicates(self, doubtful: list[Pair], missing: list[int]) -> list[tuple[str, str]]:
        """Name the likely duplicates of the file's cases, but refuse a whole site of them."""
        db, last_case, matched = self.db, self.step.after_case, self.matcher.matched
        copies = []
        if self.outcome.counts["added"] and last_case:
            copies = duplicates.find_copies(db, last_case, matched, set(missing))
            if not self.choices.separates_sites:
                duplicates.refuse_twin_sites(db, last_case, matched, copies)
        pairs = [*doubtful, *copies, *duplicates.find_alike_cases(db)]
        in_the_file = [pair for pair in pairs if pair[0] > last_case or matched.intersection(pair)]
        return store.name_duplicates(db, in_the_file)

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
        for offer, case, verdict in self.matcher.match(self.unmatched, self.outcome.days):
            if not case or verdict in ("further", "other"):
                new.append(offer)
                verdicts[offer.key] = verdict
            elif verdict in DOUBTS and not self._drop_erased([offer]):
                continue
            elif not self._update(offer, case, verdict):
                new.append(offer)
        new = self.matcher.give_free_ids(self._drop_erased(new))
        self.outcome.reused += [o.own_id for o in new if verdicts.get(o.key) == "other"]
        self.outcome.further += [o.own_id for o in new if verdicts.get(o.key) == "further"]
        self._add(new)

    def _list_offered_entries(self, offer: Case) -> set[str]:
        """List the ids of an offer's entries. A table's row, or a mere row elsewhere, has none."""
        other = self.source.registry
        return store.list_entry_ids(other.db, offer) if other else set()

    def _is_same_record(self, case: Case, offer: Case) -> bool:
        """Say whether an offer is another copy of a case's record, rather than a row about it."""
        if not self._list_offered_entries(offer):
            return False
        is_namesake = simplify_id(case.own_id) == simplify_id(offer.own_id)
        return case.key == offer.key or bool(offer.prediction_json) or is_namesake

    def _find_conflicts(self, case: Case, offer: Case) -> Changes:
        if offer.prediction_json:
            is_shared = self._list_offered_entries(offer) & store.list_entry_ids(self.db, case)
            return {"prediction": [None, None]} if case.prediction_json and not is_shared else {}
        if self._is_same_record(case, offer):
            return self._join_records(store.read_record(self.db, case), offer, None)[1]
        return compare_row(case, store.read_entries(self.db, case), offer, self.columns)[1]

    def _adds_nothing(self, case: Case, offer: Case) -> bool:
        if entries := self._list_offered_entries(offer):
            gains_site = offer.site and not case.site
            return entries <= store.list_entry_ids(self.db, case) and not gains_site
        return is_plainly_known(case, offer, self.matcher.unrecorded) or not any(
            compare_row(case, store.read_entries(self.db, case), offer, self.columns)
        )

    def _update(self, offer: Case, case: Case, verdict: Verdict) -> bool:
        """Give a stored case what an offer adds. Returns False if it is to be a case of its own."""
        outcome = self.outcome
        # Only a diagnosis that came from a table has no time.
        if case.diagnosis and not (offer.diagnosis or case.confirmed_at or offer.recorded_at):
            self.withdrawn.append(case.number)
        if verdict == "same" and self._adds_nothing(case, offer):
            outcome.counts["unchanged"] += 1
            return True
        case = store.read_again(self.db, case)  # another row may have changed it
        before, name = store.read_record(self.db, case), self._find_settled(case, offer)
        is_doubt = verdict in DOUBTS
        usual = None if is_doubt else self.choices.on_conflict
        choice = self.choices.settled[name] if name else usual
        if self._is_same_record(case, offer):
            record, conflicts = self._join_records(before, offer, choice)
        else:
            record, conflicts = self._join_row(case, before, offer, choice, is_doubt)
        if conflicts or is_doubt:
            conflict = Conflict(offer, case.id, conflicts, verdict if is_doubt else "conflicts")
            self.needed.add(simplify_id(name or ""))
            if choice == "add" and case.key != offer.key:
                return False
            if choice not in ("amend", "keep"):
                outcome.counts["in_conflict"] += 1
                outcome.conflicts.append(conflict)
                return True
            if choice == "amend":
                outcome.amendments.append(conflict)
        if verdict == "new_id":
            record = self._add_new_id(case, record, offer)
        if not has_news(before, record):
            outcome.counts["unchanged"] += 1
            return True
        after = store.write_record(self.db, case, record, self.step.number)
        if case.prediction_json and not offer.prediction_json and is_retimed(case, after):
            outcome.retimed.append(case.id)
        if case.prediction_json and verdict == "new_id":
            outcome.counts["linked"] += 1
        else:
            outcome.counts[
                "confirmed" if after.diagnosis and not case.diagnosis else "updated"
            ] += 1
        return True

    def _find_settled(self, case: Case, offer: Case) -> str | None:
        """Return the name under which the user has settled this conflict, if any."""
        names = [case.id, f"{case.site}/{case.own_id}"]
        if not self.matcher.ids.is_missing(offer):
            names += [offer.own_id, f"{offer.site}/{offer.own_id}"]
        return next(filter(None, (self.settled.get(simplify_id(name)) for name in names)), None)

    def _add_new_id(self, case: Case, record: Record, offer: Case) -> Record:
        """Have a case answer to a row's id. An imported case also takes that as its own."""
        if case.prediction_json:
            return add_alias(record, offer, self.author, self.now)
        # A row's number, by which version 0.1.0 named cases, is not worth answering to.
        if case.batch or case.own_id != offer.id:
            record = add_alias(record, case, self.author, self.now)
        store.fix_name(self.db, case, case.own_id)  # users and learned tables know it by that
        self.outcome.new_ids.append((case.id, offer.own_id))
        return record.amend_details({"id": offer.own_id}, self.author, self.now)

    def _join_row(
        self, case: Case, record: Record, offer: Case, choice: str | None, is_doubt: bool
    ) -> tuple[Record, Changes]:
        """Return a case's record with what a row adds, and their conflicts."""
        changes, conflicts = compare_row(case, record, offer, self.columns)
        if choice == "amend":
            changes |= conflicts
        elif choice == "keep" and is_doubt:  # it may be another case's row, so it adds nothing
            return decline(record, changes | conflicts, self.author, self.now), conflicts
        if "diagnosis" in changes and not changes["confirmed_by"][1]:
            changes |= {"confirmed_by": [None, self.choices.method]}
        record = apply_changes(record, changes, self.author, self.now)
        if choice == "keep":
            record = decline(record, conflicts, self.author, self.now)
        if (other := self.source.registry) and self._list_offered_entries(offer):
            record = record.join(linking.list_later_entries(other.read_record(offer).entries))
        return record, conflicts

    def _join_records(
        self, ours: Record, offer: Case, choice: str | None
    ) -> tuple[Record, Changes]:
        """Return the union of two copies of a record, and their conflicts."""
        assert self.source.registry
        theirs, takes_theirs = self.source.registry.read_record(offer), choice == "amend"
        places = {
            place: pair
            for place, pair in find_conflicts(ours, theirs).items()
            if place[1] != "site" or len({self.sites.settle(e.values["site"]) for e in pair}) > 1
        }
        keeper = replace(self.author, reason=f"kept against {self.file}")
        author = self.author if takes_theirs else keeper
        record = settle_conflicts(ours.join(theirs.entries), places, takes_theirs, author, self.now)
        return self._add_site(record, offer), describe_conflicts(places)

    def _add_site(self, record: Record, offer: Case) -> Record:
        """Give a record the site that it lacks, or this registry's spelling of the one it has."""
        own = record.details.get("site")
        if not offer.site or (own and simplify_site(own) != simplify_site(offer.site)):
            return record
        return record.amend_details({"site": offer.site}, self.author, self.now)

    def _drop_erased(self, offers: list[Case]) -> list[Case]:
        """Return the offers that were not deleted here, and count the others."""
        if not (self.erased and self.erased.keys):
            return offers
        rest = []
        for offer in offers:
            if self.erased.holds(offer, has_id=not self.matcher.ids.is_missing(offer)):
                self.outcome.counts["deleted"] += 1
                self.outcome.deleted.append(offer.own_id)
            else:
                rest.append(offer)
        return rest

    def _add(self, offers: list[Case]) -> None:
        other, outcome = self.source.registry, self.outcome
        outcome.counts["added"] += len(offers)
        if not self.source.findings:
            outcome.without_findings += [offer.own_id for offer in offers]
        if self.source.ids and not self.source.ids.are_row_numbers:
            named = {*outcome.further, *outcome.reused}
            further = (o.own_id for o in offers if "#" in o.own_id and FURTHER.search(o.own_id, 1))
            outcome.further += [own_id for own_id in further if own_id not in named]
        for has_entries, group in groupby(offers, lambda o: bool(self._list_offered_entries(o))):
            if not (other and has_entries):
                store.add_rows(self.db, group, self.step.time, self.choices.method)
                continue
            for offer in group:
                record = self._add_site(other.read_record(offer), offer)
                record = record.amend_details({"id": offer.own_id}, self.author, self.now)
                store.add_case(self.db, offer, record, self.step.number)
