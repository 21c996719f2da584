"""Finds every name that stored cases answer to: their ids, aliases and bedside references."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from sqlite3 import Connection
from typing import Literal, NamedTuple

from microstroke.cohorts.same_patient import (
    FURTHER,
    LONGEST_STAY,
    OVER_MIDNIGHT,
    count_days,
    find_record_number,
)
from microstroke.registry import store

OWN_NAMES = "SELECT number, site, id, admitted, 'id' FROM cases"
FURTHER_NAMES = f"{OWN_NAMES} WHERE id GLOB '*#[0-9]*'"
PREFIX = "rtrim(id, '0123456789')"
# The index of ids passes over only the zeros at the very start.
PADDED_NAMES = f"""
    {OWN_NAMES} WHERE id GLOB '*[^0-9]0*'
    AND ltrim({PREFIX}, '0') || ltrim(substr(id, length({PREFIX}) + 1), '0') COLLATE NOCASE
    IN (SELECT value FROM json_each(?))
"""
ALIASES = "SELECT case_number, site, id, admitted, 'alias' FROM aliases"
REFERENCES = """
    SELECT number, site, reference, admitted, 'reference' FROM cases
    WHERE reference NOT NULL AND prediction NOT NULL
"""


class Name(NamedTuple):
    """An id under which a file may have a stored case."""

    number: int  # of the case
    site: str | None
    id: str
    day: str | None
    kind: Literal["id", "alias", "reference"]


def read_names(db: Connection, query: str, *values: object) -> list[Name]:
    sites = store.SiteNames(db)
    rows = db.execute(query, values).fetchall()
    return [Name(number, sites.follow(site), *rest) for number, site, *rest in rows]


def find_names(db: Connection, ids: Iterable[str]) -> dict[str, list[Name]]:
    """Return, by record number, at least the names that share theirs with one of these ids."""
    wanted = {FURTHER.sub("", text) for text in ids}
    wanted |= set(map(find_record_number, wanted))
    wanted |= {f"{text}.0" for text in wanted if text.isdecimal()}
    names, listed = [], json.dumps([*wanted])
    for query in (f"{OWN_NAMES} WHERE {store.HAS_PLAIN_ID}", PADDED_NAMES):
        names += read_names(db, query, listed)
    for query in (FURTHER_NAMES, ALIASES, REFERENCES):
        names += read_names(db, query)
    found = defaultdict(list)
    for name in dict.fromkeys(names):
        found[find_record_number(name.id)].append(name)
    return found


def list_early_returns(db: Connection) -> set[str]:
    """List the record numbers that have two stored strokes within what is usually one stay."""
    further = read_names(db, FURTHER_NAMES)
    names = find_names(db, (name.id for name in further)) if further else {}
    return {
        find_record_number(name.id)
        for name in further
        for other in names[find_record_number(name.id)]
        if other.site == name.site
        and OVER_MIDNIGHT < (count_days(name.day, other.day) or 0) <= LONGEST_STAY
    }


def make_further_id(own_id: str, taken: Collection[str]) -> str:
    """Make the first id such as 4407#2 that is free."""
    ids = (f"{FURTHER.sub('', own_id)}#{number}" for number in range(2, len(taken) + 3))
    return next(text for text in ids if text not in taken)
