"""Finds, confirms, amends, replays and erases the registry's cases, one at a time."""

from dataclasses import dataclass, replace
from typing import Any

from microstroke.consultation.odds import BLEED_NAMES
from microstroke.errors import InputError
from microstroke.inference.safety import FITS_THE_SCAN
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.scores import Score
from microstroke.knowledge.stroke_types import ANY_TYPE, INFARCTS, LABEL_CODES
from microstroke.registry import predictions, records, store
from microstroke.registry.database import open_registry
from microstroke.registry.records import Record

Changes = dict[str, list[Any]]  # field -> [old, new]


@dataclass(frozen=True)
class Confirmation:
    """A case as it was confirmed, with anything about it that deserves a second look."""

    record: Record
    doubts: list[str]


def find_case(name: str) -> Record:
    """Return the case with this id or local reference."""
    with open_registry() as db:
        return store.find_case(db, name)


def read_history(record: Record) -> list[dict[str, Any]]:
    """Return a case's confirmations and amendments, the earliest first."""
    with open_registry() as db:
        return store.read_history(db, record.id)


def replay_case(record: Record, knowledge: Knowledge, prior: Prior) -> list[predictions.Step]:
    """Return today's odds after each answer, in the order in which they were first given."""
    return predictions.replay_answers(knowledge, prior, predictions.list_answers_as_given(record))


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
    """Return a sentence if a diagnosis is dated before its case. Raises InputError if absurdly."""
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
    """Correct findings, or the `reference` and `note` in `texts`. The prediction stays as made."""
    if not findings and not texts:
        raise InputError("there is nothing to change", "amendment")
    questionnaire = knowledge.questionnaire
    # As texts, so that stored findings which this knowledge lacks are left as they are.
    given = questionnaire.write(questionnaire.updated({}, questionnaire.read(findings)))
    new_texts: dict[str, Any] = {key: records.read_text(text, key) for key, text in texts.items()}

    def amend(old: Record) -> Record:
        answers = {key: value for key, value in (old.answers | given).items() if value != "unknown"}
        questionnaire.check(questionnaire.read_stored(answers))
        return replace(old, answers=answers, **new_texts)

    with open_registry() as db:
        return store.revise_case(db, name, "amended", amend, records.read_text(reason, "reason"))


def erase_case(record: Record) -> None:
    """Erase a case and its history for good."""
    with open_registry() as db:
        store.erase_case(db, record.id)


def read_answers_for_score(record: Record, knowledge: Knowledge, score: Score) -> Answers:
    """Return a case's answers as a score means them."""
    stored = dict(record.answers)
    # At the bedside this finding meant an earlier event; for the score, the present one counts too.
    if (finding := score.present_infarct_is) and stored.get(finding) != "yes":
        if record.diagnosis in (*INFARCTS, "ischemic", "tia"):
            stored[finding] = "yes"
        elif record.diagnosis in (None, "unknown"):
            stored.pop(finding, None)
    return knowledge.questionnaire.read_stored(stored)


def read_diagnosis(text: str) -> str:
    """Turn a typed diagnosis into its label, as a table's is read."""
    from microstroke.cohorts.diagnoses import Diagnosis  # the bedside does not need it

    reader = Diagnosis("diagnosis", "diagnosis", frozenset())
    return reader.write(reader.read(text))
