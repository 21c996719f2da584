"""Finds, reads and writes cases and their records."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from sqlite3 import Connection
from typing import Any, NamedTuple

from microstroke.errors import InputError, list_some, quote
from microstroke.knowledge.site import simplify_site
from microstroke.record.entries import Entry
from microstroke.record.views import Record
from microstroke.registry.case import Case, begin_record, derive_row, describe_damaged_case
from microstroke.registry.fields import FIELDS, compact

PLAIN_ID = "ltrim(id, '0') COLLATE NOCASE"  # as in its index
# An id that two sites share is shown as SITE/ID.
SHOWN_ID = """coalesce(fixed_name, iif(site NOT NULL AND (
    EXISTS (SELECT 1 FROM cases AS other
        WHERE ltrim(other.id, '0') COLLATE NOCASE = ltrim(cases.id, '0')
        AND other.number != cases.number AND other.id = cases.id AND other.fixed_name IS NULL)
    OR EXISTS (SELECT 1 FROM cases AS other WHERE other.fixed_name = cases.id COLLATE NOCASE)
), site || '/' || id, id))"""
STORED = (*FIELDS[1:], "answers", "prediction", "batch", "cannot_record", "id", "key", "label")
INSERT = f"INSERT INTO cases ({', '.join(STORED)}) VALUES ({', '.join('?' * len(STORED))})"
COLUMNS = f"{SHOWN_ID}, {', '.join(STORED)}, number"
SUMMARY_COLUMNS = f"""
    {SHOWN_ID}, recorded_at, reference, json_extract(answers, '$.age'),
    json_extract(answers, '$.sex'),
    CASE WHEN prediction NOT NULL THEN ifnull(json_extract(prediction, '$.leading'), 'none') END,
    diagnosis, confirmed_by, label, site, dated, number
"""
# Format 1 named no batches, but it dated all the cases of one import alike.
BATCH = """
    coalesce(batch, CASE WHEN prediction IS NULL THEN 'unnamed/' || recorded_at ELSE 'bedside' END)
"""
HAS_PLAIN_ID = f"{PLAIN_ID} IN (SELECT ltrim(value, '0') FROM json_each(?))"
HAS_NUMBER = "number IN (SELECT value FROM json_each(?))"
IN_ANY_CASE = "COLLATE NOCASE IN (SELECT value FROM json_each(:spellings))"
HAS_REFERENCE = f"""number IN (
    SELECT number FROM cases WHERE reference {IN_ANY_CASE}
    UNION SELECT number FROM cases WHERE label {IN_ANY_CASE}
)"""
HAS_ID = f"""number IN (
    SELECT number FROM cases WHERE id {IN_ANY_CASE}
    AND {PLAIN_ID} IN (SELECT ltrim(value, '0') FROM json_each(:spellings))
    UNION SELECT number FROM cases WHERE fixed_name {IN_ANY_CASE}
    UNION SELECT case_number FROM aliases WHERE id {IN_ANY_CASE}
)"""
FILTERS = {
    "diagnosis": "diagnosis IS :diagnosis",
    "reference": HAS_REFERENCE,
    # A bed is also found by one of its words, as Bed 4 is by 4.
    "name": "number IN (SELECT value FROM json_each(:name) UNION SELECT number FROM cases "
    "WHERE label IS NOT NULL AND instr(lower(' ' || label || ' '), lower(:word)))",
    "site": "site = :site COLLATE NOCASE",
    "without": "key NOT IN (SELECT value FROM json_each(:without))",
    # The first test of each is for the index. A day has no zone, so it is compared as a day.
    "since": "julianday(dated) > julianday(:since) - 2 AND iif(dated = admitted, "
    "dated >= substr(:since, 1, 10), julianday(dated) >= julianday(:since))",
    "before": "julianday(dated) < julianday(:before) + 2 AND iif(dated = admitted, "
    "dated < substr(:before, 1, 10), julianday(dated) < julianday(:before))",
}
CASES_PER_BATCH = 10_000
LISTED_PER_BATCH = 200
MOST_NAMESAKES_NAMED = 10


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
    label: str | None
    site: str | None
    dated: str  # the day of admission; or `recorded_at`, if that is on it or there is none
    number: int


class SiteNames:
    """Knows what the registry calls each site, however a file spells it or it was once called."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.renames = db.execute("SELECT old, new FROM renames ORDER BY number").fetchall()

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each site's name as it is stored, by what its spellings share."""
        sites = self._db.execute("SELECT DISTINCT site FROM cases WHERE site NOT NULL")
        return {simplify_site(site): site for (site,) in sites}

    def follow(self, site: str | None) -> str | None:
        """Return what a site is called after every rename."""
        for old, new in self.renames:
            site = new if site and simplify_site(site) == simplify_site(old) else site
        return site

    def settle(self, site: str | None) -> str | None:
        """Return a site's stored name. A new site keeps the spelling that it first came in."""
        site = self.follow(site)
        return site and self.spellings.setdefault(simplify_site(site), site)


