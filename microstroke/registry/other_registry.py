"""Reads the cases of a backup or a portable file, to merge them with those here."""

import json
from collections.abc import Callable, Iterator
from datetime import date, datetime
from pathlib import Path
from sqlite3 import Connection
from types import NoneType

from microstroke.knowledge.stroke_types import LABEL_CODES, TYPES
from microstroke.registry.database import describe_damage
from microstroke.registry.records import METHODS
from microstroke.registry.versions import STORED, Version, read_versions

CASES_PER_BATCH = 1_000  # few, as they come with their predictions' steps


def read_other_cases(
    db: Connection,
    path: Path,
    id_prefix: str,
    site: str | None,
    progress: Callable[[int, int], None],
) -> Iterator[list[Version]]:
    """Yield every case in batches. `site` is for those that have none."""
    total, done, last = db.execute("SELECT count(*) FROM cases").fetchone()[0], 0, 0
    where = "number > ? ORDER BY number LIMIT ?"
    while cases := read_versions(db, where, [last, CASES_PER_BATCH], whole=True):
        if not all(map(_is_sound, cases)):
            raise describe_damage(path, "it holds a damaged case")
        yield [_label_case(case, id_prefix, site) for case in cases]
        last, done = cases[-1].number, done + len(cases)
        progress(done, total)


def _label_case(case: Version, id_prefix: str, site: str | None) -> Version:
    if case.batch and not (id_prefix or site):
        return case
    if case.prediction:  # a consultation is known wherever it goes, so it needs no prefix
        return case._replace(site=case.site or site)
    # Format 1 named no batches, and its imports are told apart by their time.
    batch = case.batch or f"unnamed/{case.recorded_at}"
    return case._replace(id=id_prefix + case.id, site=case.site or site, batch=batch)


def _is_sound(case: Version) -> bool:
    """Say whether a case can be listed, shown and audited. Version 0.1.0 wrote no checksum."""
    try:
        saved = [case.consultation] if case.consultation else []
        for time in (case.recorded_at, *(row[0] for row in (*case.history, *saved))):
            datetime.fromisoformat(time or "")
        pairs = [pair for entry in case.history for pair in json.loads(entry[2]).values()]
        odds = json.loads(case.prediction)["probabilities"] if case.prediction else TYPES
        return (
            {*map(type, case[: len(STORED) + 1])} <= {str, NoneType}
            and {*map(type, json.loads(case.answers).values())} <= {str}
            and all(len(pair) == 2 for pair in pairs)
            and all(isinstance(json.loads(row[1]), dict) for row in saved)
            and set(odds) == set(TYPES)
            and case.diagnosis in (None, "unknown", *LABEL_CODES)
            and case.confirmed_by in (None, *METHODS)
            and (
                not case.admitted or date.fromisoformat(case.admitted).isoformat() == case.admitted
            )
        )
    except (ValueError, TypeError, KeyError, AttributeError):
        return False
