"""Stores the odds and the warnings as they are shown, since they cannot be rebuilt later."""

from dataclasses import replace
from typing import Any

from microstroke.consultation.state import State
from microstroke.inference.assessment import Assessment
from microstroke.patient.course import assess_presentation
from microstroke.patient.odds import write_odds
from microstroke.patient.pinned import DANGERS, build_pinned, name_suspected_bleeds
from microstroke.record.entries import FINDING_KINDS


def note_shown(state: State, shown: Assessment) -> State:
    """Add the odds to the entries that lack them, and enter the warnings if they have changed."""
    noted = state
    bare = [e for e in state.added if e.kind in FINDING_KINDS and e.odds is None]
    if bare and not state.is_reopened:  # only the first prediction is replayed
        odds = write_odds(state.assessment)
        added = (replace(entry, odds=odds) if entry in bare else entry for entry in state.added)
        noted = replace(state, added=tuple(added))
    suspected = name_suspected_bleeds(shown.warnings, shown.stage)
    warnings = {
        line.id: {
            "heading": suspected if line.findings else line.heading,
            "findings": list(line.findings),
            "text": line.message,
        }
        for line in build_pinned(shown)
        if line.urgency in DANGERS and line.id != "bleed_shown"
    }
    values, entries = {"imaging": shown.imaging, "lines": warnings}, state.record.select("warnings")
    last = entries[-1].values if entries else {"lines": {}}
    # Another sitting's entry does not stand in, since undoing an import may take that away.
    is_first = bool(warnings) and not (entries and entries[-1] in state.added)
    if is_first or (values != last and (warnings or last["lines"])):
        noted = noted.add("warnings", values)
    vars(noted.snapshot)["assessment"] = state.assessment  # spares the view working it out again
    return noted


def describe_prediction(state: State) -> dict[str, Any]:
    """Describe the first prediction. Nothing that came after first contact has a part in it."""
    assessment = assess_presentation(state.knowledge, state.prior, state.record)
    return write_odds(assessment) | {
        "prior": state.prior.name,
        "advice": [item.id for item in state.assessment.advice],
        "bleed_excluded": assessment.stage == "clear_scan",
        "knowledge": state.knowledge.identity,
    }
