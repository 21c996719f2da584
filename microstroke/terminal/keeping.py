"""Asks for a real patient's diagnosis, reference and note, and keeps the case."""

from dataclasses import asdict, replace

from microstroke.consultation.actions import SetDetails
from microstroke.consultation.keys import number_choices
from microstroke.consultation.state import Details
from microstroke.errors import InputError, make_printable, quote
from microstroke.inference.imaging import find_stage
from microstroke.knowledge.stroke_types import COARSE_TYPES, OUTSIDE_TYPES, TYPES, format_type
from microstroke.patient.timers import list_timers
from microstroke.registry.fields import LONGEST, METHODS, format_method, format_now, read_text
from microstroke.terminal.prompts import Prompt, Terminal
from microstroke.terminal.remedies import add_remedy, describe_doubt
from microstroke.workspace.patients import OpenConsultation

DIAGNOSIS = Prompt(
    "Is the diagnosis already known? If so, which?",
    number_choices({name: format_type(name) for name in (*TYPES, *COARSE_TYPES, *OUTSIDE_TYPES)})
    | {"n": ("no", "not yet")},
    enter="not yet",
)
METHOD = Prompt(
    "How was it established?", number_choices({m: format_method(m) for m in METHODS}), "go back"
)
FREE_TEXT = {
    "reference": Prompt(
        "Local reference, to find the case again?", hint="a number, not a name", enter="none"
    ),
    "note": Prompt("Note?", hint="no names", enter="none"),
}
WAIT_SECONDS_WHEN_INTERRUPTED = 0.3


def keep_case(consultation: OpenConsultation, terminal: Terminal) -> None:
    """Ask for the case's details and store it, even if the questions are interrupted.

    Each reply is first saved with the answers, so it can be resumed if the registry is not reached.
    """
    end_of_input = None
    try:
        try:
            _ask_diagnosis(consultation, terminal)
            if not consultation.state.case_id:
                for field in FREE_TEXT:
                    _ask_text(consultation, terminal, field)
        except (EOFError, OSError) as error:  # a closed window gives either, and then a signal
            end_of_input = error
        outcome = _store(consultation)
    except BaseException:
        terminal.show(_store(consultation, WAIT_SECONDS_WHEN_INTERRUPTED))
        raise
    terminal.show(outcome)
    if end_of_input:
        raise end_of_input


def describe_details(details: Details) -> str:
    """Put what was typed while keeping a case into words."""
    typed = {
        name: text for name, text in asdict(details).items() if text and name != "confirmed_at"
    }
    return make_printable(
        "; ".join(f"{name.replace('_', ' ')} {text}" for name, text in typed.items())
    )


def _save(consultation: OpenConsultation, **typed: str | None) -> None:
    consultation.apply(SetDetails(replace(consultation.state.details, **typed)))


def _ask_diagnosis(consultation: OpenConsultation, terminal: Terminal) -> None:
    while True:
        earlier, prompt = consultation.state.details, DIAGNOSIS
        if earlier.diagnosis:
            prompt = replace(DIAGNOSIS, enter=f"keep {format_type(earlier.diagnosis)}")
        reply = terminal.choose(prompt)
        if not reply and earlier.confirmed_by:
            return
        diagnosis = reply or earlier.diagnosis or "no"
        if diagnosis != "no":
            _save(consultation, diagnosis=diagnosis, confirmed_by=None, confirmed_at=format_now())
            if method := terminal.choose(METHOD):
                _save(consultation, confirmed_by=method)
                return
        _save(consultation, diagnosis=None, confirmed_by=None, confirmed_at=None)
        if diagnosis == "no":
            return


def _ask_text(consultation: OpenConsultation, terminal: Terminal, field: str) -> None:
    prompt = FREE_TEXT[field]
    if earlier := getattr(consultation.state.details, field):
        prompt = replace(prompt, enter=f"keep {quote(earlier)}")
    while True:
        try:
            text = read_text(terminal.ask(prompt), field)
        except InputError as error:
            prompt = replace(prompt, notice=str(error))
        except BaseException:
            begun = read_text(terminal.unentered[: LONGEST[field]], field)
            _save(consultation, **{field: begun or earlier})
            raise
        else:
            _save(consultation, **{field: text or earlier})
            return


def _store(consultation: OpenConsultation, wait: float | None = None) -> str:
    """Keep the case, and say what became of it."""
    from microstroke.workspace.cases import check_against_scan

    try:
        kept = consultation.keep(wait)
    except InputError as error:
        cause = add_remedy(error.in_words, error.field)
        return make_printable(f"NOT KEPT in the registry: {cause} {_describe_saved(consultation)}")
    case = make_printable(kept.id)
    confirm, sentences = f"microstroke registry confirm {case}", [f"Kept as case {case}."]
    for timer in list_timers(consultation.state.snapshot, consultation.clock()):
        if timer.id == "check":
            sentences.append(f"\n{timer.text}: microstroke consult --case {case}")
    if kept.diagnosis is None:
        if find_stage(kept.answers.get("imaging", "")) == "no_scan":
            sentences.append(f"\nWhen the scan is back: microstroke consult --case {case}")
        sentences.append(f"\nWhen the diagnosis is known: {confirm}")
    elif kept.confirmed_by is None:
        sentences.append(f"To say how {format_type(kept.diagnosis)} was established: {confirm}")
    if doubt := check_against_scan(kept):
        sentences.append(describe_doubt(doubt))
    return " ".join(sentences)


def _describe_saved(consultation: OpenConsultation) -> str:
    consultation.save()  # a save that failed earlier may work now
    if consultation.is_saved:
        return "All that you typed is saved: start microstroke and press r to resume."
    typed = describe_details(consultation.state.details)
    also = f" You also typed: {typed}." if typed else ""
    return f"Nothing of this case was saved: copy the note above.{also}"
