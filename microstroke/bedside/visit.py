"""A whole visit to the bedside: the questions, the ending, and what is asked afterwards."""

from datetime import datetime

from microstroke import settings
from microstroke.bedside.consultation import Consultation
from microstroke.bedside.dialog import Dialog
from microstroke.errors import InputError
from microstroke.screens import summary
from microstroke.screens.note import chart_note
from microstroke.screens.prompts import Prompt, Terminal

AFTER_ENDING = Prompt(
    "Anything more for this patient?",
    {"i": ("imaging", "the scan is back"), "c": ("continue", "back to the questions")},
    enter="leave",
)
WHICH_REGION = "Which region fits your patients? Asked once, and used from the next patient on."


def visit(consultation: Consultation, terminal: Terminal, ask_region: bool, notice: str) -> None:
    dialog = Dialog(consultation, terminal, notice)
    try:
        while True:
            _consult(dialog)
            if not (reply := terminal.choose(AFTER_ENDING)):
                break
            consultation.past_stop = True
            if reply == "imaging":
                dialog.revisit("imaging")
        if ask_region:
            _remember_region(dialog)
    except EOFError:
        pass


def _consult(dialog: Dialog) -> None:
    try:
        dialog.run()
    except KeyboardInterrupt:
        # The screen is about to vanish, and a warning must not go with it.
        dialog.terminal.show(summary.interrupted(dialog.consultation.assessment))
        raise
    except EOFError:
        _show_ending(dialog)
        raise
    _show_ending(dialog)


def _show_ending(dialog: Dialog) -> None:
    assessment = dialog.consultation.assessment
    dialog.terminal.show(summary.result(assessment))
    dialog.terminal.show(chart_note(assessment, datetime.now().astimezone()))


def _remember_region(dialog: Dialog) -> None:
    try:
        settings.remember_prior(dialog.choose_prior(WHICH_REGION, framed=False).name)
    except InputError as error:
        dialog.terminal.show(f"The region was not remembered: {error}")
