"""Finds the stored cases that a file holds under another id, and those that it no longer holds."""

import json
from collections.abc import Collection
from sqlite3 import Connection

from microstroke.registry.store import BATCH
from microstroke.registry.twins import MOST_OF_A_BATCH
from microstroke.registry.versions import LISTED, Version, read_versions

FROM_FORMAT_1 = f"{BATCH} LIKE 'unnamed/%'"
PLAIN_ID = "ltrim(coalesce(shared_id, id), '0') COLLATE NOCASE"  # as in its index


def has_format_1_imports(db: Connection) -> bool:
    """Say whether any case was imported by version 0.1.0."""
    return bool(db.execute(f"SELECT 1 FROM cases WHERE {FROM_FORMAT_1} LIMIT 1").fetchone())


def find_numbered_cases(db: Connection, offers: list[Version]) -> dict[int, Version]:
    """Return, by the offers' places, the cases that version 0.1.0 named after their rows.

    It did not know a record number for an id. One row may be alike by chance, so these are the
    file's cases only if most of them agree with their rows.
    """
    places = {offer.name: n for n, offer in enumerate(offers) if offer.name not in ("", offer.id)}
    cases = read_versions(db, f"id IN {LISTED} AND {FROM_FORMAT_1}", [json.dumps([*places])], False)
    pairs = [(case, offers[places[case.name]]) for case in cases]
    if sum(_is_alike(*pair) for pair in pairs) < MOST_OF_A_BATCH * len(pairs):
        return {}
    return {
        places[case.name]: case
        for case, offer in pairs
        if case.id == case.name and case.site in (None, offer.site)
    }


def find_respelled_cases(
    db: Connection, offers: list[Version], last_case: int, whole: bool, sheets: Collection[str]
) -> list[Version | None]:
    """Return each offer's case at its site whose id is only written otherwise.

    Saving a file may drop a record number's zeros or add ".0". A workbook's ids turn into SHEET/ID
    once a second sheet has them, and then the day or the findings say which row is the case.
    """
    bare = {o.id: o.id.replace(f"{s}/", "", 1) for s in sheets for o in offers if f"{s}/" in o.id}
    ids = {*(_simplify_id(offer.id) for offer in offers), *map(_simplify_id, bare.values())}
    wanted = json.dumps([*ids, *(f"{text}.0" for text in ids if text.isdecimal())])
    where = f"{PLAIN_ID} IN {LISTED} AND +number <= ?2"
    cases = read_versions(db, where, [wanted, last_case], whole)
    found = {(case.site, _simplify_id(case.id)): case for case in cases}

    def find_case(offer: Version) -> Version | None:
        if case := found.get((offer.site, _simplify_id(offer.id))):
            return case
        if offer.id in bare and (case := found.get((offer.site, _simplify_id(bare[offer.id])))):
            has_days = case.admitted and offer.admitted
            if case.admitted == offer.admitted if has_days else _is_alike(case, offer):
                return case
        return None

    return [None if offer.prediction or not found else find_case(offer) for offer in offers]


def list_missing(
    db: Connection, matched: Collection[int], days: Collection[str | None], last_case: int
) -> list[str]:
    """List the cases of a table's period that it lacks, if it holds others of their batch."""
    known = [day for day in days if day]
    rows = db.execute(
        f"SELECT number, id, {BATCH} FROM cases WHERE number <= ? AND prediction IS NULL "
        "AND (admitted IS NULL OR admitted BETWEEN ? AND ?)",
        [last_case, min(known, default=None), max(known, default=None)],
    )
    held, lacking = set(), []
    for number, name, batch in rows:
        if number in matched:
            held.add(batch)
        else:
            lacking.append((name, batch))
    return [name for name, batch in lacking if batch in held]


def _simplify_id(text: str) -> str:
    whole = text.removesuffix(".0")
    return (whole if whole.isdecimal() else text).lstrip("0").lower()


def _is_alike(case: Version, offer: Version) -> bool:
    # Today's reader may find more in a row than that version's did.
    old, new = json.loads(case.answers), json.loads(offer.answers)
    is_compatible = len({case.diagnosis, offer.diagnosis} - {None}) < 2
    return bool(old) and old.items() <= new.items() and is_compatible
