"""One patient's score: a range while items are unknown, or the reason that it does not apply."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.conditions import (
    find_needed_findings,
    list_findings,
    list_undecided_findings,
    select_remarks,
)
from microstroke.knowledge.scores import Score


@dataclass(frozen=True)
class Scoring:
    score: Score
    case: Cases

    @cached_property
    def items(self) -> dict[str, tuple[float, float]]:
        """Each item's lowest and highest possible points."""
        spans = {}
        for name, item in self.score.items.items():
            points = float(item.points(self.case)[0])
            possible = item.possible(self.case) or [0] if math.isnan(points) else [points]
            spans[name] = (_tidy(min(possible)), _tidy(max(possible)))
        return spans

    @property
    def span(self) -> tuple[float, float]:
        low, high = (
            self.score.constant + sum(ends) for ends in zip(*self.items.values(), strict=True)
        )
        return _tidy(low), _tidy(high)

    @property
    def not_applicable(self) -> str | None:
        return next(iter(select_remarks(self.score.not_for, self.case)), None)

    @property
    def unchecked(self) -> list[str]:
        """Unknown findings that could still show that it does not apply."""
        return list_undecided_findings(self.score.not_for, self.case)

    @property
    def meaning(self) -> str | None:
        """Only when the whole range means the same."""
        ends = {
            next((means for top, means in self.score.bands if end <= top), None)
            for end in self.span
        }
        return ends.pop() if len(ends) == 1 else None

    def find_next_finding(self, asked: Answers) -> str | None:
        """The items come first, then the conditions of use."""
        if self.not_applicable:
            return None
        closed = {*asked, *self.case.columns}
        for item in self.score.items.values():
            needed = item.needed(self.case, set(item.findings) - closed)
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


def _tidy(points: float) -> float:
    """Whole points print without a decimal."""
    return int(points) if points == int(points) else round(points, 9)
