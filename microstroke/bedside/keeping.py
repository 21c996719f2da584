"""Keeps a real patient in the registry, with the diagnosis if it is known."""

from dataclasses import replace

from microstroke.bedside.saving import Autosave, describe_details
from microstroke.errors import InputError, make_printable, quote
from microstroke.knowledge.stroke_types import COARSE_TYPES, OUTSIDE_TYPES, TYPES, format_type
from microstroke.registry import store
from microstroke.registry.database import open_registry
from microstroke.registry.predictions import as_shown
from microstroke.registry.records import LONGEST, METHODS, Record, now, read_text
from microstroke.terminal.pages.registry import against_the_scan, method_label
from microstroke.terminal.prompts import Prompt, Terminal, numbered

DIAGNOSIS = Prompt(
    "Is the diagnosis already known? If so, which?",
    numbered({name: format_type(name) for name in (*TYPES, *COARSE_TYPES, *OUTSIDE_TYPES)})
    | {"n": ("no", "not yet")},
    enter="not yet",
)
METHOD = Prompt(
    "How was it established?", numbered({m: method_label(m) for m in METHODS}), "go back"
)
FREE_TEXT = {
    "reference": Prompt(
        "Local reference, to find the case again?", hint="a number, not a name", enter="none"
    ),
    "note": Prompt("Note?", hint="no names", enter="none"),
}
WAIT_SECONDS_WHEN_INTERRUPTED = 0.3


def keep(autosave: Autosave, terminal: Terminal) -> None:
    """Ask for the case's details and store it, even if the questions are interrupted.

    Each reply is first saved with the answers, so it can be resumed if the registry is not reached.
    """
    end_of_input = None
    try:
        try:
            _ask_diagnosis(autosave, terminal)
            for field in FREE_TEXT:
                _ask_text(autosave, terminal, field)
        except (EOFError, OSError) as error:  # a closed window gives either, and then a signal
            end_of_input = error
        outcome = _store(autosave)
    except BaseException:
        terminal.show(_store(autosave, WAIT_SECONDS_WHEN_INTERRUPTED))
        raise
    terminal.show(outcome)
    if end_of_input:
        raise end_of_input


def _ask_diagnosis(autosave: Autosave, terminal: Terminal) -> None:
    while True:
        earlier, prompt = autosave.details.get("diagnosis"), DIAGNOSIS
        if earlier:
            prompt = replace(DIAGNOSIS, enter=f"keep {format_type(earlier)}")
        reply = terminal.choose(prompt)
        if not reply and "confirmed_by" in autosave.details:
            return
        diagnosis = reply or earlier or "no"
        if diagnosis != "no":
            autosave.save_details(diagnosis=diagnosis, confirmed_by=None, confirmed_at=now())
            if method := terminal.choose(METHOD):
                autosave.save_details(confirmed_by=method)
                return
        autosave.save_details(diagnosis=None, confirmed_by=None, confirmed_at=None)
        if diagnosis == "no":
            return


def _ask_text(autosave: Autosave, terminal: Terminal, field: str) -> None:
    prompt = FREE_TEXT[field]
    if earlier := autosave.details.get(field):
        prompt = replace(prompt, enter=f"keep {quote(earlier)}")
    while True:
        try:
            text = read_text(terminal.ask(prompt), field)
        except InputError as error:
            prompt = replace(prompt, notice=str(error))
        except BaseException:
            begun = read_text(terminal.unentered[: LONGEST[field]], field)
            autosave.save_details(**{field: begun or earlier})
            raise
        else:
            autosave.save_details(**{field: text or earlier})
            return


def _store(autosave: Autosave, wait: float | None = None) -> str:
    """Store the case, and return a sentence on what became of it."""
    assessment, details = autosave.consultation.assessment, autosave.details
    record = Record(
        id=autosave.draft.id,
        recorded_at=autosave.started_at,
        reference=details.get("reference"),
        note=details.get("note"),
        diagnosis=details.get("diagnosis"),
        confirmed_by=details.get("confirmed_by"),
        confirmed_at=details.get("confirmed_at"),
        answers=assessment.findings,
        prediction=as_shown(assessment),
    )
    try:
        with open_registry(create=True, wait=wait) as db:
            record = store.keep_case(db, record)
    except InputError as error:
        return make_printable(
            f"NOT KEPT in the registry: {error} {_describe_what_is_saved(autosave)}"
        )
    autosave.draft.discard()
    confirm = f"microstroke registry confirm {record.id}"
    sentences = [f"Kept as case {record.id}."]
    if record.diagnosis is None:
        sentences.append(f"When the diagnosis is known: {confirm}")
    elif record.confirmed_by is None:
        sentences.append(f"To say how {format_type(record.diagnosis)} was established: {confirm}")
    return " ".join([*sentences, against_the_scan(record)]).strip()


def _describe_what_is_saved(autosave: Autosave) -> str:
    autosave.save_details()  # a save that failed earlier may work now
    if autosave.is_saved:
        return "All that you typed is saved: start microstroke and press r to resume."
    typed = f" You also typed: {describe_details(autosave.details)}." if autosave.details else ""
    return f"Nothing of this case was saved: copy the note above.{typed}"
