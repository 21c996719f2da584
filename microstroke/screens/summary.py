"""The result for one patient, as `diagnose` and the end of a consultation print it."""

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.stroke_types import TYPES
from microstroke.screens import details, next_steps, wording
from microstroke.screens.odds import danger_lines, odds, pinned
from microstroke.terminal.frame import Room, claim_odds, claim_urgent_lines
from microstroke.terminal.prompts import Prompt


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


def last_screen(assessment: Assessment, console: Console, prompt: Prompt) -> list[Text]:
    """What stays in sight between the note and the prompt: dangers, urgent steps, and the odds."""
    room = Room(console.width, console.height - 1)
    top, _ = claim_urgent_lines(room, assessment, prompt.lines(), "see the note above.")
    count = len(next_steps.steps(assessment))
    pointer = room.take(
        [Text(f"The note above has all {count} steps, with their cautions.", "bold")]
    )
    ranked = claim_odds(room, assessment, assessment.ranking, console.options.ascii_only)
    return [*top, *pointer, *ranked, *room.take([Text()])]


def interrupted(assessment: Assessment) -> RenderableType:
    """What stays on the terminal after Ctrl-C: the pinned lines, once there is a danger."""
    standing = pinned(assessment) if danger_lines(assessment) else []
    return Group(*standing, Text("Stopped before the end."))
