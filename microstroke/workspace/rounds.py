"""Goes through the cases that await a diagnosis, the oldest first."""

from dataclasses import replace

from microstroke.errors import InputError, quote
from microstroke.registry import store
from microstroke.registry.database import open_registry
from microstroke.registry.records import Record, format_now
from microstroke.workspace.cases import describe_diagnosis

ALL_CASES = 10**9


class Round:
    """The cases that were pending at its start. It holds no lock while it waits for a person."""

    def __init__(self) -> None:
        with open_registry() as db:
            newest_first, _ = store.find_page(db, {"diagnosis": None}, ALL_CASES, 1)
        self._numbers = newest_first[::-1]
        self.confirmed: set[str] = set()  # the ids that this round has given a diagnosis

    def __len__(self) -> int:
        return len(self._numbers)

    def read_case(self, place: int) -> Record | None:
        """Return the case at a place from 0, unless someone else has confirmed or erased it."""
        with open_registry() as db:
            rows = next(store.read_rows(db, [self._numbers[place]]))
        record = Record.from_row(rows[0]) if rows else None
        return record if record and (not record.diagnosis or record.id in self.confirmed) else None

    def settle(self, seen: Record, diagnosis: str | None, method: str | None) -> Record:
        """Store a case's diagnosis at once, or with None make it pending again."""
        record = settle_case(seen, diagnosis, method)
        self.confirmed = self.confirmed | {seen.id} if diagnosis else self.confirmed - {seen.id}
        return record


def settle_case(seen: Record, diagnosis: str | None, method: str | None) -> Record:
    """Store a diagnosis, or take one back. Raises InputError if another came since it was seen."""

    def settle(now: Record) -> Record:
        if now.id != seen.id:  # it is gone, and its id is another case's label
            raise InputError(f"case {quote(seen.id)} has been erased meanwhile", "case")
        if (now.diagnosis, now.confirmed_by) != (seen.diagnosis, seen.confirmed_by):
            words = describe_diagnosis(now.diagnosis, now.confirmed_by)
            raise InputError(f"case {quote(now.id)} has meanwhile become {words}, and is left so")
        at = format_now() if diagnosis else None
        return replace(now, diagnosis=diagnosis, confirmed_by=method, confirmed_at=at)

    with open_registry() as db:
        reason = None if diagnosis else "taken back"
        return store.revise_case(db, seen.id, "confirmed", settle, reason)[0]
