"""The plain-text note for the chart."""

from datetime import datetime

from microstroke.errors import quote
from microstroke.inference.assessment import Assessment
from microstroke.screens import next_steps, wording


def chart_note(assessment: Assessment, time: datetime, last_well: datetime | None) -> str:
    odds = f"Odds of type, assuming a stroke: {wording.ranking_words(assessment)}."
    if assessment.stage == "bleed_shown" or assessment.odds_are_the_prior:
        odds = ""
    lines = [
        f"Bedside stroke-type assessment, {time:%Y-%m-%d %H:%M %Z}",
        *wording.alert_sentences(assessment),
        f"Findings: {wording.known_answers(assessment)}; {wording.imaging_words(assessment)}.",
        f"Last known well: {last_well.astimezone():%Y-%m-%d %H:%M %Z}." if last_well else "",
        wording.syndrome_line(assessment),
        *(wording.warning_sentences(assessment) or [wording.no_warning_line(assessment)]),
        wording.bleed_line(assessment).removesuffix(".") + ".",
        wording.WITHHELD if assessment.ranking_withheld else odds,
        *assessment.reminders,
        *wording.unknown_sentences(assessment),
        next_steps.rosier_line(assessment),
        next_steps.HEADING,
        *next_steps.step_lines(assessment),
        f"Decision support, not a diagnosis. microstroke, {assessment.knowledge}, "
        f"{wording.prior_words(assessment)}.",
    ]
    return _framed(lines)


def child_note(assessment: Assessment, time: datetime, age: str, advice: str) -> str:
    """The note for a patient under the adult range: the findings and warnings, and no odds."""
    return _framed(
        [
            f"Bedside stroke-type assessment, {time:%Y-%m-%d %H:%M %Z}",
            f"The patient is a child (age given as {quote(age)}). {advice}",
            *wording.alert_sentences(assessment),
            *assessment.reminders,
            *wording.steps_for_any_age(assessment),
            f"Findings: {wording.known_answers(assessment)}; {wording.imaging_words(assessment)}.",
            *wording.warning_sentences(assessment),
        ]
    )


def _framed(lines: list[str]) -> str:
    return "\n".join(["", "----- Note for the chart -----", *filter(None, lines), "-----", ""])
