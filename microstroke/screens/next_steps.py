"""Next steps and scores, in words."""

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.inference.scoring import Scoring
from microstroke.knowledge.base import Knowledge

HEADING = "Next steps by urgency (from guideline summaries, not clinically reviewed):"


def steps(assessment: Assessment) -> list[list[str]]:
    """Each step's lines: its own, then those that go with it. A citation's first words name it."""
    sources = assessment.knowledge.sources
    found: dict[str, list[str]] = {}
    for item in assessment.advice:
        words = f"{item.message} [{sources[item.source].partition(',')[0]}]"
        if item.goes_with in found:
            found[item.goes_with].append(f"   - {words}")
        else:
            found[item.id] = [f"{len(found) + 1}. {words}"]
    return list(found.values())


def step_lines(assessment: Assessment) -> list[str]:
    return [line for step in steps(assessment) for line in step]


def rosier_line(assessment: Assessment) -> str:
    if (scoring := assessment.rosier) is None or assessment.stage == "bleed_shown":
        return ""
    return f"{score_words(scoring)} {scoring.score.use}"


def score_words(scoring: Scoring) -> str:
    if scoring.not_applicable:
        return f"{scoring.score.label}: no score. {scoring.not_applicable}"
    low, high = scoring.span
    meaning = f": {scoring.meaning}" if scoring.meaning else ""
    return f"{scoring.score.label} {_span(low, high)}{' (items unknown)' * (low != high)}{meaning}."


def score_page(scoring: Scoring, knowledge: Knowledge) -> RenderableType:
    lines = [Text(score_words(scoring), "bold")]
    if not scoring.not_applicable:
        lines += [Text(f"  {_span(*ends):>7}  {name}") for name, ends in scoring.items.items()]
        if scoring.unchecked:
            lines.append(
                Text(f"Unknown, and could rule its use out: {', '.join(scoring.unchecked)}.")
            )
    return Group(
        *lines,
        Text(scoring.score.use),
        Text(f"Source: {knowledge.sources[scoring.score.source]}", "dim"),
    )


def _span(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g} to {high:g}"
