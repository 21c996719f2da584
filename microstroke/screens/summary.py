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
    """What stays in sight below the note: warnings, odds, and as many steps as fit."""
    width = console.width
    lines = [*alert_lines(assessment), *warning_lines(assessment)]
    lines += odds(assessment, assessment.ranking, width, console.options.ascii_only)
    steps = next_steps.steps(assessment, brief=True)
    lines.append(
        Text(f"First of {len(steps)} steps (the note above has all, with reasons):", "bold")
    )
    for number, step in enumerate(steps):
        screens = [[*lines, *map(Text, form)] for form in _longest_first(step)]
        fitting = [screen for screen in screens if len(wrapped(width, screen)) < room]
        if number and not fitting:
            break
        lines = (fitting or screens)[0]
    return [*lines, Text()]


def _longest_first(step: list[str]) -> list[list[str]]:
    """A step whole, then with ever fewer of its cautions. A cut list must not read as all."""
    cut = [
        [*step[:kept], f"   - {len(step) - kept} MORE in the note above: read before acting."]
        for kept in range(len(step) - 1, 0, -1)
    ]
    return [step, *cut]


def interrupted(assessment: Assessment) -> RenderableType:
    standing = pinned(assessment) if assessment.warnings or assessment.alerts else []
    return Group(*standing, Text("Stopped before the end."))
