"""Explains the odds in words, for any front end's page on why."""

from microstroke.consultation.odds import Odds
from microstroke.consultation.view import Ending


def list_remarks(odds: Odds) -> list[str]:
    """Say why there is no evidence to list, if there is none."""
    if odds.chances and not describe_evidence(odds):
        return ["No answer has moved the odds much from the usual ones."]
    return [odds.withheld] if odds.withheld else []


def list_footnotes(ending: Ending) -> list[str]:
    """Say what could still move the odds, and how sure they are."""
    telling = ", ".join(ending.unknown_and_telling)
    unknown = f"Unknown, and could move the odds: {telling}." if telling else ""
    return [text for text in (unknown, ending.rosier, ending.ranges) if text]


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
