"""Lists, finds, confirms, amends and erases the registry's cases, for every front end."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from sqlite3 import Connection
from typing import Any

from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.inference.safety import FITS_THE_SCAN
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.past_times import make_local
from microstroke.knowledge.routine import NIHSS
from microstroke.knowledge.scores import Score
from microstroke.knowledge.stroke_types import ANY_TYPE, INFARCTS, LABEL_CODES
from microstroke.patient.odds import BLEED_NAMES
from microstroke.record.changes import Changes, list_changes
from microstroke.record.entries import UNTESTABLE, Author
from microstroke.record.views import DIAGNOSIS, Record, read_values, write_texts
from microstroke.registry import fields, store
from microstroke.registry.case import Case
from microstroke.registry.database import open_registry, transaction
from microstroke.registry.fields import describe_diagnosis

YEAR = timedelta(days=365.25)
OLDEST_AGE = 120
# Without an admission, an imported case is dated by its import, maybe long after the stroke.
LONGEST_BEFORE_IMPORT = 10 * YEAR


@frozen
class CaseFilter:
    """Says which cases to list, as it was typed."""

    pending: bool = False
    diagnosis: str | None = None
    reference: str | None = None  # or a bed's label
    since: str | None = None
    before: str | None = None
    site: str | None = None
    name: str | None = None  # an id, a reference or a label
    without: Sequence[str] = ()  # the keys of cases to leave out


@frozen
class Page:
    """A page of cases, newest first. They can be read only while the page is open."""

    db: Connection
    numbers: Sequence[int]
    has_more: bool

    def read_summaries(self) -> list[store.Summary]:
        rows = store.read_rows(self.db, self.numbers, store.SUMMARY_COLUMNS)
        return list(map(store.Summary._make, rows))

    def read_cases(self) -> Iterator[Case]:
        return map(Case._make, store.read_rows(self.db, self.numbers))

    def describe_cases(self) -> Iterator[dict[str, Any]]:
        """Yield each case as JSON values, with the steps of its prediction."""
        for case in self.read_cases():
            record = store.read_record(self.db, case) if case.prediction_json else None
            yield case.to_dict(record.prediction if record else None)


@contextmanager
def list_cases(
    wanted: CaseFilter, size: int, page: int = 1, wait: float | None = None
) -> Iterator[Page]:
    """Open a page of the cases that pass a filter."""
    if wanted.pending and wanted.diagnosis:
        raise InputError(
            "a case cannot be both pending and confirmed with a diagnosis", "diagnosis"
        )
    given = {
        "diagnosis": wanted.diagnosis and read_diagnosis(wanted.diagnosis),
        "reference": wanted.reference and fields.read_text(wanted.reference, "reference"),
        "site": wanted.site and fields.read_site(wanted.site),
        "since": wanted.since and _read_bound(wanted.since, "since"),
        "before": wanted.before and _read_bound(wanted.before, "before"),
        "name": wanted.name,
        "without": json.dumps(wanted.without) if wanted.without else None,
    }
    filters = {name: text for name, text in given.items() if text}
    with open_registry(wait=wait) as db:
        pending = {"diagnosis": None} if wanted.pending else {}
        yield Page(db, *store.find_page(db, {**filters, **pending}, size, page))


def _read_bound(text: str, field: str) -> str:
    """Read a time, or the first day of a period as an audit takes it."""
    with suppress(InputError):
        return fields.read_time(text, field, past=False)
    from microstroke.cohorts.dates import read_start  # it is slow to import

    try:
        return fields.read_time(read_start(text).isoformat(), field, past=False)
    except InputError as error:
        raise InputError(f"{field}: {error}", field) from None


def find_case(name: str) -> Case:
    """Return the case with this id, reference or label, in any letter case."""
    with open_registry() as db:
        return store.find_case(db, name)


def read_case(number: int, wait: float | None = None) -> Case | None:
    """Return the case with this number. An address uses that, since an id can name a patient."""
    with open_registry(wait=wait) as db:
        return next(iter(store.read_cases(db, "number = ?", [number])), None)


def read_record(case: Case) -> Record:
    with open_registry() as db:
        return store.read_record(db, case)


def describe_in_full(case: Case) -> dict[str, Any]:
    """Return a case as JSON values, with its history, its present findings and its entries."""
    record = read_record(case)
    return case.to_dict(record.prediction) | {
        "history": [change.to_dict() for change in list_changes(record)],
        "key": case.key,
        "label": case.label,
        "present": {
            name: read_values(record.present)[name] for name in write_texts(record.present)
        },
        "entries": [entry.to_dict() for entry in record.entries],
    }


def confirm_case(
    seen: Case, diagnosis: str | None, method: str | None, on: str | None = None, reason: str = ""
) -> Case:
    """Record a diagnosis as established now or `on` a date, or with None take it back.

    Raises InputError if someone has given another since the case was `seen`.
    """
    check_confirmation_date(seen, on)
    values = dict.fromkeys(DIAGNOSIS)
    if diagnosis is not None:
        when = fields.read_time(on, "confirmed_at") if on else fields.format_now()
        given = (read_diagnosis(diagnosis), fields.read_method(method or ""), when)
        values = dict(zip(DIAGNOSIS, given, strict=True))

    def confirm(case: Case, record: Record, author: Author, now: datetime) -> Record:
        if (case.diagnosis, case.confirmed_by) != (seen.diagnosis, seen.confirmed_by):
            words = describe_diagnosis(case.diagnosis, case.confirmed_by)
            message = f"case {quote(case.id)} has meanwhile become {words}, and is left so"
            raise InputError(message, "diagnosis")
        return record.amend_details(values, author, now)

    return _revise(seen, confirm, reason if diagnosis else "taken back")[0]


class Round:
    """The cases that were pending at its start, the oldest first. It holds no lock."""

    def __init__(self) -> None:
        with list_cases(CaseFilter(pending=True), 10**9) as page:
            self._numbers = page.numbers[::-1]
        self.confirmed: set[str] = set()  # the keys that this round has given a diagnosis

    def __len__(self) -> int:
        return len(self._numbers)

    def read_case(self, place: int) -> Case | None:
        """Return the case at a place from 0, unless someone else has confirmed or erased it."""
        case = read_case(self._numbers[place])
        return case if case and (not case.diagnosis or case.key in self.confirmed) else None

    def settle(self, seen: Case, diagnosis: str | None, method: str | None) -> None:
        """Store a case's diagnosis at once, or with None make it pending again."""
        confirm_case(seen, diagnosis, method)
        self.confirmed = self.confirmed | {seen.key} if diagnosis else self.confirmed - {seen.key}


