"""A case as its row has it, and the way between that row and the case's record."""

import json
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from microstroke.cohorts.same_patient import Stay
from microstroke.errors import InputError, quote
from microstroke.record.entries import Entry, digest
from microstroke.record.views import DETAILS, DIAGNOSIS, Record
from microstroke.registry.fields import FIELDS, compact

FIRST_STAMP = "0" * 14  # a row comes before every entry
# The columns that a record's details fill.
DETAIL_COLUMNS = ("reference", "note", *DIAGNOSIS, "site", "admitted", "label", "cannot_record")


class Case(NamedTuple):
    """One stroke, stored or on offer. Its JSON stays text until it is wanted."""

    id: str  # as it is shown: SITE/ID, where several sites have the same
    recorded_at: str
    reference: str | None
    note: str | None
    diagnosis: str | None
    confirmed_by: str | None
    confirmed_at: str | None
    site: str | None
    admitted: str | None
    answers_json: str
    prediction_json: str | None  # without its steps
    batch: str | None
    cannot_record: str | None
    own_id: str  # within its site
    key: str
    label: str | None = None  # the bed's
    number: int = 0  # in its registry

    @property
    def answers(self) -> dict[str, str]:
        """The presentation, with the first scan and any treatment."""
        try:
            return dict(json.loads(self.answers_json))
        except (ValueError, TypeError):
            raise describe_damaged_case(self) from None

    @property
    def stay(self) -> Stay:
        return Stay(self.admitted, self.diagnosis, self.answers)

    @property
    def recorded(self) -> datetime:
        return datetime.fromisoformat(self.recorded_at)

    @property
    def batch_name(self) -> str:
        """Its batch, as `store.BATCH` names that."""
        return self.batch or ("bedside" if self.prediction_json else f"unnamed/{self.recorded_at}")

    def to_dict(self, prediction: dict[str, Any] | None) -> dict[str, Any]:
        fields = dict(zip(FIELDS, self, strict=False))
        return fields | {"answers": self.answers, "prediction": prediction}


def make_blank_case(key: str) -> Case:
    """Make a case whose row is yet to be derived from its record."""
    return Case._make([None] * len(Case._fields))._replace(key=key)


def describe_damaged_case(case: Case) -> InputError:
    return InputError(f"case {quote(case.id)} is damaged", "registry")


@lru_cache(maxsize=1)  # a case is read and then written, and both need it
def begin_record(case: Case) -> Record:
    """Make the record of a case that is still only a row. Any device makes the same of it."""
    details = {name: value for name in DETAIL_COLUMNS if (value := getattr(case, name))}
    if case.diagnosis:
        details |= {name: getattr(case, name) for name in DIAGNOSIS}
    time, answers, details = case.recorded_at, case.answers, {"id": case.own_id} | details
    first = Entry(f"{FIRST_STAMP}-{digest(answers)}", "first", answers, time, time, "row")
    rest = Entry(f"{FIRST_STAMP}-{digest(details)}", "details", details, time, time, "row", DETAILS)
    return Record().join([first, rest])


def derive_row(case: Case, record: Record) -> Case:
    """Return the case with its row as its record has it."""
    details: dict[str, Any] = dict.fromkeys(DETAIL_COLUMNS) | record.details
    prediction = None
    if kept := record.select("prediction"):
        prediction = compact({name: v for name, v in kept[0].values.items() if name != "steps"})
        details["cannot_record"] = None
    return case._replace(
        **{name: details[name] for name in DETAIL_COLUMNS},
        own_id=details.get("id", case.own_id),
        recorded_at=details.get("recorded_at", case.recorded_at),
        answers_json=compact(record.findings),
        prediction_json=prediction,
    )
