"""The result for one patient, as `diagnose` and the end of a consultation print it."""

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.stroke_types import TYPES
from microstroke.screens import details, next_steps, wording
from microstroke.screens.frame import wrapped
from microstroke.screens.odds import alert_lines, odds, pinned, warning_lines


class _RankedOdds:
    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        types = list(dict.fromkeys([*self.assessment.ranking, *TYPES]))
        yield from odds(self.assessment, types, options.max_width, options.ascii_only)


def result(assessment: Assessment) -> RenderableType:
    used = [
        wording.imaging_words(assessment),
        wording.prior_words(assessment),
        assessment.knowledge,
    ]
    sections: list[list[RenderableType]] = [
        [*pinned(assessment, in_full=True)],
        [_RankedOdds(assessment), *map(Text, filter(None, [wording.syndrome_line(assessment)]))],
        [*details.evidence(assessment)],
        [Text(line) for line in wording.unknown_sentences(assessment)],
        [*map(Text, filter(None, [next_steps.rosier_line(assessment)]))],
        [Text(next_steps.HEADING, "bold"), *map(Text, next_steps.step_lines(assessment))],
        [Text(", ".join(map(str, used))), Text(wording.SCOPE)],
    ]
    return Group(*(part for section in sections if section for part in (Text(), *section)))


def reasons(assessment: Assessment) -> RenderableType:
    """What the chart note leaves out."""
    return Group(Text(), *details.evidence(assessment), Text(wording.SCOPE))


def last_screen(assessment: Assessment, console: Console, room: int) -> list[Text]:
    """What stays in sight below the note: warnings, odds, and as many whole steps as fit."""
    width = console.width
    lines = [*alert_lines(assessment), *warning_lines(assessment)]
    lines += odds(assessment, assessment.ranking, width, console.options.ascii_only)
    lines.append(Text("First steps (the note above has all, with reasons):", "bold"))
    for number, step in enumerate(next_steps.steps(assessment, brief=True)):
        more = [*lines, *map(Text, step)]
        if number and len(wrapped(width, more)) >= room:
            break
        lines = more
    return [*lines, Text()]


def interrupted(assessment: Assessment) -> RenderableType:
    standing = pinned(assessment) if assessment.warnings or assessment.alerts else []
    return Group(*standing, Text("Stopped before the end."))
