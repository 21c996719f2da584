"""Lists, finds, confirms, amends and erases the registry's cases."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any

from microstroke.consultation.odds import BLEED_NAMES
from microstroke.errors import InputError
from microstroke.inference.safety import FITS_THE_SCAN
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.scores import Score
from microstroke.knowledge.stroke_types import ANY_TYPE, INFARCTS, LABEL_CODES, format_type
from microstroke.registry import records, store
from microstroke.registry.database import open_registry
from microstroke.registry.records import Record

Changes = dict[str, list[Any]]  # field -> [old, new]


@dataclass(frozen=True)
class Confirmation:
    """A case as it was confirmed, with anything about it that deserves a second look."""

    record: Record
    doubts: list[str]


@dataclass(frozen=True)
class Page:
    """A page of cases, newest first. They are read batch by batch, while the page is open."""

    db: Connection
    numbers: Sequence[int]
    has_more: bool

    def read_summaries(self) -> Iterator[list[store.Summary]]:
        return store.read_summaries(self.db, self.numbers)

    def read_rows(self) -> Iterator[list[tuple[Any, ...]]]:
        return store.read_rows(self.db, self.numbers)


@contextmanager
def open_page(
    size: int,
    page: int = 1,
    pending: bool = False,
    diagnosis: str | None = None,
    reference: str | None = None,
    since: str | None = None,
    before: str | None = None,
    site: str | None = None,
) -> Iterator[Page]:
    """Open a page of the cases that pass the filters, which are given as typed."""
    if pending and diagnosis:
        raise InputError(
            "a case cannot be both pending and confirmed with a diagnosis", "diagnosis"
        )
    filters: dict[str, str | None] = {"diagnosis": None} if pending else {}
    filters |= {"diagnosis": read_diagnosis(diagnosis)} if diagnosis else {}
    filters |= {"reference": records.read_text(reference, "reference")} if reference else {}
    filters |= {"site": records.read_site(site)} if site else {}
    times = {"since": since, "before": before}
    filters |= {name: _read_bound(t, name) for name, t in times.items() if t}
    with open_registry() as db:
        yield Page(db, *store.find_page(db, filters, size, page))


def _read_bound(text: str, field: str) -> str:
    """Read a time, or the first day of a period as an audit takes it."""
    with suppress(InputError):
        return records.read_time(text, field, past=False)
    from microstroke.cohorts.dates import read_start  # it is slow to import

    try:
        return records.read_time(read_start(text).isoformat(), field, past=False)
    except InputError as error:
        raise InputError(f"{field}: {error}", field) from None


def find_case(name: str) -> Record:
    """Return the case with this id, reference or label, in any letter case."""
    with open_registry() as db:
        return store.find_case(db, name)


def read_history(record: Record) -> list[dict[str, Any]]:
    """Return a case's confirmations and amendments, the earliest first."""
    with open_registry() as db:
        return store.read_history(db, record.id)


def confirm_case(
    name: str, diagnosis: str, method: str, on: str | None = None, reason: str = ""
) -> Confirmation:
    """Record a diagnosis, established now or `on` a date. An earlier one stays in the history."""
    record = find_case(name)
    early = check_confirmation_date(record, on)
    confirmed = {
        "diagnosis": read_diagnosis(diagnosis),
        "confirmed_by": records.read_method(method),
        "confirmed_at": records.read_time(on, "confirmed_at") if on else records.format_now(),
    }
    with open_registry() as db:
        record, _ = store.revise_case(
            db,
            record.id,
            "confirmed",
            lambda old: replace(old, **confirmed),  # type: ignore[arg-type]
            records.read_text(reason, "reason"),
        )
    return Confirmation(record, [doubt for doubt in (early, check_against_scan(record)) if doubt])


def check_confirmation_date(record: Record, on: str | None) -> str:
    """Return a sentence if a diagnosis is dated before its case. Refuse an impossible date."""
    return (
        store.check_confirmation_date(record, records.read_time(on, "confirmed_at")) if on else ""
    )


def check_against_scan(record: Record) -> str:
    """Return a sentence if the diagnosis differs from what imaging showed at the bedside."""
    scan, label = record.answers.get("imaging", ""), LABEL_CODES.get(record.diagnosis or "", 0)
    if not label & ANY_TYPE or label & FITS_THE_SCAN.get(scan, ANY_TYPE):
        return ""
    return f"imaging at the bedside showed {BLEED_NAMES.get(scan, 'no bleed')}."


def amend_case(
    name: str,
    knowledge: Knowledge,
    findings: list[tuple[str, str]],
    texts: dict[str, str],
    reason: str = "",
) -> tuple[Record, Changes]:
    """Correct findings, or `reference`, `note` and `admitted` in `texts`. The prediction stays."""
    if not findings and not texts:
        raise InputError("there is nothing to change", "amendment")
    questionnaire = knowledge.questionnaire
    later = questionnaire.updated({}, questionnaire.read(findings))
    new_texts: dict[str, Any] = {key: _read_field(key, text) for key, text in texts.items()}

    def amend(old: Record) -> Record:
        stored = questionnaire.read_stored(old.answers)
        outdated = stored.keys() - questionnaire.updated(stored, later).keys()
        # As texts, so that stored findings which this knowledge lacks are left as they are.
        answers = {
            key: value
            for key, value in (old.answers | questionnaire.write(later)).items()
            if value != "unknown" and key not in outdated
        }
        questionnaire.check(questionnaire.read_stored(answers))
        return replace(old, answers=answers, **new_texts)

    with open_registry() as db:
        return store.revise_case(db, name, "amended", amend, records.read_text(reason, "reason"))


def _read_field(name: str, text: str) -> str | None:
    if name == "admitted":
        return records.read_time(text, "admission")[: len("2027-01-31")]
    return records.read_text(text, name)


def erase_case(record: Record) -> None:
    """Erase a case and its history for good."""
    with open_registry() as db:
        store.erase_case(db, record.id)


def read_answers_for_score(record: Record, knowledge: Knowledge, score: Score) -> Answers:
    """Return a case's answers for a score, which may count this stroke as an earlier one."""
    stored = dict(record.answers)
    # At the bedside this finding meant an earlier event; for the score, the present one counts too.
    if (finding := score.present_infarct_is) and stored.get(finding) != "yes":
        if record.diagnosis in (*INFARCTS, "ischemic", "tia"):
            stored[finding] = "yes"
        elif record.diagnosis in (None, "unknown"):
            stored.pop(finding, None)
    return knowledge.questionnaire.read_stored(stored)


def describe_diagnosis(diagnosis: str | None, method: str | None) -> str:
    """Word a diagnosis with how it was established, or say that it is pending."""
    if diagnosis is None:
        return "pending"
    return format_type(diagnosis) + (f" ({records.format_method(method)})" if method else "")


def read_diagnosis(text: str) -> str:
    """Turn a typed diagnosis into its label, as a table's is read."""
    from microstroke.cohorts.diagnoses import Diagnosis  # the bedside does not need it

    reader = Diagnosis("diagnosis", "diagnosis", frozenset())
    return reader.write(reader.read(text))
