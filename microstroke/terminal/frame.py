"""Lays the consultation out on one screen, giving its lines to the most urgent things first."""

from dataclasses import replace

from rich.console import Console
from rich.text import Text

from microstroke.consultation.view import View
from microstroke.knowledge.stroke_types import TYPES
from microstroke.patient.pinned import Pinned
from microstroke.patient.summary import Patient
from microstroke.terminal.blocks import draw_keys, keep_unbroken
from microstroke.terminal.patient import (
    draw_actions,
    draw_bars,
    draw_caution,
    draw_dangers,
    draw_odds_in_words,
    draw_timers,
)
from microstroke.terminal.prompts import Prompt

TALLEST = 26
NOTE_WIDTH = 80
LEAST_DETAIL = 4
SHORT_SCREEN = 20
SPACES = " \xa0"  # a line ends at the second only if it has none of the first
LIST_CUT = "Enlarge the window to see the list."
STALE_NOTE = "Time has passed, and the plan above no longer holds. c goes back to the questions."


class Room:
    """The lines of a screen that are still free."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.left = width, height

    def take(self, *forms: list[Text]) -> list[Text]:
        """Take the lines of the first form that fits whole, or none."""
        for form in forms:
            if len(lines := wrap_lines(self.width, form)) <= self.left:
                self.left -= len(lines)
                return lines
        return []

    def take_start(self, lines: list[Text]) -> list[Text]:
        """Take as many of some wrapped lines as fit."""
        taken = lines[: max(self.left, 0)]
        self.left -= len(taken)
        return taken


def lay_out_screen(console: Console, patient: Patient, prompt: Prompt, page: int) -> list[Text]:
    """Return the lines above the input line: none wider than the screen, and fewer than it has."""
    width, height = console.size
    ascii_only, room = console.options.ascii_only, Room(width, height - 1)
    notice = wrap_lines(width, prompt.draw_notice())
    spare = len(notice) + (max(LEAST_DETAIL, height // 2) if prompt.detail else 0)
    top, question = _claim_urgent(room, patient, prompt, "w lists them.", spare)
    notice = room.take_start(notice)

    # The odds in words, or a page's first lines, come before the keys and the title.
    least_body = LEAST_DETAIL
    if not prompt.detail:
        least_body = len(wrap_lines(width, _frame_odds(patient, draw_odds_in_words(patient.odds))))
    held = least_body if least_body <= room.left else 0
    room.left -= held
    keys = prompt.draw_commands()
    keys = keys if len(keys) <= width else prompt.draw_commands(is_tight=True)
    legend = room.take([keys]) if prompt.commands else []
    about = [patient.label or "microstroke", f"imaging: {patient.imaging}"]
    title = room.take([Text("   ".join(about), "dim")])
    rule = room.take([_draw_rule(prompt.progress, width, ascii_only)])
    room.left += held

    if prompt.detail:
        detail = wrap_lines(width, [Text(), *prompt.detail])
        body = room.take_start(_cut_page(detail, room.left, page))
    else:
        body = _claim_odds(room, patient, ascii_only)
        if impression := " ".join(patient.impression.sentences):
            body += room.take([Text(impression)])
        if room.left >= 4:
            body = [*room.take([Text()]), *body, *room.take([Text()])]
        body += room.take_start(_fit_answers(patient, width, room.left))
    # Blank lines keep the question in one place, and near the odds even in a tall window.
    blanks = [Text()] * (room.left - max(height - TALLEST, 0))
    return [*title, *top, *body, *blanks, *legend, *rule, *notice, *question]


def lay_out_last_screen(
    console: Console, written: View, patient: Patient, prompt: Prompt
) -> list[Text]:
    """Return what stands between the note and the prompt.

    That is any pinned line that has changed since the note was `written`, such as the time left.
    In a window too small for the note it is all of them.
    """
    assert written.patient
    room = Room(console.width, console.height - 1)
    if console.height >= SHORT_SCREEN and console.width >= NOTE_WIDTH:
        changed = tuple(line for line in patient.pinned if line not in written.patient.pinned)
        withdrawn = {p.id for p in written.patient.pinned} - {p.id for p in patient.pinned}
        if withdrawn:
            changed = (Pinned("stale", "warning", STALE_NOTE), *changed)
        checks = tuple(timer for timer in patient.timers if timer.id == "check")
        patient = replace(patient, pinned=changed, timers=checks)
    return _claim_urgent(room, replace(patient, menu={}), prompt, "see the note above.")[0]


def wrap_lines(width: int, paragraphs: list[Text]) -> list[Text]:
    """Break paragraphs into lines. A no-break space holds words together, and is drawn plain."""
    lines = []
    for paragraph in paragraphs:
        starts, start = [], 0
        while len(paragraph) - start > width:
            gaps = (paragraph.plain.rfind(space, start + 1, start + width + 1) for space in SPACES)
            start = next((gap for gap in gaps if gap > 0), start + width)
            start += len(paragraph.plain[start:]) - len(paragraph.plain[start:].lstrip(SPACES))
            starts.append(start)
        for line in paragraph.divide(starts):
            line.plain = line.plain.replace("\xa0", " ").rstrip()
            lines.append(line)
    return lines


def _claim_urgent(
    room: Room, patient: Patient, prompt: Prompt, rest_is: str, spare: int = 0
) -> tuple[list[Text], list[Text]]:
    """Share out a screen between the dangers, the question, the timers and the actions, in turn.

    Returns the lines for the top of the screen, and those of the question. `rest_is` says where
    actions that do not fit can be read, and they leave `spare` lines free.
    """
    dangers = [wrap_lines(room.width, [line]) for line in draw_dangers(patient)]
    shown = [room.take_start(lines[:1]) for lines in dangers]
    question = wrap_lines(room.width, prompt.draw_question(room.width))
    # Nobody may deny or score an item unseen.
    if (prompt.items or prompt.sheet or prompt.proposal) and len(question) > room.left:
        question = wrap_lines(room.width, [Text(LIST_CUT, "bold")])
    asked = room.take_start(question)
    for taken, lines in zip(shown, dangers, strict=True):
        taken += room.take_start(lines[1:2])

    actions = draw_actions(patient, with_keys=bool(prompt.commands))
    # A list that is cut must not read as whole.
    cut = [
        [*actions[:kept], Text(f"! {len(actions) - kept} MORE urgent steps: {rest_is}", "yellow")]
        for kept in reversed(range(len(actions)))
    ]
    room.left -= spare
    # Alone, the time since onset gives way to a page, and to the steps, which tell of it too.
    is_short = prompt.detail or room.left < len(wrap_lines(room.width, actions)) + LEAST_DETAIL
    is_needed = any(timer.id != "onset" for timer in patient.timers) and room.left > LEAST_DETAIL
    timers = room.take(draw_timers(patient)) if is_needed or not is_short else []
    urgent = room.take(actions, *cut)
    for taken, lines in zip(shown, dangers, strict=True):
        taken += room.take_start(lines[2:])
    room.left += spare
    return [*(line for lines in shown for line in lines), *timers, *urgent], asked


def _draw_rule(progress: str, width: int, ascii_only: bool) -> Text:
    mark = "-" if ascii_only else "─"
    return Text((f" {progress} {mark}" if progress else "").rjust(width, mark)[-width:], "dim")


def _claim_odds(room: Room, patient: Patient, ascii_only: bool) -> list[Text]:
    """Take room for the odds as bars, or else in words, and never without their caution."""
    forms = (
        draw_bars(patient.odds, list(TYPES), room.width, ascii_only),
        draw_odds_in_words(patient.odds),
    )
    hidden = [Text("(enlarge the window to see the odds)")]
    return room.take(*(_frame_odds(patient, form) for form in forms), hidden)


def _frame_odds(patient: Patient, odds: list[Text]) -> list[Text]:
    """Put the caution above the odds, and the case mix beside their headline."""
    headline = (
        [Text.assemble(odds[0], (f"  {keep_unbroken(patient.case_mix)}", "dim"))] if odds else []
    )
    return [*draw_caution(patient), *headline, *odds[1:]]


def _fit_answers(patient: Patient, width: int, room: int) -> list[Text]:
    """Draw as many of the latest answers as fit."""
    words = [
        str(text) if text.title else keep_unbroken(text.words)
        for name, text in patient.answers.items()
        if name != "imaging"
    ]
    for hidden in range(len(words)):
        title = f"Answers ({hidden} earlier, under e): " if hidden else "Answers: "
        text = "; ".join(words[hidden:])
        if len(title + text) <= width * room:
            lines = wrap_lines(width, [Text.assemble((title, "bold"), text)])
            if len(lines) <= room:
                return lines
    return []


def _cut_page(lines: list[Text], room: int, page: int) -> list[Text]:
    if len(lines) <= room or room < 2:
        return lines
    pages = [lines[start : start + room - 1] for start in range(0, len(lines), room - 1)]
    number = page % len(pages)
    return [*pages[number], draw_keys([("Space", f"more ({number + 1} of {len(pages)})")])]
