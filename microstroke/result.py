"""One patient's result without questions, for `diagnose` at the terminal and in the library."""

from functools import cached_property
from typing import Any

from microstroke.inference.assessment import Assessment
from microstroke.notes.handover import write_handover
from microstroke.notes.note import write_note
from microstroke.patient.clock import read_clock
from microstroke.patient.snapshot import Snapshot, begin_record
from microstroke.patient.summary import Patient, describe_patient
from microstroke.patient.timeline import check_order
from microstroke.record.entries import Author


class Result(Assessment):
    """An assessment, together with what a consultation that ended on the same answers shows."""

    @classmethod
    def of(cls, assessment: Assessment) -> "Result":
        check_order(assessment.knowledge, assessment.answers)
        return cls(assessment.knowledge, assessment.prior, assessment.answers)

    @cached_property
    def patient(self) -> Patient:
        now = read_clock()
        record = begin_record(self, Author("bedside", ""), now)
        return describe_patient(Snapshot(self.knowledge, self.prior, record, now), now)

    @property
    def note(self) -> str:
        """The note to sign, dated when the patient was first described."""
        return write_note(self.patient)

    @property
    def handover(self) -> str:
        """What to say on the telephone."""
        return write_handover(self.patient)

    def to_dict(self) -> dict[str, Any]:
        """Return the raw figures as JSON values, with all that a screen would show of them."""
        patient = self.patient
        pinned = [{"id": p.id, "urgency": p.urgency, "message": p.text} for p in patient.pinned]
        impression = patient.impression
        return {
            "pinned": pinned,
            **super().to_dict(),
            "territory": impression.territory or None,
            "mimics": list(impression.mimics),
            "note": self.note,
            "handover": self.handover,
        }