def read_cases(db: Connection, where: str, values: Any, shown_id: str = SHOWN_ID) -> list[Case]:
    """Read the cases that pass a test. Many are quicker without working out their shown ids."""
    query = f"SELECT {shown_id}, {', '.join(STORED)}, number FROM cases WHERE {where}"
    return list(map(Case._make, db.execute(query, values)))


def read_case(db: Connection, key: str) -> Case | None:
    return next(iter(read_cases(db, "key = ?", [key])), None)


def read_again(db: Connection, seen: Case) -> Case:
    """Return a case as it is now. Raises InputError if it is gone."""
    if case := read_case(db, seen.key):
        return case
    raise InputError(f"case {quote(seen.id)} has been erased meanwhile", "case")


def read_record(db: Connection, case: Case) -> Record:
    """Return a case's record. That of an imported row is made from the row."""
    record = read_entries(db, case)
    return record if record.entries else begin_record(case)


def read_entries(db: Connection, case: Case) -> Record:
    """Return a case's stored entries, of which a mere row has none."""
    query = "SELECT content FROM entries WHERE case_number = ? ORDER BY id"
    rows = db.execute(query, [case.number]).fetchall()
    try:
        entries = tuple(Entry.from_dict(json.loads(content)) for (content,) in rows)
    except (ValueError, TypeError, AttributeError):
        raise describe_damaged_case(case) from None
    return Record(entries)


def list_entry_ids(db: Connection, case: Case) -> set[str]:
    rows = db.execute("SELECT id FROM entries WHERE case_number = ?", [case.number])
    return {name for (name,) in rows}


def add_rows(db: Connection, cases: Iterable[Case], time: str, method: str | None) -> None:
    """Store cases that are only rows, with a `time` and a `method` for those that lack one."""
    rows = (
        (c.recorded_at or time, *c[2:5], c.confirmed_by or (c.diagnosis and method), *c[6:-1])
        for c in cases
    )
    db.executemany(INSERT, rows)


def add_case(db: Connection, case: Case, record: Record, import_number: int | None = None) -> Case:
    """Store a new case with its record. If another case has its id, it gets a name of its own."""
    case = derive_row(case, record)
    namesakes = find_by_id(db, case.own_id, shown_id="id")
    is_taken = any(case.site == other.site or case.prediction_json for other in namesakes)
    case = case._replace(number=db.execute(INSERT, case[1:-1]).lastrowid or 0)
    if is_taken:
        fix_name(db, case, f"{case.own_id}-{case.key[:6]}")
    return write_record(db, case, record, import_number)


