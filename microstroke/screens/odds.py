"""The pinned warnings and the five bars."""

from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.stroke_types import BLEEDS, TYPES, format_type
from microstroke.screens import wording

DANGER = "bold red"
WORDS_WIDTH = 40  # of a bar's line, without the bar
WIDEST_BAR = 60


def pinned(assessment: Assessment, in_full: bool = False) -> list[Text]:
    """All that stands above the odds: alerts, warnings, and what to do now."""
    return [
        *danger_lines(assessment, in_full),
        *action_lines(assessment),
        *no_warning_lines(assessment),
    ]


def danger_lines(assessment: Assessment, in_full: bool = False) -> list[Text]:
    """The alerts, then the warnings, or the bleed that a scan has shown in their place."""
    lines = [
        Text(f"!! {line}", f"{DANGER} reverse") for line in wording.alert_sentences(assessment)
    ]
    if assessment.stage == "bleed_shown":
        return [*lines, Text(f"!! {wording.bleed_line(assessment)}", DANGER)]
    if assessment.bleed_is_likely and not assessment.warnings:
        return [*lines, Text(f"!! {wording.LIKELY_WITHOUT_WARNING}", DANGER)]
    return lines + _warning_lines(assessment, in_full)


def _warning_lines(assessment: Assessment, in_full: bool) -> list[Text]:
    """The warnings. Without `in_full` they share one paragraph of labels, so that all fit."""
    if in_full or not (rules := assessment.open_warnings):
        return [Text(f"!! {line}", DANGER) for line in wording.warning_sentences(assessment)]
    labels = "; ".join(rule.label for rule in rules)
    return [Text(f"!! WARNING, {wording.warned_of(assessment, rules)}: {labels}", DANGER)]


def action_lines(assessment: Assessment) -> list[Text]:
    """The reminders, then the short form of each step that cannot wait."""
    lines = [*assessment.reminders, *(item.pinned for item in assessment.urgent_advice)]
    return [Text(f"! {line}", "yellow") for line in lines]


def no_warning_lines(assessment: Assessment) -> list[Text]:
    """When no warning has fired, one line saying that this excludes nothing."""
    if assessment.warnings or assessment.bleed_is_likely or assessment.stage == "bleed_shown":
        return []
    return [Text(wording.no_warning_line(assessment))]


def odds_in_words(assessment: Assessment) -> list[Text]:
    """The odds without bars, for a short screen or a screen reader."""
    if assessment.ranking_withheld or assessment.stage == "bleed_shown":
        return odds(assessment, [], 0, ascii_only=True)
    chances = (f"{format_type(t)} {wording.chance_words(assessment, t, False)}" for t in TYPES)
    return [Text(wording.bleed_line(assessment), "bold"), Text(" | ".join(chances))]


def odds(assessment: Assessment, types: list[str], width: int, ascii_only: bool) -> list[Text]:
    """The chance of a bleed, and a bar for each type. A bleed on the scan replaces them all."""
    if assessment.stage == "bleed_shown":
        return []
    lines = [Text(wording.bleed_line(assessment), "bold")]
    if assessment.ranking_withheld:
        return [*lines, Text(wording.WITHHELD, DANGER)]
    length = max(min(width - WORDS_WIDTH, WIDEST_BAR), 0)
    return lines + [_bar(assessment, name, length, "#." if ascii_only else "█·") for name in types]


def _bar(assessment: Assessment, name: str, length: int, marks: str) -> Text:
    chance = assessment.probabilities[name]
    if name in BLEEDS and assessment.stage == "no_scan":
        chance = max(chance, wording.LOWEST_BLEED)
    filled = round(chance * length)
    leads = name == assessment.leading and not assessment.odds_are_the_prior
    return Text.assemble(
        (f"{'>' if leads else ' '} {format_type(name):<11}", "bold" if leads else ""),
        (marks[0] * filled, "red" if name in BLEEDS else "cyan"),
        (marks[1] * (length - filled), "dim"),
        (f" {wording.chance_words(assessment, name)}", "bold" if leads else ""),
    )
