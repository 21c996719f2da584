"""The lines that stand above the odds, most urgent first."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Literal

from microstroke.frozen import frozen
from microstroke.inference import safety
from microstroke.inference.assessment import Assessment
from microstroke.inference.imaging import Stage
from microstroke.inference.scoring import Scoring
from microstroke.knowledge.advice import Advice
from microstroke.knowledge.rules import Rule
from microstroke.knowledge.stroke_types import BLEEDS, format_type
from microstroke.patient.odds import describe_scan

# Treat first; a bleed is shown or suspected; an alert cannot be ruled out yet; do now; and the
# hospital's own words on a step.
Urgency = Literal["alert", "warning", "reminder", "step", "protocol"]
DANGERS = ("alert", "warning")


@frozen
class Pinned:
    """One line that stays in sight."""

    id: str
    urgency: Urgency
    message: str
    heading: str = ""  # such as LOW GLUCOSE; all of the warnings share one
    findings: tuple[str, ...] = ()  # this patient's own, which raised a warning
    in_full: str = ""  # a warning's reasoning
    is_alarm: bool = False  # a step that stands above everything
    signed: str = ""  # as a note says it, if not as the screen does
    in_brief: str = ""  # a warning without its findings
    settled_by: tuple[tuple[str, str], ...] = ()  # as the step has it

    @property
    def text(self) -> str:
        return f"{self.heading}: {self.message}" if self.heading else self.message

    @property
    def in_note(self) -> str:
        return self.signed or self.text


def build_pinned(assessment: Assessment, child_advice: str = "") -> tuple[Pinned, ...]:
    """List the alarms, the alerts, the warnings or the bleed on the scan, and the urgent steps.

    With `child_advice`, that is pinned too, and only the steps that hold at any age are. After
    a death nothing is left to do, so only the warnings are listed.
    """
    if assessment.knowledge.advice.holds("died", assessment.case_now)[0]:
        return tuple(_list_warnings(assessment, mentions_odds=not child_advice))
    steps = [step for step in assessment.advice if step.any_age or not child_advice]
    lines = [_pin(step) for step in steps if step.is_alarm]
    lines += [Pinned(rule.id, "alert", rule.message, rule.label) for rule in assessment.alerts]
    lines += _list_warnings(assessment, mentions_odds=not child_advice)
    if child_advice:
        lines.append(Pinned("child", "warning", child_advice))
    for rule in assessment.unchecked_alerts:
        lines.append(Pinned(f"check_{rule.id}", "reminder", rule.reminder))
    lines += [_pin(step) for step in steps if step.pinned and not step.is_alarm]
    if not child_advice:  # a hospital's doses are for adults
        lines += [Pinned(step.id, "protocol", step.protocol) for step in steps if step.protocol]
    return tuple(lines)


def merge_warnings(pinned: Iterable[Pinned]) -> list[Pinned]:
    """Join the warnings into one line that names each of the patient's findings once."""
    lines: list[Pinned] = []
    for line in pinned:
        if line.findings and lines and lines[-1].findings:
            findings = tuple(dict.fromkeys(lines[-1].findings + line.findings))
            lines[-1] = replace(lines[-1], findings=findings, message=_join(findings), in_full="")
        else:
            lines.append(line)
    return lines


def select_alarms(pinned: Iterable[Pinned]) -> list[Pinned]:
    """Select the steps that stand above everything."""
    return [line for line in pinned if line.is_alarm]


def select_dangers(pinned: Iterable[Pinned]) -> list[Pinned]:
    """Select the alerts, and the warnings as one line."""
    return [line for line in merge_warnings(pinned) if line.urgency in DANGERS]


def select_steps(pinned: Iterable[Pinned]) -> list[Pinned]:
    """Select the reminders, the steps that cannot wait, and the hospital's own words."""
    return [line for line in pinned if line.urgency not in DANGERS]


def name_suspected_bleeds(warnings: Collection[Rule], stage: Stage) -> str:
    """Name the bleeds that some warnings point to. After a clear scan, SAH stands alone."""
    types = [name for name in BLEEDS if any(name in rule.types for rule in warnings)]
    if stage == "clear_scan" and "sah" in types:
        types = ["sah"]
    return " or ".join(map(format_type, types))


def _pin(step: Advice) -> Pinned:
    urgency: Urgency = "alert" if step.is_alarm else "step"
    words = step.pinned or step.brief
    return Pinned(
        step.id,
        urgency,
        words,
        is_alarm=step.is_alarm,
        signed=step.in_note,
        settled_by=step.settled_by,
    )


def _list_warnings(assessment: Assessment, mentions_odds: bool) -> list[Pinned]:
    if assessment.stage == "bleed_shown":
        shown = describe_scan(assessment)
        score = _describe_ich_score(assessment) if mentions_odds else ""
        return [Pinned("bleed_shown", "warning", f"{shown} {score}".strip(), signed=shown)]
    if assessment.bleed_is_likely and not assessment.warnings and mentions_odds:
        return [Pinned("bleed_likely", "warning", safety.LIKELY_WITHOUT_WARNING)]
    types = name_suspected_bleeds(assessment.warnings, assessment.stage)
    heading = assessment.knowledge.wording.say("impression.warning", types=types)
    in_brief = assessment.knowledge.wording.say("impression.warned", types=types)
    lines = []
    for rule in assessment.warnings:
        present = rule.present or rule.findings
        line = Pinned(rule.id, "warning", _join(present), heading, present, rule.message)
        # The joint warning's findings, such as an age, mean something only together.
        lines.append(
            replace(line, in_brief=in_brief, signed=in_brief if rule.odds_raised_by else "")
        )
    return lines


def _describe_ich_score(assessment: Assessment) -> str:
    """Give the ICH score, once all of its items are known."""
    knowledge = assessment.knowledge
    if assessment.imaging != "ich" or not (score := knowledge.scores.get("ich-score")):
        return ""
    low, high = Scoring(score, knowledge.score_questionnaire.build_case(assessment.present)).span
    return f"{score.label} {low:g}." if low == high else ""


def _join(findings: tuple[str, ...]) -> str:
    return f"{', '.join(findings)}."