def list_doubts(case: Case) -> list[str]:
    """Say what deserves a second look in a case's diagnosis."""
    doubts = [check_against_scan(case)]
    with suppress(InputError):  # an impossible date is refused when it is given
        doubts.insert(0, check_confirmation_date(case, case.confirmed_at))
    return list(filter(None, doubts))


def check_confirmation_date(case: Case, on: str | None) -> str:
    """Return a sentence if a diagnosis is dated before its case or tomorrow.

    Raises InputError for an impossible date.
    """
    if not on:
        return ""
    recorded = datetime.fromisoformat(case.recorded_at)
    confirmed = datetime.fromisoformat(fields.read_time(on, "confirmed_at"))
    dates = f"{confirmed.date()} is before this case was recorded, on {recorded.date()}"
    age = case.answers.get("age", "")
    if recorded - confirmed > (int(age) + 1 if age.isdecimal() else OLDEST_AGE) * YEAR:
        raise InputError(f"{dates}, and before the patient was born")
    if make_local(confirmed).date() > datetime.now().date():
        return f"{confirmed.date()} is tomorrow."
    if case.prediction_json:
        return f"{dates}." if confirmed.date() < recorded.date() else ""
    if not case.admitted:
        return f"{dates}." if recorded - confirmed > LONGEST_BEFORE_IMPORT else ""
    is_early = confirmed.date().isoformat() < case.admitted
    return (
        f"{confirmed.date()} is before this patient was admitted, on {case.admitted}."
        if is_early
        else ""
    )


def check_against_scan(case: Case) -> str:
    """Return a sentence if the diagnosis differs from what imaging showed at the bedside."""
    scan, label = case.answers.get("imaging", ""), LABEL_CODES.get(case.diagnosis or "", 0)
    if not label & ANY_TYPE or label & FITS_THE_SCAN.get(scan, ANY_TYPE):
        return ""
    return f"imaging at the bedside showed {BLEED_NAMES.get(scan, 'no bleed')}."


def amend_case(
    seen: Case,
    knowledge: Knowledge,
    findings: list[tuple[str, str]],
    texts: dict[str, str],
    reason: str = "",
) -> tuple[Case, Changes]:
    """Correct the presentation, or `reference`, `note` and `admitted` in `texts`."""
    from microstroke.consultation.recording import correct_presentation

    if not findings and not texts:
        raise InputError("there is nothing to change", "amendment")
    given = knowledge.questionnaire.read(findings)
    details = {name: _read_field(name, text) for name, text in texts.items()}

    def amend(_: Case, record: Record, author: Author, now: datetime) -> Record:
        values = correct_presentation(knowledge, record, given, now)
        return record.amend_findings(values, author, now).amend_details(details, author, now)

    return _revise(seen, amend, reason)


def _revise(
    seen: Case, change: Callable[[Case, Record, Author, datetime], Record], reason: str
) -> tuple[Case, Changes]:
    """Add to a case's record as it is now. Return the case, and what that changed."""
    author = Author("amendment", fields.make_key()[:6], fields.read_text(reason, "reason"))
    with open_registry() as db, transaction(db):
        case = store.read_again(db, seen)
        before = store.read_record(db, case)
        after = change(case, before, author, datetime.now().astimezone())
        added = after.entries[len(before.entries) :]
        told = (each.changes for each in list_changes(after) if each.entry in added)
        changes = {name: pair for each in told for name, pair in each.items()}
        case = store.write_record(db, case, after) if added else case
        if changes.keys() & {"reference", "admitted"}:
            from microstroke.registry.linking import link_by_reference

            case = link_by_reference(db, case)
        return case, changes


def _read_field(name: str, text: str) -> str | None:
    if name == "admitted":
        return fields.read_time(text, "admission")[: len("2027-01-31")]
    return fields.read_text(text, name)


def read_answers_for_score(case: Case, knowledge: Knowledge, score: Score) -> Answers:
    """Return a case's answers for a score, which may count this stroke as an earlier one."""
    stored = case.answers
    # At the bedside this finding meant an earlier event; for the score, the present one counts too.
    if (finding := score.present_infarct_is) and stored.get(finding) != "yes":
        if case.diagnosis in (*INFARCTS, "ischemic", "tia"):
            stored[finding] = "yes"
        elif case.diagnosis in (None, "unknown"):
            stored.pop(finding, None)
    if score.name == NIHSS:  # an untestable item adds nothing
        stored |= {name: "0" for name, text in stored.items() if text == UNTESTABLE}
    return knowledge.questionnaire.read_stored(stored)


def read_diagnosis(text: str) -> str:
    """Turn a typed diagnosis into its label, as a table's is read."""
    from microstroke.cohorts.diagnoses import Diagnosis  # the bedside does not need it

    reader = Diagnosis("diagnosis", "diagnosis", frozenset())
    return reader.write(reader.read(text))
