"""Lays out a stored case: its chart, and its note with any addendum."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from microstroke import __version__
from microstroke.blocks import Text, write_plain
from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.findings import Choice, Measure
from microstroke.knowledge.past_times import format_time
from microstroke.knowledge.stroke_types import format_type
from microstroke.notes.account import Account
from microstroke.notes.replay import describe_first_prediction
from microstroke.patient.snapshot import Snapshot, choose_prior
from microstroke.record.changes import Change, Changes, list_changes, list_changes_since
from microstroke.record.entries import FIRST_CONTACT, read_stamp
from microstroke.record.views import Record, write_texts
from microstroke.registry.case import Case
from microstroke.registry.fields import describe_diagnosis, format_method


class CaseChart(NamedTuple):
    """A stored case in words, part by part."""

    identity: list[Text]
    findings: list[Text]
    prediction: list[Text]
    outcome: list[Text]
    changes: list[Text]  # the confirmations and amendments, the earliest first


@frozen
class Note:
    """A case's note. It is rebuilt, and has no time, if none was kept."""

    id: str
    written_at: str | None
    rebuilt: bool
    note: str
    addendum: tuple[str, ...]
    text: str  # the note with its addendum, to copy whole
    earlier: tuple[str, ...] = ()  # the notes from before the case was reopened


def build_chart(case: Case, record: Record, knowledge: Knowledge) -> CaseChart:
    """Describe a case: its presentation, its course, its first prediction and its changes."""
    wording = knowledge.wording
    identity = {
        "case": case.id,
        "label": case.label,
        "reference": case.reference,
        "site": case.site,
        "admitted": case.admitted and describe_time(f"{case.admitted[:10]}T00:00:00"),
        "recorded": describe_time(case.recorded_at),
    }
    outcome = {"remark": case.note, "diagnosis": _describe_outcome(case)}
    changes = [
        Text(_describe_change(change, knowledge), "item")
        for change in list_changes(record)
        if change.kind != "observed"
    ]
    return CaseChart(
        [text for name, words in identity.items() for text in wording.entitle(name, words or "")],
        _describe_findings(case, record, knowledge),
        describe_first_prediction(record, knowledge),
        [text for name, words in outcome.items() for text in wording.entitle(name, words or "")],
        wording.list_under("changes", changes),
    )


def read_note(case: Case, record: Record, knowledge: Knowledge) -> Note:
    """Return the note that was kept last, unchanged, and what the record has gained since."""
    wording = knowledge.wording
    texts, addendum, written_at = [note.values["text"] for note in record.notes], [], None
    if record.notes:
        last = record.notes[-1]
        written_at = datetime.fromisoformat(last.at).isoformat(timespec="seconds")
        addendum = [_describe_change(each, knowledge) for each in list_changes_since(record, last)]
        addendum += [wording.say("note.not_revised")] if addendum else []
    if case.diagnosis:
        addendum += map(str, wording.entitle("diagnosis", f"{_describe_outcome(case)}."))
    *earlier, note = texts or [_rebuild_note(case, record, knowledge)]
    whole = "\n".join([note, *(["", wording.say("note.addendum"), *addendum] if addendum else [])])
    return Note(case.id, written_at, not texts, note, tuple(addendum), whole, tuple(earlier))


def describe_time(time: str) -> str:
    """Word a stored time in the computer's zone, as a note does. A date alone stays a date."""
    if time[10:19] == "T00:00:00":
        return f"{datetime.fromisoformat(time):%d %b %Y}"
    return format_time(time)


def describe_changes(changes: Changes, knowledge: Knowledge) -> str:
    """Word each change as what it was and what it became."""
    parts = []
    for name, values in changes.items():
        finding = knowledge.questionnaire.findings.get(name)
        label = finding.label if finding else name.replace("_", " ")
        is_number = not any(map(read_stamp, values))
        if (
            is_number
            and isinstance(finding, Measure)
            and (finding.is_duration or name.startswith("glucose"))
        ):
            label += f" ({finding.unit})"
        old, new = (_describe_value(name, value, knowledge) for value in values)
        parts.append(f"{label} {old} -> {new}")
    return "; ".join(parts)


def _describe_findings(case: Case, record: Record, knowledge: Knowledge) -> list[Text]:
    """Tell every stored answer as a note does. No time is counted on to today."""
    written = datetime.fromisoformat(record.notes[-1].at if record.notes else case.recorded_at)
    snapshot = Snapshot(
        knowledge, choose_prior(record, knowledge, knowledge.prior()), record, written
    )
    account, wording = Account(snapshot, written, is_on_chart=True), knowledge.wording
    holders = record.occasions[FIRST_CONTACT]
    late = {name for name, entry in holders.items() if entry.kind == "late"}
    late -= record.presentation.keys()
    # Another knowledge folder may have had findings that this one lacks.
    strange = [
        f"{name} {text}".replace("_", " ")
        for name, text in write_texts(holders).items()
        if name not in snapshot.times and not knowledge.questionnaire.read_stored({name: text})
    ]
    answered = {name: each for name, each in account.first.items() if name in holders}
    other = account.narrator.tell(account.select(answered, "left_out"))
    return [
        *wording.entitle("written", format_time(written) if record.notes else ""),
        *account.tell_findings(),
        *account.tell("destination", account.select(account.latest, "destination")),
        *wording.entitle("other", other, wording.write_sentences(*strange)),
        *account.tell("late", (s for s in account.first.values() if late.intersection(s.value))),
    ]


def _describe_outcome(case: Case) -> str:
    words = describe_diagnosis(case.diagnosis, case.confirmed_by)
    return f"{words}, {describe_time(case.confirmed_at)}" if case.confirmed_at else words


def _describe_change(change: Change, knowledge: Knowledge) -> str:
    entry = change.entry
    # A confirmation is dated by its own entry, unless only its date was corrected.
    dated = {name: values for name, values in change.changes.items() if name != "confirmed_at"}
    words = describe_changes(dated or change.changes, knowledge)
    form = "chart.change_with_reason" if entry.reason else "chart.change"
    time = describe_time(entry.entered_at)
    return knowledge.wording.say(
        form, time=time, kind=change.kind, changes=words, reason=entry.reason
    )


def _describe_value(name: str, value: str | None, knowledge: Knowledge) -> str:
    if not value:
        return {"diagnosis": "pending", "reference": "none", "note": "none"}.get(name, "unknown")
    if name in ("reference", "note", "site", "admitted", "label", "id"):
        return value
    if name == "confirmed_at" or read_stamp(value):
        return describe_time(value)
    if isinstance(finding := knowledge.questionnaire.findings.get(name), Choice):
        with suppress(InputError):
            return finding.describe_value(finding.read(value))
    return format_method(format_type(value))


def _rebuild_note(case: Case, record: Record, knowledge: Knowledge) -> str:
    chart, wording = build_chart(case, record, knowledge), knowledge.wording
    title = wording.say("note.rebuilt_title", case=wording.join([case.id, case.reference or ""]))
    body = [*chart.findings, *(chart.prediction if case.prediction_json else ())]
    foot = wording.say("note.made_by", version=__version__)
    return write_plain([Text(title), Text(wording.say("note.rebuilt")), *body, Text(foot)])