def write_record(
    db: Connection, case: Case, record: Record, import_number: int | None = None
) -> Case:
    """Store the entries that a case lacks, and bring its row up to date. Returns the case."""
    stored = list_entry_ids(db, case)
    # Undoing an import must leave the entries that only repeat the case's own row.
    own = () if stored or case.prediction_json else [e.id for e in begin_record(case).entries]
    new = (entry for entry in record.entries if entry.id not in stored)
    add_entries(db, case, ((entry, None if entry.id in own else import_number) for entry in new))
    row = derive_row(case, record)
    write_row(db, row._replace(site=SiteNames(db).follow(row.site)))
    index_aliases(db, case, record)
    note_findings(db, record.findings)
    return read_again(db, case)


def index_aliases(db: Connection, case: Case, record: Record) -> None:
    db.execute("DELETE FROM aliases WHERE case_number = ?", [case.number])
    for entry in record.select("alias"):
        query = "INSERT INTO aliases VALUES (:number, :site, :id, :admitted)"
        db.execute(query, entry.values | {"number": case.number})


def add_entries(db: Connection, case: Case, entries: Iterable[tuple[Entry, int | None]]) -> None:
    """Store new entries, each with the number of any step that brought it."""
    rows = ((case.number, entry.id, step, compact(entry.to_dict())) for entry, step in entries)
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)


def write_row(db: Connection, case: Case) -> None:
    places = ", ".join(f"{name} = ?" for name in STORED)
    db.execute(
        f"UPDATE cases SET {places}, fixed_name = nullif(fixed_name, ?) WHERE number = ?",
        [*case[1:-1], case.own_id, case.number],
    )


def fix_name(db: Connection, case: Case, name: str) -> None:
    """Have a case go by a name from now on, unless it has such a name already."""
    query = "UPDATE cases SET fixed_name = coalesce(fixed_name, ?) WHERE number = ?"
    db.execute(query, [name, case.number])


def find_by_id(db: Connection, own_id: str, shown_id: str = SHOWN_ID) -> list[Case]:
    """Find the cases that have an id, at any site and in any letter case."""
    return read_cases(db, HAS_ID, {"spellings": _list_spellings(own_id)}, shown_id)


def find_named(db: Connection, name: str) -> list[Case]:
    """Find the cases with an id, reference or label in any letter case, or else with a SITE/ID."""
    name = name.strip().encode(errors="replace").decode()
    cases = read_cases(db, f"{HAS_ID} OR {HAS_REFERENCE}", {"spellings": _list_spellings(name)})
    for place in (place for place, letter in enumerate(name) if letter == "/" and not cases):
        site = simplify_site(SiteNames(db).follow(name[:place]) or "")
        found = find_by_id(db, name[place + 1 :].strip())
        cases = [case for case in found if simplify_site(case.site or "") == site]
    return sorted(cases, key=lambda case: -case.number)


def find_case(db: Connection, name: str) -> Case:
    """Find the one case that a user means by a name. An exact id counts for most."""
    cases = find_named(db, name)
    cases = [case for case in cases if case.id == name.strip()] or cases
    if not cases:
        told, own_id = (
            f"no case has the id or reference {quote(name.strip())}",
            name.rpartition("/")[2],
        )
        alike = read_cases(db, HAS_PLAIN_ID, [json.dumps([own_id.strip()])])
        ids = list_some([case.id for case in alike])  # a spreadsheet may have dropped the zeros
        raise InputError(f"{told}; did you mean {ids}?" if alike else told, "case")
    if len(cases) > 1:
        ids = ", ".join(map(_name_among_others, cases[:MOST_NAMESAKES_NAMED]))
        raise InputError(
            f"several cases have the id or reference {quote(name.strip())}; give one of: {ids}"
        )
    return cases[0]


def list_ids(db: Connection, numbers: Sequence[int]) -> list[str]:
    """List the ids by which some cases are shown."""
    return [name for (name,) in read_rows(db, numbers, SHOWN_ID)]


def list_separated_pairs(db: Connection) -> set[tuple[int, int]]:
    """List the numbers of the cases that a user has said are not one stroke, in both orders."""
    rows = db.execute(
        "SELECT case_number, number FROM entries JOIN cases "
        "ON key = json_extract(content, '$.values.same_as') WHERE instr(content, 'same_as')"
    )
    return {pair for one, other in rows for pair in ((one, other), (other, one))}


