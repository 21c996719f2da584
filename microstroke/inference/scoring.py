"""Works out a point score for one patient."""

import math
from functools import cached_property
from typing import Any

from microstroke.frozen import frozen
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.conditions import (
    find_needed_findings,
    list_findings,
    list_undecided_findings,
    select_remarks,
)
from microstroke.knowledge.scores import Score


@frozen
class Scoring:
    """One patient's score: a range while items are unknown, or the reason it does not apply."""

    score: Score
    case: Cases

    @cached_property
    def items(self) -> dict[str, tuple[float, float]]:
        """Return each item's lowest and highest possible points."""
        spans = {}
        for name, item in self.score.items.items():
            points = float(item.count_points(self.case)[0])
            possible = [points]
            if math.isnan(points):
                possible = item.list_possible_points(self.case) or [0]
            spans[name] = (_round_points(min(possible)), _round_points(max(possible)))
        return spans

    @property
    def span(self) -> tuple[float, float]:
        """Return the lowest and highest possible total."""
        low, high = (
            self.score.constant + sum(ends) for ends in zip(*self.items.values(), strict=True)
        )
        return _round_points(low), _round_points(high)

    @property
    def not_applicable(self) -> str | None:
        """Return the reason that the score does not apply to this patient, if there is one."""
        return next(iter(select_remarks(self.score.not_for, self.case)), None)

    @property
    def unchecked(self) -> list[str]:
        """List the unknown findings that could still show that the score does not apply."""
        undecided = list_undecided_findings(self.score.not_for, self.case)
        return [name for name in undecided if name not in self._answered]

    @property
    def unchecked_labels(self) -> list[str]:
        """Name the questions behind `unchecked`, each once."""
        questions = map(self.score.questionnaire.find_question, self.unchecked)
        return list(dict.fromkeys(question.label for question in questions))

    @cached_property
    def _answered(self) -> set[str]:
        """The known findings. A reading in one unit answers for the other units too."""
        known, questions = self.case.answers(), self.score.questionnaire.questions.values()
        measured = (q for q in questions if q.form == "units" and q.has_reading(known))
        return {*self.case.columns, *(name for q in measured for name in q.finding_names)}

    @property
    def meaning(self) -> str | None:
        """Return what the total means, if every possible total means the same."""
        ends = {
            next((means for top, means in self.score.bands if end <= top), None)
            for end in self.span
        }
        return ends.pop() if len(ends) == 1 else None

    def find_next_finding(self, asked: Answers) -> str | None:
        """Return the finding to ask for next: for the items first, then the conditions of use."""
        if self.not_applicable:
            return None
        closed = {*asked, *self._answered}
        for item in self.score.items.values():
            needed = item.find_needed(self.case, set(item.findings) - closed)
            if names := [name for name in item.findings if name in needed]:
                return names[0]
        for when, _ in self.score.not_for:
            needed = (
                find_needed_findings(when, self.case, set(list_findings(when)) - closed) or set()
            )
            if names := [name for name in list_findings(when) if name in needed]:
                return names[0]
        return None

    def to_dict(self) -> dict[str, Any]:
        applies = self.not_applicable is None
        return {
            "score": self.score.name,
            "min": self.span[0] if applies else None,
            "max": self.span[1] if applies else None,
            "meaning": self.meaning if applies else None,
            "not_applicable": self.not_applicable,
            "unchecked": self.unchecked if applies else [],
        }


def _round_points(points: float) -> float:
    """Round points, so that whole ones print without a decimal."""
    return int(points) if points == int(points) else round(points, 9)
