"""One patient's result without questions, for `diagnose` at the terminal and in the library."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from microstroke.consultation.clock import begin, read_clock
from microstroke.consultation.pinned import build_pinned
from microstroke.consultation.view import View, view
from microstroke.inference.assessment import Assessment


class Result(Assessment):
    """An assessment, together with the view of a consultation that ended on the same answers."""

    @classmethod
    def of(cls, assessment: Assessment) -> "Result":
        return cls(assessment.knowledge, assessment.prior, assessment.answers)

    @cached_property
    def view(self) -> View:
        now = read_clock()
        return view(replace(begin(self, now), is_finished=True), now)

    def to_dict(self) -> dict[str, Any]:
        """Return the raw figures as JSON values, with the lines that a screen would pin."""
        pinned = [
            {"id": line.id, "urgency": line.urgency, "message": line.text}
            for line in build_pinned(self)
        ]
        return {"pinned": pinned} | super().to_dict()
