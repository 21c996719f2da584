"""Next steps and scores, in words."""

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.inference.scoring import Scoring
from microstroke.knowledge.base import Knowledge
from microstroke.screens.odds import alert_lines, warning_lines

STEPS_IN_RECAP = 4
HEADING = "Next steps by urgency (from guideline summaries, not clinically reviewed):"


def step_lines(assessment: Assessment) -> list[str]:
    """A citation's first words name the guideline and its year."""
    sources = assessment.knowledge.sources
    return [
        f"{number}. {item.message} [{sources[item.source].partition(',')[0]}]"
        for number, item in enumerate(assessment.advice, 1)
    ]


def recap(assessment: Assessment) -> list[Text]:
    """What must stay in sight when the ending is longer than the screen."""
    standing = alert_lines(assessment) + (warning_lines(assessment) if assessment.warnings else [])
    first = [Text(line) for line in step_lines(assessment)[:STEPS_IN_RECAP]]
    return [*standing, Text("First steps, again (the rest are above):", "bold"), *first, Text()]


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
