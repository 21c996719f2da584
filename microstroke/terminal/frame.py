"""Lays the consultation out on one screen, giving its lines to the most urgent things first."""

from rich.console import Console
from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.stroke_types import TYPES
from microstroke.screens import wording
from microstroke.screens.odds import (
    action_lines,
    danger_lines,
    no_warning_lines,
    odds,
    odds_in_words,
)
from microstroke.terminal.prompts import Prompt, key_line, unbroken

TALLEST = 26
LEAST_DETAIL = 4


class Room:
    """The lines of a screen that are still free."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.left = width, height

    def take(self, *forms: list[Text]) -> list[Text]:
        """The lines of the first form that fits whole, or none."""
        for form in forms:
            if len(lines := wrapped(self.width, form)) <= self.left:
                self.left -= len(lines)
                return lines
        return []

    def take_start(self, lines: list[Text]) -> list[Text]:
        """As many of some wrapped lines as fit."""
        taken = lines[: max(self.left, 0)]
        self.left -= len(taken)
        return taken


def claim_urgent_lines(
    room: Room, assessment: Assessment, question: list[Text], rest_is: str, spare: int = 0
) -> tuple[list[Text], list[Text]]:
    """Share out a screen between the dangers, the question and the actions, in that order.

    Returns the lines for the top of the screen, and those of the question. `rest_is` says where
    actions that do not fit can be read, and they leave `spare` lines free.
    """
    dangers = [wrapped(room.width, [line]) for line in danger_lines(assessment)]
    shown = [room.take_start(lines[:1]) for lines in dangers]
    asked = room.take_start(wrapped(room.width, question))
    for taken, lines in zip(shown, dangers, strict=True):
        taken += room.take_start(lines[1:2])

    actions = action_lines(assessment)
    # A list that is cut must not read as whole.
    cut = [
        [*actions[:kept], Text(f"! {len(actions) - kept} MORE urgent steps: {rest_is}", "yellow")]
        for kept in reversed(range(len(actions)))
    ]
    room.left -= spare
    urgent = room.take(actions, *cut)
    for taken, lines in zip(shown, dangers, strict=True):
        taken += room.take_start(lines[2:])
    room.left += spare
    return [*(line for lines in shown for line in lines), *urgent], asked


def claim_odds(
    room: Room, assessment: Assessment, types: list[str], ascii_only: bool
) -> list[Text]:
    """The odds as bars, or else in words; never without the lines that qualify them."""
    forms = odds(assessment, types, room.width, ascii_only), odds_in_words(assessment)
    hidden = [Text("(enlarge the window to see the odds)")]
    return room.take(*([*no_warning_lines(assessment), *form] for form in forms), hidden)


def frame(console: Console, assessment: Assessment, prompt: Prompt, page: int) -> list[Text]:
    """The lines above the input line: none wider than the screen, and fewer than its height."""
    width, height = console.size
    ascii_only, room = console.options.ascii_only, Room(width, height - 1)
    notice, question = prompt.lines()[:-2], prompt.lines()[-2:]
    notice = wrapped(width, notice)
    spare = len(notice) + (LEAST_DETAIL if prompt.detail else 0)
    top, question = claim_urgent_lines(room, assessment, question, "q lists them.", spare)
    notice = room.take_start(notice)

    room.left -= spare - len(notice)
    commands = list(prompt.commands.items())
    keys = key_line(commands)
    keys = keys if len(keys) <= width else key_line(commands, gap=" ")
    about = f"microstroke (adults)   {wording.prior_words(assessment)}   "
    title = room.take([Text(about + wording.imaging_words(assessment), "dim")])
    legend = room.take([keys]) if commands else []
    room.left += spare - len(notice)

    rule = [Text(("-" if ascii_only else "─") * width, "dim")]
    if prompt.detail:
        rule = room.take(rule) if room.left > LEAST_DETAIL else []
        body = room.take_start(_page(wrapped(width, [Text(), *prompt.detail]), room.left, page))
    else:
        body = claim_odds(room, assessment, list(TYPES), ascii_only)
        rule = room.take(rule)
        if room.left >= 3 and (syndrome := wording.syndrome_line(assessment)):
            body += room.take([Text(syndrome)])
        if room.left >= 4:
            body = [*room.take([Text()]), *body, *room.take([Text()])]
        body += room.take_start(_answers(assessment, width, room.left))
    # Blank lines keep the question in one place, and near the odds even in a tall window.
    blanks = [Text()] * (room.left - max(height - TALLEST, 0))
    return [*title, *top, *body, *blanks, *legend, *rule, *notice, *question]


def wrapped(width: int, paragraphs: list[Text]) -> list[Text]:
    """Lines that fit. A no-break space holds words together, and is then drawn as a plain one."""
    lines = []
    for paragraph in paragraphs:
        starts, start = [], 0
        while len(paragraph) - start > width:
            gap = paragraph.plain.rfind(" ", start + 1, start + width + 1)
            start = gap if gap > 0 else start + width
            start += len(paragraph.plain[start:]) - len(paragraph.plain[start:].lstrip(" "))
            starts.append(start)
        for line in paragraph.divide(starts):
            line.plain = line.plain.replace("\xa0", " ").rstrip()
            lines.append(line)
    return lines


def _answers(assessment: Assessment, width: int, room: int) -> list[Text]:
    """The latest answers that fit."""
    asked = [q for q in wording.asked_questions(assessment) if q.name != "imaging"]
    words = [unbroken(wording.answer_words(q, assessment.answers)) for q in asked]
    for hidden in range(len(words)):
        title = f"Answers ({hidden} earlier, under e): " if hidden else "Answers: "
        text = "; ".join(words[hidden:])
        if len(title + text) <= width * room:
            lines = wrapped(width, [Text.assemble((title, "bold"), text)])
            if len(lines) <= room:
                return lines
    return []


def _page(lines: list[Text], room: int, page: int) -> list[Text]:
    if len(lines) <= room or room < 2:
        return lines
    pages = [lines[start : start + room - 1] for start in range(0, len(lines), room - 1)]
    number = page % len(pages)
    return [*pages[number], key_line([("Space", f"more ({number + 1} of {len(pages)})")])]
