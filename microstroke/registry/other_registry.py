"""Reads the cases of a backup or a portable file, to merge them with those here."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from pathlib import Path
from sqlite3 import Connection
from types import NoneType

from microstroke.frozen import frozen
from microstroke.knowledge.stroke_types import LABEL_CODES, TYPES
from microstroke.record.changes import list_changes
from microstroke.record.views import Record
from microstroke.registry import store
from microstroke.registry.case import Case, derive_row
from microstroke.registry.database import UnusableFileError, describe_damage
from microstroke.registry.fields import METHODS

DAMAGE = (ValueError, TypeError, KeyError, AttributeError, IndexError)


@frozen
class OtherRegistry:
    """Another registry's file, open for reading. Version 0.1.0 wrote no checksum to trust."""

    db: Connection
    path: Path

    def read_cases(
        self, id_prefix: str, site: str | None, progress: Callable[[int, int], None]
    ) -> Iterator[list[Case]]:
        """Yield every case in batches. `site` is for those that have none."""
        total, done, last = self.db.execute("SELECT count(*) FROM cases").fetchone()[0], 0, 0
        where = "number > ? ORDER BY number LIMIT ?"
        while cases := store.read_cases(self.db, where, [last, store.CASES_PER_BATCH], "id"):
            if not all(map(_is_sound, cases)):
                raise self._describe_damage()
            yield [_label_case(case, id_prefix, site) for case in cases]
            last, done = cases[-1].number, done + len(cases)
            progress(done, total)

    def read_record(self, case: Case) -> Record:
        """Read a case's record, once it is sure that its views can be worked out."""
        try:
            record = store.read_record(self.db, case)
            for entry in record.entries:
                datetime.fromisoformat(entry.at), datetime.fromisoformat(entry.entered_at)
            list_changes(record)
            for entry in record.select("alias"):
                if not _is_sound(case._replace(own_id=entry.values["id"], **entry.values)):
                    raise self._describe_damage()
            odds = record.prediction["probabilities"] if record.prediction else TYPES
            texts = [note.values["text"] for note in record.notes]
            if (
                set(odds) == set(TYPES)
                and all(map(str.strip, texts))
                and _is_sound(derive_row(case, record))
            ):
                return record
        except DAMAGE:
            pass
        raise self._describe_damage()

    def _describe_damage(self) -> UnusableFileError:
        return describe_damage(self.path, "it holds a damaged case")


def _label_case(case: Case, id_prefix: str, site: str | None) -> Case:
    if case.batch and not (id_prefix or site):
        return case
    if case.prediction_json:  # a consultation is known wherever it goes, so it needs no prefix
        return case._replace(site=case.site or site)
    # Format 1 named no batches, and its imports are told apart by their time.
    batch, own_id = case.batch or f"unnamed/{case.recorded_at}", id_prefix + case.own_id
    return case._replace(id=own_id, own_id=own_id, site=case.site or site, batch=batch)


def _is_sound(case: Case) -> bool:
    """Say whether a case's row can be listed, shown and audited."""
    try:
        datetime.fromisoformat(case.recorded_at)
        return (
            {*map(type, case[:-1])} <= {str, NoneType}
            and bool(case.own_id)
            and {*map(type, case.answers.values())} <= {str}
            and case.diagnosis in (None, *LABEL_CODES)
            and case.confirmed_by in (None, *METHODS)
            and (
                not case.admitted or date.fromisoformat(case.admitted).isoformat() == case.admitted
            )
        )
    except DAMAGE:
        return False
