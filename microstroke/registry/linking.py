"""Joins two cases that are one stroke or says that they are not, and renames a site."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from microstroke.cohorts.same_patient import (
    COMPARED_FIRST,
    FEWEST_BITS,
    LONGEST_STAY,
    MOST_COMPARED,
    OVER_MIDNIGHT,
    count_days,
    count_shared_bits,
    do_diagnoses_agree,
    find_record_number,
    list_differences,
)
from microstroke.errors import InputError, describe_unknown, quote
from microstroke.knowledge.site import simplify_site
from microstroke.record.entries import Entry
from microstroke.record.views import REMARK, Record, read_values
from microstroke.registry import names, store
from microstroke.registry.case import Case
from microstroke.registry.database import open_registry, transaction
from microstroke.registry.erasing import list_drafts
from microstroke.registry.fields import compact, read_site
from microstroke.registry.names import Name
from microstroke.registry.rows import add_alias, apply_changes, compare_row, decline
from microstroke.registry.steps import OpenStep

CASE_COLUMNS = ", ".join([*store.STORED, "fixed_name", "number"])


@dataclass
class Linked:
    """Holds the ids of the cases that were joined, and the numbers of those left in doubt."""

    joined: list[tuple[str, str]] = field(default_factory=list)  # the one that stays comes first
    doubtful: list[tuple[int, int]] = field(default_factory=list)


class Renamed(NamedTuple):
    old: str
    new: str
    cases: int
    joined: list[tuple[str, str]]  # those that had been imported under both names
    duplicates: list[tuple[str, str]]  # those that seem to have been, but differ


def link_cases(one: Case, other: Case) -> Case:
    """Make one case of two that are the same stroke, as a step of its own, and return it."""
    with open_registry() as db, transaction(db):
        one, other = (store.read_again(db, case) for case in (one, other))
        if one.key == other.key:
            raise InputError(f"both names mean case {quote(one.id)}, so there is nothing to link")
        if obstacle := _find_obstacle(db, one, other):
            raise obstacle
        step = OpenStep(db, "amendment", f"{one.id} and {other.id} were linked")
        joined = _join(step, *_choose_kept(one, other))
        step.log("link", f"{one.id} and {other.id}")
        return joined


def separate_cases(one: Case, other: Case) -> None:
    """Record that two cases are not one stroke, as a step of its own."""
    with open_registry() as db, transaction(db):
        one, other = (store.read_again(db, case) for case in (one, other))
        if one.key == other.key:
            raise InputError(f"both names mean case {quote(one.id)}", "linked")
        step = OpenStep(db, "amendment", "two cases were told apart")
        record = store.read_record(db, one)
        entry = record.write("declined", {"same_as": other.key}, step.author, step.now)
        store.write_record(db, one, record.join([entry]), step.number)
        step.log("separation", f"{one.id} and {other.id}")


def link_by_reference(db: Connection, case: Case) -> Case:
    """Join a bedside case with the hospital's row for it, if that is here, and return the case."""
    if not (case.prediction_json and case.reference):
        return case
    step = OpenStep(db, "amendment", "linked with the hospital's row")
    name = Name(case.number, case.site, case.reference, case.admitted, "reference")
    if joined := link_namesakes(step, [name]).joined:
        step.log("link", " and ".join(joined[0]))
    return store.read_case(db, case.key) or case


def list_shared_names(db: Connection) -> list[Name]:
    """List the names by which a case may be another: its aliases, and a bedside reference."""
    return names.read_names(db, names.ALIASES) + names.read_names(db, names.REFERENCES)


def link_namesakes(step: OpenStep, seekers: list[Name]) -> Linked:
    """Join the cases that have one of these names with those that surely are the same stroke."""
    linked, db = Linked(), step.db
    for numbers, is_sure in list(find_namesakes(db, seekers)):
        cases = store.read_cases(db, "number IN (?, ?) ORDER BY number", numbers)
        if len(cases) < 2:  # one of them has just been joined to a third
            continue
        if is_sure and not _find_obstacle(db, *cases):
            kept, other = _choose_kept(*cases)
            _join(step, kept, other)
            linked.joined.append((kept.id, other.id))
        else:
            linked.doubtful.append(numbers)
    return linked


