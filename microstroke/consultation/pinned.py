"""The lines that stand above the odds, most urgent first."""

from dataclasses import dataclass
from typing import Literal

from microstroke.consultation.odds import describe_bleed
from microstroke.inference import safety
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.rules import Rule
from microstroke.knowledge.stroke_types import BLEEDS, format_type

# Treat first; a bleed is shown or suspected; an alert cannot be ruled out yet; do now.
Urgency = Literal["alert", "warning", "reminder", "step"]


@dataclass(frozen=True)
class Pinned:
    """One line that stays in sight."""

    id: str
    urgency: Urgency
    message: str
    heading: str = ""  # such as LOW GLUCOSE; all of the warnings share one
    in_full: str = ""  # a warning's whole sentence, for where there is room

    @property
    def text(self) -> str:
        return f"{self.heading}: {self.message}" if self.heading else self.message


def build_pinned(assessment: Assessment, child_advice: str = "") -> tuple[Pinned, ...]:
    """List the alerts, the warnings or the bleed that a scan has shown, and the urgent steps.

    With `child_advice`, that is pinned too, and only the steps that hold at any age are.
    """
    lines = [Pinned(rule.id, "alert", rule.message, rule.label) for rule in assessment.alerts]
    lines += _list_warnings(assessment, mentions_odds=not child_advice)
    if child_advice:
        lines.append(Pinned("child", "warning", child_advice))
    lines += [
        Pinned(f"check_{rule.id}", "reminder", rule.reminder)
        for rule in assessment.unchecked_alerts
    ]
    steps = (step for step in assessment.urgent_advice if step.any_age or not child_advice)
    return (*lines, *(Pinned(step.id, "step", step.pinned) for step in steps))


def _list_warnings(assessment: Assessment, mentions_odds: bool) -> list[Pinned]:
    if assessment.stage == "bleed_shown":
        return [Pinned("bleed_shown", "warning", describe_bleed(assessment))]
    if assessment.bleed_is_likely and not assessment.warnings and mentions_odds:
        return [Pinned("bleed_likely", "warning", safety.LIKELY_WITHOUT_WARNING)]
    heading = _name_suspects(assessment, assessment.warnings)
    return [
        Pinned(
            rule.id,
            "warning",
            rule.label,
            heading,
            in_full=f"{_name_suspects(assessment, [rule])}: {rule.message}",
        )
        for rule in assessment.warnings
    ]


def _name_suspects(assessment: Assessment, rules: list[Rule]) -> str:
    """Head a warning with the bleeds that the rules suspect and the scan leaves possible."""
    types = [name for name in BLEEDS if any(name in rule.types for rule in rules)]
    if assessment.stage == "clear_scan" and "sah" in types:
        types = ["sah"]
    return f"WARNING, {' or '.join(map(format_type, types))}"
