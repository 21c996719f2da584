"""Adds, finds, changes and erases cases."""

import json
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from sqlite3 import Connection
from typing import Any, NamedTuple

from microstroke.errors import InputError, quote
from microstroke.files import WIPING, create_private, find_data_folder
from microstroke.knowledge.site import simplify_site
from microstroke.registry.backups import erase_packed_consultation
from microstroke.registry.database import transaction, wipe_traces
from microstroke.registry.records import FIELDS, Record, compact, format_now, make_id
from microstroke.registry.unfinished import erase_unfinished

COLUMNS = ", ".join([*FIELDS, "answers", "prediction"])
SUMMARY_COLUMNS = """
    id, recorded_at, reference, json_extract(answers, '$.age'), json_extract(answers, '$.sex'),
    CASE WHEN prediction NOT NULL THEN ifnull(json_extract(prediction, '$.leading'), 'none') END,
    diagnosis, confirmed_by,
    (SELECT json_extract(state, '$.label') FROM consultations WHERE case_number = number),
    site, dated
"""
# Format 1 named no batches, but it dated all the cases of one import alike.
BATCH = """
    coalesce(batch, CASE WHEN prediction IS NULL THEN 'unnamed/' || recorded_at ELSE 'bedside' END)
"""
IN_ANY_CASE = "COLLATE NOCASE IN (SELECT value FROM json_each(:reference))"
HAS_REFERENCE = f"""number IN (
    SELECT number FROM cases WHERE reference {IN_ANY_CASE}
    UNION SELECT case_number FROM consultations WHERE json_extract(state, '$.label') {IN_ANY_CASE}
)"""
# An import or its undoing turns ID into SITE/ID and back. Only the first to have it was called ID.
FORMER_NAME = """CASE WHEN shared_id IS NULL THEN site || '/' || id WHEN number = (
    SELECT min(number) FROM cases AS other WHERE other.shared_id = cases.shared_id COLLATE NOCASE
) THEN shared_id END"""
CASES_PER_BATCH = 10_000
LISTED_PER_BATCH = 200  # fewer, as these come with their predictions' steps
YEAR = timedelta(days=365.25)
OLDEST_AGE = 120
# Without an admission, an imported case is dated by its import, maybe long after the stroke.
LONGEST_BEFORE_IMPORT = 10 * YEAR


class Consultation(NamedTuple):
    """What is stored of a bedside case besides its record."""

    written_at: str
    state: dict[str, Any]
    note: str

    @property
    def earlier_notes(self) -> list[str]:
        """The notes from before the case was reopened, the first one first."""
        return list(self.state.get("earlier_notes", ()))


class Summary(NamedTuple):
    """What a list shows of a case."""

    id: str
    recorded_at: str
    reference: str | None
    age: str | None
    sex: str | None
    leading: str | None  # at the bedside: a type or "none". An imported case has no prediction.
    diagnosis: str | None
    confirmed_by: str | None
    label: str | None  # the bed's, as given at the start of the consultation
    site: str | None
    dated: str  # the day of admission; or `recorded_at`, if that is on it or there is none