def find_namesakes(db: Connection, seekers: list[Name]) -> Iterator[tuple[tuple[int, int], bool]]:
    """Yield the pairs of cases that share a name in one stay, and whether they surely are one."""
    found = names.find_names(db, (name.id for name in seekers)) if seekers else {}
    seen = store.list_separated_pairs(db) if seekers else set()
    for name in seekers:
        for other in found.get(find_record_number(name.id), ()):
            pair = max(name.number, other.number), min(name.number, other.number)
            days, kinds = count_days(name.day, other.day), {name.kind, other.kind}
            are_two_sites = name.site and other.site and name.site != other.site
            is_elsewhere = name.site != other.site and "reference" not in kinds
            is_apart = (days or 0) > LONGEST_STAY or (days is None and "#" in name.id + other.id)
            if pair[0] == pair[1] or pair in seen or is_elsewhere or is_apart:
                continue
            if days != 0 and kinds == {"alias"}:
                continue
            seen.add(pair)
            one, two = store.read_cases(db, "number IN (?, ?)", pair)
            differences = list_differences(one.stay, two.stay)
            if "reference" in kinds:
                is_one_consultation = not (one.prediction_json and two.prediction_json)
                is_that_day = days is not None and days <= OVER_MIDNIGHT
                if are_two_sites:  # the bedside may call its hospital by another name
                    if is_that_day and not differences:
                        yield pair, False
                elif len(differences) < 3:
                    yield pair, is_one_consultation and is_that_day and len(differences) < 2
            elif "alias" in kinds:  # they were linked in another registry
                if name.day == other.day and name.id == other.id:
                    yield pair, True
            elif len(differences) < 2:
                yield pair, not compare_row(one, Record(), two, None)[1]


def rename_site(old_name: str, new_name: str) -> Renamed:
    """Rename a site as a step of its own. Files that still have the old name go to the same."""
    old, new = read_site(old_name), read_site(new_name)
    if not (old and new):
        raise InputError("a site's name cannot be empty")
    with open_registry() as db, transaction(db):
        sites = store.SiteNames(db)
        stored = sites.spellings.get(simplify_site(old))
        if stored is None:
            if (present := sites.follow(old) or "") != old:
                raise InputError(f"{quote(old)} has been renamed already, to {quote(present)}")
            raise InputError(describe_unknown(old, "site", sites.spellings.values()))
        if simplify_site(old) != simplify_site(new):
            if (present := sites.follow(new) or "") not in (new, stored):
                raise InputError(f"{quote(new)} is a former name of {quote(present)}")
            new = sites.spellings.get(simplify_site(new), new)
        step = OpenStep(db, "amendment", f"{stored} was renamed {new}")
        count, linked = move_site(step, stored, new)
        step.log("rename", f"{stored} to {new}")
        return Renamed(
            stored, new, count, linked.joined, store.name_duplicates(db, linked.doubtful)
        )


def move_site(step: OpenStep, old: str, new: str) -> tuple[int, Linked]:
    """Give a site's cases its new name, and join those that were also imported under that."""
    db = step.db
    moved = names.read_names(db, f"{names.OWN_NAMES} WHERE site = ?", old)
    is_in_use = db.execute("SELECT 1 FROM cases WHERE site = ?", [new]).fetchone() and old != new
    db.execute("UPDATE cases SET site = ? WHERE site = ?", [new, old])
    db.execute(
        "INSERT INTO renames (import_number, old, new, cases) VALUES (?, ?, ?, ?)",
        [step.number, old, new, compact([name.number for name in moved])],
    )
    seekers = [name._replace(site=new) for name in moved if is_in_use]
    linked = link_namesakes(step, seekers + list_shared_names(db))
    if is_in_use:
        linked.joined += _join_alike(step, new, {name.number for name in moved})
        _part_equal_ids(step, new)
    return len(moved), linked


def undo_links(db: Connection, import_number: int) -> None:
    """Bring back the cases that a step joined to others."""
    query = "SELECT content FROM joined WHERE import_number = ? ORDER BY number DESC"
    for (content,) in db.execute(query, [import_number]).fetchall():
        row, entries, joined = json.loads(content)
        db.execute(f"INSERT INTO cases ({CASE_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", entries)
        db.executemany("UPDATE joined SET case_number = ? WHERE number = ?", joined)
        (case,) = store.read_cases(db, "number = ?", row[-1:])
        store.index_aliases(db, case, store.read_record(db, case))
    db.execute("DELETE FROM joined WHERE import_number = ?", [import_number])


def list_later_entries(entries: Iterable[Entry]) -> list[Entry]:
    """List what an imported case's record holds beyond its row, such as a reopening."""
    return [entry for entry in entries if entry.kind not in ("first", "details")]


