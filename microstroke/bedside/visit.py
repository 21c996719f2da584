"""A whole visit to the bedside: the questions, the ending, and what is asked afterwards."""

from dataclasses import replace

from microstroke import settings
from microstroke.bedside.consultation import Consultation
from microstroke.bedside.dialog import Dialog
from microstroke.errors import InputError
from microstroke.screens import summary
from microstroke.screens.note import chart_note, child_note
from microstroke.terminal.prompts import Prompt, Terminal

AFTER_ENDING = Prompt(
    "Is this a real patient, to keep in the registry?",
    {
        "y": ("yes", "keep"),
        "n": ("no", "practice: discard"),
        "s": ("steps", "questions for the next steps"),
        "i": ("imaging", "the scan is back"),
        "c": ("continue", "back to the questions"),
    },
    enter="decide later",
)
SHORT_SCREEN = 16
WHICH_REGION = "Which region fits your patients? Asked once, and used from the next patient on."
RESUMABLE = "The answers are saved: start microstroke and press r to resume."


def visit(consultation: Consultation, terminal: Terminal, ask_region: bool, notice: str) -> None:
    dialog = Dialog(consultation, terminal, notice)
    try:
        if _consult(dialog) == "yes":
            from microstroke.bedside.keeping import keep

            keep(dialog.autosave, terminal)
        if ask_region and not consultation.child:
            _remember_region(dialog)
    except EOFError:
        pass
    finally:
        dialog.autosave.draft.close()


def _consult(dialog: Dialog) -> str:
    """Returns whether to keep the case: yes, no, or nothing for later."""
    reply = ""
    try:
        while True:
            _ask_and_conclude(dialog)
            if dialog.consultation.child:
                return ""
            prompt = _prompt_after_ending(dialog)
            if (reply := dialog.terminal.choose(prompt)) in ("yes", "no", ""):
                return reply
            if reply == "imaging":
                dialog.revisit("imaging")
            else:
                dialog.go_on(reply)
    finally:
        # The registry and the odds are for adults, so a child's answers stay in the note alone.
        if reply == "no" or dialog.consultation.child:
            dialog.autosave.draft.discard()
        elif reply != "yes" and dialog.autosave.is_saved:
            dialog.terminal.show(RESUMABLE)


def _prompt_after_ending(dialog: Dialog) -> Prompt:
    """On a live terminal it comes with what must stay in sight, and is terse if room is short."""
    prompt, console = AFTER_ENDING, dialog.terminal.console
    if not dialog.terminal.redraws:
        return prompt
    if console.height < SHORT_SCREEN:
        terse = {key: (value, value) for key, (value, _) in prompt.choices.items()}
        prompt = Prompt("Keep this real patient?", terse, enter="later")
    return replace(
        prompt,
        live_detail=lambda: summary.last_screen(dialog.consultation.assessment, console, prompt),
    )


def _ask_and_conclude(dialog: Dialog) -> None:
    try:
        dialog.run()
    except KeyboardInterrupt:
        # The screen is about to vanish, and a warning must not go with it.
        if dialog.consultation.child:
            _show_ending(dialog)
        else:
            dialog.consultation.tick()
            dialog.terminal.show(summary.interrupted(dialog.consultation.assessment))
        raise
    except EOFError:
        _show_ending(dialog)
        raise
    _show_ending(dialog)


def _show_ending(dialog: Dialog) -> None:
    consultation = dialog.consultation
    consultation.tick()
    assessment, now = consultation.assessment, consultation.now()
    if consultation.child:
        dialog.terminal.show(child_note(assessment, now, *consultation.child))
        return
    # A live terminal repeats the odds and first steps below the note, as its top scrolls away.
    above = summary.reasons if dialog.terminal.redraws else summary.result
    dialog.terminal.show(above(assessment))
    dialog.terminal.show(chart_note(assessment, now, consultation.last_well))
    if notice := dialog.autosave.save(always=True):
        dialog.terminal.show(notice)


def _remember_region(dialog: Dialog) -> None:
    try:
        settings.remember_prior(dialog.choose_prior(WHICH_REGION, framed=False))
    except InputError as error:
        dialog.terminal.show(f"The region was not remembered: {error}")
