"""Quality gates such as `bleed_auc>=0.9`."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass

from microstroke.auditing.statistics import Estimate
from microstroke.errors import InputError, describe_unknown, quote

COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
GATE = re.compile(r"(\w+)(?:\.(low|high))?(>=|<=|>|<)(-?[0-9]*\.?[0-9]+)(%?)")


@dataclass(frozen=True)
class Gate:
    text: str
    figure: str
    part: str
    comparison: str
    bound: float

    @classmethod
    def parse(cls, text: str) -> "Gate":
        if (match := GATE.fullmatch(text.replace(" ", ""))) is None:
            raise InputError(
                f"--require {quote(text)}: expected a figure, a comparison and a number, in "
                "quotes, as in 'bleed_auc>=0.9' or 'accuracy.low>0.5'"
            )
        bound = float(match[4]) / (100 if match[5] else 1)
        return cls(text, match[1], match[2] or "value", match[3], bound)

    def describe_failure(self, estimates: Mapping[str, Estimate]) -> str | None:
        """Why it fails, if it does. A figure that could not be measured never passes."""
        if self.figure not in estimates:
            raise InputError(f"--require: {describe_unknown(self.figure, 'figure', estimates)}")
        value = getattr(estimates[self.figure], self.part)
        if value is None:
            return f"{self.text} failed: {estimates[self.figure].reason}"
        passes = COMPARISONS[self.comparison](value, self.bound)
        return None if passes else f"{self.text} failed: it is {value:.4f}"
