"""Keeps a real patient in the registry, with the diagnosis if it is known."""

from dataclasses import replace

from microstroke.bedside.saving import Autosave
from microstroke.errors import InputError, printable
from microstroke.knowledge.stroke_types import COARSE_TYPES, OUTSIDE_TYPES, TYPES, type_label
from microstroke.registry import store
from microstroke.registry.database import open_registry
from microstroke.registry.predictions import as_shown
from microstroke.registry.records import METHODS, Record, now, read_text
from microstroke.screens.prompts import Prompt, Terminal, numbered
from microstroke.screens.registry_pages import against_the_scan, method_label

DIAGNOSIS = Prompt(
    "Is the diagnosis already known? If so, which?",
    numbered({name: type_label(name) for name in (*TYPES, *COARSE_TYPES, *OUTSIDE_TYPES)})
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


def keep(autosave: Autosave, terminal: Terminal) -> None:
    """The case is stored even if the remaining questions are interrupted."""
    assessment = autosave.consultation.assessment
    record = Record(
        autosave.draft.id, autosave.started_at, None, None, None, None, None,
        assessment.findings, as_shown(assessment),
    )  # fmt: skip
    try:
        while (diagnosis := terminal.choose(DIAGNOSIS)) not in ("", "no"):
            if method := terminal.choose(METHOD):
                record = replace(
                    record, diagnosis=diagnosis, confirmed_by=method, confirmed_at=now()
                )
                break
        record = replace(record, reference=_typed(terminal, "reference"))
        record = replace(record, note=_typed(terminal, "note"))
    finally:
        terminal.show(_stored(record, autosave))


def _typed(terminal: Terminal, field: str) -> str | None:
    prompt = FREE_TEXT[field]
    while True:
        try:
            return read_text(terminal.ask(prompt), field)
        except InputError as error:
            prompt = replace(prompt, notice=str(error))


def _stored(record: Record, autosave: Autosave) -> str:
    try:
        with open_registry(create=True) as db:
            case_id = store.keep(db, record)
    except InputError as error:
        rest = (
            "The answers can be resumed; any diagnosis, reference and note were not saved."
            if autosave.is_saved
            else "Nothing of this case was saved: copy the note above."
        )
        return printable(f"NOT KEPT in the registry: {error} {rest}")
    autosave.draft.discard()
    later = f" When the diagnosis is known: microstroke registry confirm {case_id}"
    rest = later if record.diagnosis is None else f" {against_the_scan(record)}"
    return f"Kept as case {case_id}.{rest}".strip()
