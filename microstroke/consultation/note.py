"""Writes the plain-text note for the chart from a finished view."""

from microstroke.consultation.view import Ending, Patient
from microstroke.errors import quote
from microstroke.inference import safety


def write_note(patient: Patient, ending: Ending) -> str:
    """Write the note. A child's has the findings and the pinned lines, and no odds."""
    alerts, warnings, reminders, steps = (
        [line.in_full or line.text for line in patient.pinned if line.urgency == urgency]
        for urgency in ("alert", "warning", "reminder", "step")
    )
    lines = [
        f"Bedside stroke-type assessment, {ending.time:%Y-%m-%d %H:%M %Z}",
        *alerts,
        f"Findings: {patient.findings}; {patient.imaging}.",
    ]
    if ending.last_well:
        lines.append(f"Last known well: {ending.last_well.astimezone():%Y-%m-%d %H:%M %Z}.")
    if (odds := patient.odds) is None:
        lines.insert(1, f"The patient is a child (age given as {quote(patient.child_age)}).")
        return "\n".join([*lines, *warnings, *reminders, *steps])

    lines += [patient.syndrome, *warnings, odds.caution]
    if odds.headline not in warnings:
        lines.append(odds.headline.removesuffix(".") + ".")
    if odds.ranking and not odds.are_the_prior:
        lines.append(f"Odds of type, assuming a stroke: {odds.describe_ranking()}.")
    lines += [
        odds.withheld,
        *reminders,
        *ending.unknowns,
        ending.rosier,
        safety.ADVICE_HEADING,
        *number_steps(ending),
        f"{safety.NOT_A_DIAGNOSIS} microstroke, {patient.knowledge}, {patient.prior}.",
    ]
    return "\n".join(filter(None, lines))


def number_steps(ending: Ending) -> list[str]:
    """List the steps by number, each followed by its cautions."""
    lines = []
    for number, step in enumerate(ending.steps, 1):
        lines += [f"{number}. {step.text}", *(f"   - {caution}" for caution in step.cautions)]
    return lines
