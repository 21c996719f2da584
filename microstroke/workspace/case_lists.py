"""Lists the registry's cases a page at a time, and names each by its number.

An imported id or a reference can identify a patient, so an address uses the number.
"""

from dataclasses import dataclass

from microstroke.errors import InputError
from microstroke.registry import store
from microstroke.registry.database import open_registry
from microstroke.registry.records import Record

# For a registry that another command is writing to. The next patient must not wait for an import.
WAIT_SECONDS = 1.0


@dataclass(frozen=True)
class CasePage:
    cases: dict[int, store.Summary]  # by number, the newest first
    has_more: bool


def list_cases(pending_only: bool, size: int, page: int = 1) -> CasePage:
    """Return a page of all cases, or of those that await a diagnosis."""
    return _read_page({"diagnosis": None} if pending_only else {}, size, page)


def search_cases(name: str, size: int) -> CasePage:
    """Return the cases with this id, reference or bed label. SITE/ID names one at that site."""
    found = _read_page({"name": name.strip()}, size, 1)
    site, _, own = map(str.strip, name.partition("/"))
    if own and not found.cases:
        return _read_page({"name": own, "site": site}, size, 1)
    return found


def find_case_number(case_id: str) -> int:
    with open_registry(wait=WAIT_SECONDS) as db:
        return store.find_number(db, case_id)


def read_case(number: int) -> Record:
    """Return the case with this number. Raises InputError if there is none."""
    with open_registry(wait=WAIT_SECONDS) as db:
        rows = next(store.read_rows(db, [number]))
    if not rows:
        raise InputError("That case is no longer in the registry.", "case")
    return Record.from_row(rows[0])


def _read_page(filters: dict[str, str | None], size: int, page: int) -> CasePage:
    with open_registry(wait=WAIT_SECONDS) as db:
        numbers, has_more = store.find_page(db, filters, size, page)
        # One at a time, so that a case erased meanwhile cannot shift the others' numbers.
        cases = {n: case for n in numbers for case in next(store.read_summaries(db, [n]))}
    return CasePage(cases, has_more)
