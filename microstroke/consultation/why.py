"""Explains the odds in words, for any front end's page on why."""

from microstroke.consultation.odds import Odds
from microstroke.consultation.view import View


def list_remarks(shown: View) -> list[str]:
    """Say how sure the odds are, and what could still move them."""
    patient, ending = shown.patient, shown.ending
    assert patient and ending
    remarks = []
    if odds := patient.odds:
        if odds.chances and not describe_evidence(odds):
            remarks.append("No answer has moved the odds much from the usual ones.")
        remarks += filter(None, [odds.withheld, ending.ranges, ending.rosier])
    if telling := ", ".join(ending.unknown_and_telling):
        remarks.append(f"Unknown, and could move the odds: {telling}.")
    return remarks


def describe_evidence(odds: Odds) -> dict[str, list[str]]:
    """List the answers for and against the leading type, with what each does to its odds."""
    leader = odds.chances[odds.ranking[0]].label if odds.ranking else ""
    lists = {
        f"For {leader}": [f"{w}: odds multiplied by {r:.1f}" for w, r in odds.evidence_for.items()],
        f"Against {leader}": [
            f"{w}: odds divided by {r:.1f}" for w, r in odds.evidence_against.items()
        ],
    }
    return {heading: lines for heading, lines in lists.items() if lines}