def name_duplicates(db: Connection, pairs: Sequence[tuple[int, int]]) -> list[tuple[str, str]]:
    """Return each pair's ids once, unless a case is gone or a user has told the two apart."""
    separated = list_separated_pairs(db) if pairs else set()
    pairs = [pair for pair in pairs if pair not in separated]
    numbers = list({number for pair in pairs for number in pair})
    ids = dict(read_rows(db, numbers, f"number, {SHOWN_ID}"))
    return [(ids[new], ids[old]) for new, old in dict.fromkeys(pairs) if new in ids and old in ids]


def find_page(
    db: Connection, filters: dict[str, str | None], size: int, page: int
) -> tuple[Sequence[int], bool]:
    """Return the numbers of a page's cases, newest first, and whether more follow."""
    where, values = " AND ".join(FILTERS[name] for name in filters) or "1", dict(filters)
    if site := filters.get("site"):
        values["site"] = SiteNames(db).settle(site)
    if reference := filters.get("reference"):
        values["spellings"] = _list_spellings(reference)
    if name := filters.get("name"):
        values["word"] = f" {name.strip()} ".encode(errors="replace").decode()
        values["name"] = json.dumps([case.number for case in find_named(db, name)])
    rows = db.execute(
        f"SELECT number FROM cases WHERE {where} "
        "ORDER BY julianday(dated) DESC, number DESC LIMIT :limit OFFSET :offset",
        values | {"limit": size + 1, "offset": size * (page - 1)},
    )
    numbers = [number for (number,) in rows]
    return numbers[:size], len(numbers) > size


def read_rows(db: Connection, numbers: Sequence[int], columns: str = COLUMNS) -> Iterator[Any]:
    """Yield these cases' rows. No lock is held between batches, so a pager blocks no bedside."""
    query = (
        f"SELECT {columns} FROM (SELECT key AS place, value AS wanted FROM json_each(?)) "
        "JOIN cases ON number = wanted ORDER BY place"
    )
    for start in range(0, len(numbers), LISTED_PER_BATCH):
        wanted = list(numbers[start : start + LISTED_PER_BATCH])
        yield from db.execute(query, [json.dumps(wanted)]).fetchall()


def read_batches(
    db: Connection, progress: Callable[[int, int], None]
) -> Iterator[list[tuple[Any, ...]]]:
    """Yield every case, oldest first. No lock is held between batches, so the bedside can write."""
    total, last = db.execute("SELECT count(*), max(number) FROM cases").fetchone()
    columns = (
        f"{SHOWN_ID}, {', '.join(FIELDS[1:])}, answers, prediction, {BATCH}, cannot_record, id"
    )
    query = f"SELECT number, {columns} FROM cases WHERE number BETWEEN ? AND ? ORDER BY 1 LIMIT ?"
    first = done = 0
    while rows := db.execute(query, [first, last, CASES_PER_BATCH]).fetchall():
        yield [row[1:] for row in rows]
        first, done = rows[-1][0] + 1, done + len(rows)
        progress(done, total)


def list_stored_findings(db: Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM findings")]


def note_findings(db: Connection, names: Iterable[str]) -> None:
    """Remember that these findings are stored, so that an export has a column for each."""
    db.execute("INSERT OR IGNORE INTO findings SELECT value FROM json_each(?)", [compact([*names])])


def _name_among_others(case: Case) -> str:
    when = f"admitted {case.admitted}" if case.admitted else f"recorded {case.recorded_at[:10]}"
    return f"{case.id} ({when})"


def _list_spellings(name: str) -> str:
    """List a name's usual spellings as JSON, since SQLite ignores the case of A to Z only."""
    return json.dumps([name, name.lower(), name.upper(), name.title(), name.capitalize()])
