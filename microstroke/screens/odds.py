"""The pinned warnings and the five bars."""

from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.stroke_types import BLEEDS, type_label
from microstroke.screens import wording

DANGER = "bold red"
WORDS_WIDTH = 40  # of a bar's line, without the bar
WIDEST_BAR = 60


def pinned(assessment: Assessment, in_full: bool = False) -> list[Text]:
    """Alerts, then warnings, then reminders."""
    urgent = [] if in_full else assessment.urgent_advice  # the ending lists all next steps
    return [
        *alert_lines(assessment),
        *warning_lines(assessment, in_full),
        *(Text(f"! {line}", "yellow") for line in [*assessment.reminders, *urgent]),
    ]


def alert_lines(assessment: Assessment) -> list[Text]:
    return [Text(f"!! {line}", f"{DANGER} reverse") for line in wording.alert_sentences(assessment)]


def warning_lines(assessment: Assessment, in_full: bool = False) -> list[Text]:
    """Or that none fired. Without `in_full` the warnings share one paragraph, so all fit."""
    if not (rules := assessment.warnings):
        line = wording.no_warning_line(assessment)
        return [Text(line, DANGER if assessment.bleed_is_likely else "")] if line else []
    if in_full:
        return [Text(f"!! {line}", DANGER) for line in wording.warning_sentences(assessment)]
    labels = "; ".join(rule.label for rule in rules)
    return [Text(f"!! WARNING, {wording.warned_of(assessment, rules)}: {labels}", DANGER)]


def odds(assessment: Assessment, types: list[str], width: int, ascii_only: bool) -> list[Text]:
    lines = [Text(wording.bleed_line(assessment), "bold")]
    if assessment.ranking_withheld:
        return [*lines, Text(wording.WITHHELD, DANGER)]
    if assessment.stage == "bleed_shown":
        return lines
    length = max(min(width - WORDS_WIDTH, WIDEST_BAR), 0)
    return lines + [_bar(assessment, name, length, "#." if ascii_only else "█·") for name in types]


def _bar(assessment: Assessment, name: str, length: int, marks: str) -> Text:
    chance = assessment.probabilities[name]
    if name in BLEEDS and assessment.stage == "no_scan":
        chance = max(chance, wording.LOWEST_BLEED)
    filled, leads = round(chance * length), name == assessment.leading
    return Text.assemble(
        (f"{'>' if leads else ' '} {type_label(name):<11}", "bold" if leads else ""),
        (marks[0] * filled, "red" if name in BLEEDS else "cyan"),
        (marks[1] * (length - filled), "dim"),
        (f" {wording.chance_words(assessment, name)}", "bold" if leads else ""),
    )