def _find_obstacle(db: Connection, one: Case, other: Case) -> InputError | None:
    """Say why two cases cannot be joined as they are."""
    if not do_diagnoses_agree(one.diagnosis, other.diagnosis):
        told = f"{quote(one.id)} is {one.diagnosis}, but {quote(other.id)} is {other.diagnosis}"
        return InputError(f"{told}, so they were not linked", "two_diagnoses")
    gone = _choose_kept(one, other)[1]
    if any(draft.key == gone.key for draft in list_drafts(db)):
        return InputError(f"{quote(gone.id)} has an unfinished consultation; keep or discard it")
    return None


def _choose_kept(one: Case, other: Case) -> tuple[Case, Case]:
    """Put first the case that stays: the first consultation, or else the first of the two."""
    if one.prediction_json and other.prediction_json:
        return (one, other) if one.recorded <= other.recorded else (other, one)
    return (other, one) if other.prediction_json else (one, other)


def _join(step: OpenStep, kept: Case, other: Case) -> Case:
    """Give one case what another adds, with its id, and take the other away."""
    db, author, now = step.db, step.author, step.now
    ours, theirs = store.read_record(db, kept), store.read_record(db, other)
    gains, conflicts = compare_row(kept, ours, other, kept.answers)
    if other.prediction_json:
        record = _join_consultations(step, ours, theirs)
    else:
        record = ours.join(list_later_entries(theirs.entries))
    if remarks := "\n".join(dict.fromkeys(filter(None, (kept.note, other.note)))):
        gains[REMARK] = [kept.note, remarks]
    if kept.prediction_json and not (other.prediction_json or kept.reference or other.reference):
        gains["reference"] = [None, other.own_id]
    record = apply_changes(record, gains, author, now)
    if (kept.site, kept.own_id) != (other.site, other.own_id):
        record = add_alias(decline(record, conflicts, author, now), other, author, now)

    number = [other.number]
    content = [
        db.execute(f"SELECT {CASE_COLUMNS} FROM cases WHERE number = ?", number).fetchone(),
        db.execute("SELECT * FROM entries WHERE case_number = ?", number).fetchall(),
        db.execute(
            "SELECT case_number, number FROM joined WHERE case_number = ?", number
        ).fetchall(),
    ]
    db.execute("UPDATE joined SET case_number = ? WHERE case_number = ?", [kept.number, *number])
    db.execute(
        "INSERT INTO joined (case_number, import_number, content) VALUES (?, ?, ?)",
        [kept.number, step.number, compact(content)],
    )
    db.execute("DELETE FROM cases WHERE number = ?", number)
    return kept if record == ours else store.write_record(db, kept, record, step.number)


def _join_consultations(step: OpenStep, first: Record, second: Record) -> Record:
    """Join two consultations. The first keeps its prediction, and what both were asked."""
    record = first.join(entry for entry in second.entries if entry.kind != "prediction")
    found = read_values(record.presentation)
    lost = {n: v for n, v in read_values(first.presentation).items() if found.get(n) != v}
    if lost:
        entry = record.write("first", lost, step.author, step.now, at=first.find_time(lost))
        record = record.join([entry])
    known = ("id", "recorded_at", "site", "admitted", "reference")
    details = {name: value for name in known if (value := first.details.get(name))}
    return record.amend_details(details, step.author, step.now)


def _join_alike(step: OpenStep, site: str, moved: set[int]) -> list[tuple[str, str]]:
    """Join the rows that a site's two names have under different ids, as row numbers may be."""
    where, joined = "site = ? AND admitted NOT NULL AND prediction IS NULL", []
    groups: dict[object, list[Case]] = defaultdict(list)
    for case in store.read_cases(step.db, f"{where} ORDER BY number", [site]):
        group = groups[case.admitted, *map(case.answers.get, COMPARED_FIRST)]
        for earlier in group[-MOST_COMPARED:]:
            is_across = (earlier.number in moved) != (case.number in moved)
            if is_across and count_shared_bits(earlier.stay, case.stay) >= FEWEST_BITS:
                if not _find_obstacle(step.db, earlier, case):
                    _join(step, earlier, case)
                    joined.append((earlier.id, case.id))
                group.remove(earlier)
                break
        else:
            group.append(case)
    return joined


def _part_equal_ids(step: OpenStep, site: str) -> None:
    """Number the later of a site's cases that have come to share an id."""
    taken: set[str] = set()
    own = names.read_names(step.db, f"{names.OWN_NAMES} WHERE site = ? ORDER BY number", site)
    every = {name.id for name in own}
    for name in own:
        if name.id in taken:
            (case,) = store.read_cases(step.db, "number = ?", [name.number])
            every.add(free := names.make_further_id(name.id, every))
            record = store.read_record(step.db, case)
            record = record.amend_details({"id": free}, step.author, step.now)
            store.write_record(step.db, case, record, step.number)
        taken.add(name.id)