def keep_case(db: Connection, record: Record, saved: Consultation, is_reopened: bool) -> Record:
    """Store a consultation, and return the case as it is stored.

    One that was reopened, or that a crash left to be resumed after it was kept, stays one case. It
    gains what is new, and keeps its first prediction.
    """
    with transaction(db):
        if is_reopened and not read_by_ids(db, [record.id]):
            where = f"julianday(recorded_at) = julianday(?) AND {FORMER_NAME} = ?"
            query = f"SELECT id FROM cases WHERE {where}"
            renamed = db.execute(query, [record.recorded_at, record.id]).fetchone()
            record = replace(record, id=renamed[0]) if renamed else record
        while rows := read_by_ids(db, [record.id]):
            earlier = Record.from_row(rows[0])
            if is_reopened or earlier.recorded_at == record.recorded_at:
                record = replace(
                    record if record.diagnosis else earlier,
                    recorded_at=earlier.recorded_at,
                    site=earlier.site,
                    admitted=earlier.admitted,
                    reference=record.reference or earlier.reference,
                    note=record.note or earlier.note,
                    answers=record.answers,
                    prediction=earlier.prediction,
                )
                reason = "the case was reopened" if is_reopened else "the consultation was resumed"
                _update(db, earlier, record, "amended", reason)
                break
            record = replace(record, id=make_id())
        else:
            if is_reopened:
                raise InputError(f"case {quote(record.id)} has been erased meanwhile", "case")
            row = record.row()
            db.execute(f"INSERT INTO cases ({COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)
            note_findings(db, record.answers)
        db.execute(
            "REPLACE INTO consultations SELECT number, ?, ?, ? FROM cases WHERE id = ?",
            [
                saved.written_at,
                compact(_add_earlier_notes(db, record, saved)),
                saved.note,
                record.id,
            ],
        )
    return record


def _add_earlier_notes(db: Connection, record: Record, saved: Consultation) -> dict[str, Any]:
    """Return the state to store, with the notes that this one replaces. They may be signed."""
    if (replaced := read_consultation(db, record.id)) is None:
        return saved.state
    return saved.state | {"earlier_notes": [*replaced.earlier_notes, replaced.note]}


def read_consultation(db: Connection, case_id: str) -> Consultation | None:
    """Return a case's latest consultation. An imported case has none, nor one kept in format 1."""
    row = db.execute(
        "SELECT written_at, state, consultations.note FROM consultations "
        "JOIN cases ON number = case_number WHERE id = ?",
        [case_id],
    ).fetchone()
    return Consultation(row[0], json.loads(row[1]), row[2]) if row else None


def read_by_ids(db: Connection, ids: list[str]) -> list[tuple[Any, ...]]:
    query = f"SELECT {COLUMNS} FROM cases WHERE id IN (SELECT value FROM json_each(?))"
    return db.execute(query, [json.dumps(ids)]).fetchall()


def find_case(db: Connection, name: str) -> Record:
    """Find a case by its exact id, or else by an id, reference or label in any letter case."""
    name = name.strip().encode(errors="replace").decode()
    query = (
        f"SELECT {COLUMNS} FROM cases WHERE id {IN_ANY_CASE} OR shared_id {IN_ANY_CASE} "
        f"OR {HAS_REFERENCE} "
        "ORDER BY +number DESC LIMIT 10"  # the plus keeps SQLite to the indexes
    )
    wanted = {"reference": _list_spellings(name)}
    rows = read_by_ids(db, [name]) or db.execute(query, wanted).fetchall()
    if not rows and "/" in name:  # SITE/ID also names a case whose id no other site has
        site, _, own = name.partition("/")
        where = "(id = ?1 OR shared_id = ?1 COLLATE NOCASE) AND site = ?2"
        query = f"SELECT {COLUMNS} FROM cases WHERE {where}"
        rows = db.execute(query, [own, find_site(db, site)]).fetchall()
    if not rows:
        raise InputError(f"no case has the id or reference {quote(name)}", "case")
    if len(rows) > 1:
        ids = ", ".join(map(_name_among_others, map(Record.from_row, rows)))
        raise InputError(
            f"several cases have the id or reference {quote(name)}; give one of: {ids}"
        )
    return Record.from_row(rows[0])


def list_names(db: Connection, where: str, values: dict[str, Any]) -> list[str]:
    """List the ids of the cases that pass a test, and those that they may have had before."""
    rows = db.execute(f"SELECT id, {FORMER_NAME} FROM cases WHERE {where}", values)
    return [name for row in rows for name in row if name]


def find_number(db: Connection, case_id: str) -> int:
    """Return a case's number, or 0 if it is not stored."""
    row = db.execute("SELECT number FROM cases WHERE id = ?", [case_id]).fetchone()
    return int(row[0]) if row else 0


def read_site_spellings(db: Connection) -> dict[str, str]:
    """Return each site's name as it is stored, by what its spellings share."""
    sites = db.execute("SELECT DISTINCT site FROM cases WHERE site NOT NULL")
    return {simplify_site(site): site for (site,) in sites}


def find_site(db: Connection, name: str) -> str:
    """Return a site's name as it is stored, however it is spelled."""
    return read_site_spellings(db).get(simplify_site(name), name)


def _name_among_others(case: Record) -> str:
    when = f"admitted {case.admitted}" if case.admitted else f"recorded {case.recorded_at[:10]}"
    return f"{case.id} ({when})"


def _list_spellings(name: str) -> str:
    """List a name's usual spellings as JSON, since SQLite ignores the case of A to Z only."""
    return json.dumps([name, name.lower(), name.upper(), name.title(), name.capitalize()])


def find_page(
    db: Connection, filters: dict[str, str | None], size: int, page: int
) -> tuple[Sequence[int], bool]:
    """Return the numbers of a page's cases, newest first, and whether more follow."""
    tests = {
        "diagnosis": "diagnosis IS :diagnosis",
        "reference": HAS_REFERENCE,
        "name": f"(id {IN_ANY_CASE} OR shared_id {IN_ANY_CASE} OR {HAS_REFERENCE})",
        "site": "site = :site COLLATE NOCASE",
        # The first test of each is for the index. A day has no zone, so it is compared as a day.
        "since": "julianday(dated) > julianday(:since) - 2 AND iif(dated = admitted, "
        "dated >= substr(:since, 1, 10), julianday(dated) >= julianday(:since))",
        "before": "julianday(dated) < julianday(:before) + 2 AND iif(dated = admitted, "
        "dated < substr(:before, 1, 10), julianday(dated) < julianday(:before))",
    }
    where = " AND ".join(tests[name] for name in filters) or "1"
    if site := filters.get("site"):
        filters = filters | {"site": find_site(db, site)}
    if reference := filters.get("reference") or filters.get("name"):
        filters = filters | {"reference": _list_spellings(reference)}
    rows = db.execute(
        f"SELECT number FROM cases WHERE {where} "
        "ORDER BY julianday(dated) DESC, number DESC LIMIT :limit OFFSET :offset",
        filters | {"limit": size + 1, "offset": size * (page - 1)},
    )
    numbers = array("q", (number for (number,) in rows))
    return numbers[:size], len(numbers) > size


def read_summaries(db: Connection, numbers: Sequence[int]) -> Iterator[list[Summary]]:
    for rows in read_rows(db, numbers, SUMMARY_COLUMNS):
        yield [Summary(*row) for row in rows]


def read_rows(
    db: Connection, numbers: Sequence[int], columns: str = COLUMNS
) -> Iterator[list[tuple[Any, ...]]]:
    """Yield these cases in batches. No lock is held between two, so a pager blocks no bedside."""
    query = (
        f"SELECT {columns} FROM (SELECT key AS place, value AS wanted FROM json_each(?)) "
        "JOIN cases ON number = wanted ORDER BY place"
    )
    for start in range(0, len(numbers), LISTED_PER_BATCH):
        wanted = list(numbers[start : start + LISTED_PER_BATCH])
        yield db.execute(query, [json.dumps(wanted)]).fetchall()


def read_batches(
    db: Connection, progress: Callable[[int, int], None]
) -> Iterator[list[tuple[Any, ...]]]:
    """Yield every case, oldest first. No lock is held between batches, so the bedside can write."""
    total, last = db.execute("SELECT count(*), max(number) FROM cases").fetchone()
    # The steps are most of a prediction, and only replaying one case needs them.
    columns = COLUMNS.replace("prediction", "json_remove(prediction, '$.steps')")
    columns += f", {BATCH}, cannot_record, shared_id"
    query = f"SELECT number, {columns} FROM cases WHERE number BETWEEN ? AND ? ORDER BY 1 LIMIT ?"
    first = done = 0
    while rows := db.execute(query, [first, last, CASES_PER_BATCH]).fetchall():
        yield [row[1:] for row in rows]
        first, done = rows[-1][0] + 1, done + len(rows)
        progress(done, total)


def list_stored_findings(db: Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM findings")]


def revise_case(
    db: Connection, name: str, kind: str, change: Callable[[Record], Record], reason: str | None
) -> tuple[Record, dict[str, list[Any]]]:
    """Apply a change and add it to the case's history. Return the case and what changed."""
    with transaction(db):
        before = find_case(db, name)
        after = change(before)
        return after, _update(db, before, after, kind, reason)


def _update(
    db: Connection, before: Record, after: Record, kind: str, reason: str | None
) -> dict[str, list[Any]]:
    """Store what differs between two versions of a case, add it to the history, and return it."""
    old, new = ({f: getattr(r, f) for f in FIELDS} | r.answers for r in (before, after))
    changes = {
        key: [old.get(key), new.get(key)] for key in old | new if old.get(key) != new.get(key)
    }
    if changes:
        db.execute(
            "UPDATE cases SET reference = ?, note = ?, diagnosis = ?, confirmed_by = ?, "
            "confirmed_at = ?, site = ?, admitted = ?, answers = ? WHERE id = ?",
            [*after.row()[2:-1], before.id],
        )
        db.execute(
            "INSERT INTO history SELECT number, ?, ?, ?, ?, NULL FROM cases WHERE id = ?",
            [format_now(), kind, compact(changes), reason, before.id],
        )
        note_findings(db, after.answers)
    return changes


def check_confirmation_date(record: Record, confirmed_at: str) -> str:
    """Return a sentence if a diagnosis is dated before its case. Refuse an impossible date."""
    recorded, confirmed = map(datetime.fromisoformat, (record.recorded_at, confirmed_at))
    dates = f"{confirmed.date()} is before this case was recorded, on {recorded.date()}"
    age = record.answers.get("age", "")
    years = int(age) + 1 if age.isdecimal() else OLDEST_AGE
    if recorded - confirmed > years * YEAR:
        raise InputError(f"{dates}, and before the patient was born")
    if record.prediction is None and record.admitted:
        if confirmed.date().isoformat() >= record.admitted:
            return ""
        return f"{confirmed.date()} is before this patient was admitted, on {record.admitted}."
    if record.prediction is None:
        is_early = recorded - confirmed > LONGEST_BEFORE_IMPORT
    else:
        is_early = confirmed.date() < recorded.date()
    return f"{dates}." if is_early else ""


def read_history(db: Connection, case_id: str) -> list[dict[str, Any]]:
    """Return a case's confirmations and amendments, oldest first."""
    rows = db.execute(
        "SELECT at, kind, changes, reason FROM history JOIN cases ON number = case_number "
        "WHERE id = ? ORDER BY julianday(at), history.rowid",  # VACUUM may renumber rows
        [case_id],
    )
    return [
        {"at": at, "kind": k, "changes": json.loads(c), "reason": why} for at, k, c, why in rows
    ]


def erase_case(db: Connection, case_id: str) -> None:
    """Delete a case with its history and any unfinished copy of it, and wipe its traces."""
    with transaction(db):
        create_private(find_data_folder() / WIPING)
        names = [case_id, *list_names(db, "id = :id", {"id": case_id})]
        erase_unfinished(names)
        erase_packed_consultation(db, case_id)
        db.execute("DELETE FROM cases WHERE id = ?", [case_id])
    try:
        wipe_traces(db)
    except InputError as error:
        raise InputError(
            f"case {quote(case_id)} is deleted, but traces of it may remain: {error} "
            "The next command that can rebuild the registry will wipe them.",
            error.field,
        ) from None


def note_findings(db: Connection, names: Iterable[str]) -> None:
    """Remember that these findings are stored, so that an export has a column for each."""
    db.executemany("INSERT OR IGNORE INTO findings VALUES (?)", ([name] for name in names))
