"""Lays the consultation out on one screen. The warnings and the question always keep their room."""

from rich.console import Console
from rich.text import Text

from microstroke.inference.assessment import Assessment
from microstroke.knowledge.stroke_types import TYPES
from microstroke.screens import wording
from microstroke.screens.odds import odds, pinned
from microstroke.screens.prompts import Prompt, key_line, unbroken

TALLEST = 26


def frame(console: Console, assessment: Assessment, prompt: Prompt, page: int) -> list[Text]:
    """The lines above the input line: none wider than the screen, and fewer than its height."""
    width, height = console.size
    ascii_only = console.options.ascii_only
    title = f"microstroke (adults)   {wording.prior_words(assessment)}   "
    top = wrapped(
        width, [Text(title + wording.imaging_words(assessment), "dim"), *pinned(assessment)]
    )
    bottom = wrapped(width, prompt.lines())
    keys = key_line(list(prompt.commands.items()))
    if len(keys) > width:
        keys = key_line(list(prompt.commands.items()), gap=" ")
    rule = Text(("-" if ascii_only else "─") * width, "dim")
    bottom = [*wrapped(width, [keys]), rule, *bottom] if prompt.commands else [rule, *bottom]

    room = height - 1 - len(top) - len(bottom)
    if prompt.detail:
        body = _page(wrapped(width, [Text(), *prompt.detail]), room, page)
    else:
        body = wrapped(width, odds(assessment, list(TYPES), width, ascii_only))
        if room - len(body) >= 3 and (syndrome := wording.syndrome_line(assessment)):
            body += wrapped(width, [Text(syndrome)])
        if room - len(body) >= 4:
            body = [Text(), *body, Text()]
        body += _answers(assessment, width, room - len(body))
    if room < len(body):
        body = [Text("(enlarge the window to see the odds)")][: max(room, 0)]
    # Blank lines keep the question in one place, and near the odds even in a tall window.
    blanks = [Text()] * (room - len(body) - max(height - TALLEST, 0))
    return [*top, *body, *blanks, *bottom][1 - height :]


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
