"""Starts, saves, lists, resumes, reopens and keeps consultations."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from datetime import datetime
from functools import cached_property
from sqlite3 import Connection
from threading import RLock
from typing import TYPE_CHECKING, Any

from microstroke.consultation.actions import Action, Finish, Revisit, SetLabel
from microstroke.consultation.shown import describe_prediction
from microstroke.consultation.state import FORMAT, Notice, State, begin, load_state
from microstroke.consultation.transitions import advance_clock, apply, note_view, reopen_times
from microstroke.consultation.view import View, view
from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.timeline import ARRIVAL
from microstroke.notes.account import describe_person
from microstroke.notes.note import write_note
from microstroke.patient.clock import Clock, JumpWatch, read_clock
from microstroke.patient.course import WORSENED
from microstroke.patient.snapshot import choose_prior
from microstroke.patient.summary import Patient
from microstroke.record.entries import Author, read_stamp
from microstroke.record.views import DIAGNOSIS, REMARK, Record
from microstroke.registry.database import (
    UnusableFileError,
    describe_damage,
    open_registry,
    transaction,
)
from microstroke.registry.fields import make_id, make_key
from microstroke.registry.unfinished import WAIT_SECONDS, UnfinishedFile, list_unfinished_files
from microstroke.settings import read_glucose_unit, remember_glucose_unit

if TYPE_CHECKING:  # the store is imported only when it is needed, for a quick first question
    from microstroke.registry.case import Case

# A reopened case follows the registry, but a screen must not wait for an import.
GLANCE_SECONDS = 0.1


@frozen
class OpenPatient:
    """An unfinished consultation as a list shows it."""

    id: str
    state: State
    is_elsewhere: bool = False  # a terminal has it open
    failure: str = ""  # why its latest answers are not saved

    @property
    def who(self) -> str:
        return describe_person(self.state.snapshot)

    @cached_property
    def patient(self) -> Patient:
        return view(replace(self.state, is_finished=False), self.state.now).get_patient()

    @property
    def urgency(self) -> tuple[bool, ...]:
        """Whether there is an alarm or an alert, a worsening without a scan, and a check due."""
        return (
            any(line.urgency == "alert" for line in self.patient.pinned),
            self.state.knowledge.questionnaire.write(self.state.assessment.present).get(WORSENED)
            == "yes",
            any(timer.is_late and timer.due_at for timer in self.patient.timers),
        )


class OpenConsultation:
    """A consultation that is saved at every change. Nobody else can resume it until `close`."""

    def __init__(self, state: State, file: UnfinishedFile, clock: Clock, is_saved: bool) -> None:
        self.clock = clock
        self.is_saved = is_saved
        self.failure = ""  # why the last save failed
        self.is_over = False  # kept or discarded, so that nothing may write its file again
        self._state, self._file = state, file
        self._watch = JumpWatch()
        self._lock = RLock()

    @property
    def id(self) -> str:
        return self._file.id

    @property
    def state(self) -> State:
        return self._state

    @state.setter
    def state(self, state: State) -> None:
        with self._lock:
            if state is not self._state:
                self._state = state
                self.save()

    def apply(self, action: Action) -> None:
        """Carry out an action and save. Raises InputError for a bad reply."""
        with self._lock:
            now, unit_before = self.catch_up(), self._state.glucose_unit
            self.state = apply(self._state, action, now)
            if self._state.glucose_unit != unit_before:
                with suppress(InputError):  # then it is only asked for again
                    if not read_glucose_unit(self._state.knowledge):
                        remember_glucose_unit(self._state.glucose_unit)

    def view(self) -> View:
        """Describe the consultation as of now, and say so if it still cannot be saved."""
        with self._lock:
            now = self.catch_up()
            self.save_if_failed()
            shown = view(self._state, now)
            if not self.failure:
                return shown
            unsaved = Notice("unsaved", f"Your answers are not being saved: {self.failure}")
            return replace(shown, notices=(*shown.notices, unsaved))

    def save(self) -> None:
        """Write the state, unless it is still empty. A failure never stops the consultation."""
        with self._lock:
            state = self._state
            has_content = (
                state.answers or state.label or any(asdict(state.details).values()) or self.is_saved
            )
            if self.is_over or not has_content:
                return
            try:
                self._file.save(state.to_dict())
            except InputError as error:
                self._file.close()
                self.is_saved, self.failure = False, str(error)
            else:
                self.is_saved, self.failure = True, ""

    def save_if_failed(self) -> None:
        if self.failure:
            self.save()

    def keep(self, wait: float | None = None) -> "Case":
        """Store the case in the registry. If that raises InputError, it can still be resumed."""
        with self._lock:
            if self._state.child_age:
                raise InputError("the registry is for adults, so a child is not kept", "age")
            now = self.catch_up()
            with open_registry(create=True, wait=wait) as db, transaction(db):
                case = _keep_case(db, self._state, self.id, now)
            self.discard()
            return case

    def discard(self) -> None:
        """Erase the saved answers."""
        with self._lock:
            self._file.discard()
            self.is_over, self.is_saved, self.failure = True, False, ""

    def close(self) -> None:
        """Let go of the consultation, so that it can be resumed."""
        with self._lock:
            self.save_if_failed()
            self._file.close()

    def catch_up(self) -> datetime:
        """Follow the clock and the registry, and return the time. Time passing saves nothing."""
        now, has_jumped = self._watch.read(self.clock)
        state = replace(self._state, now=now)
        state = _follow_registry(reopen_times(state) if has_jumped else state)
        state = advance_clock(state, now)
        if state.kept is not self._state.kept:  # that may bring a warning to the screen
            state = note_view(state)
        if state.added is self._state.added:
            self._state = state
        self.state = state
        return now


def start_consultation(
    known: Assessment,
    asks_all: bool = False,
    clock: Clock = read_clock,
    label: str | None = None,
    glucose_unit: str = "",
) -> OpenConsultation:
    """Open a new consultation with what is already known. Nothing is written before an action."""
    state = replace(begin(known, clock(), make_key()), asks_all=asks_all, glucose_unit=glucose_unit)
    if label is not None or asks_all:
        state = apply(state, SetLabel(label or ""), clock())
    return OpenConsultation(state, UnfinishedFile(), clock, False)


def list_open_patients(
    knowledge: Knowledge, usual_prior: Prior, now: datetime
) -> tuple[list[OpenPatient], dict[str, InputError]]:
    """List the unfinished consultations, the latest first, and by id those that are damaged."""
    patients, faults = [], {}
    for file in list_unfinished_files():
        try:
            if found := file.look():
                state = _follow_registry(_load(file, found[0], knowledge, usual_prior, now))
                patients.append(OpenPatient(file.id, state, is_elsewhere=found[1]))
        except InputError as error:
            message = f"An unfinished consultation cannot be resumed: {error}"
            faults[file.id] = InputError(message, "consultation_file")
    return patients, faults


def resume_consultation(
    consultation_id: str, knowledge: Knowledge, usual_prior: Prior, clock: Clock = read_clock
) -> OpenConsultation:
    """Open an unfinished consultation. Raises InputError if it is open elsewhere, or gone."""
    file = next((file for file in list_unfinished_files() if file.id == consultation_id), None)
    if file is None:
        raise InputError("That consultation is no longer there.", "consultation")
    try:
        state = _load(file, file.load(WAIT_SECONDS), knowledge, usual_prior, clock())
    except InputError:
        file.close()
        raise
    consultation = OpenConsultation(state, file, clock, True)
    consultation.catch_up()
    return consultation


def reopen_case(
    name: str,
    knowledge: Knowledge,
    usual_prior: Prior,
    clock: Clock = read_clock,
    glucose_unit: str = "",
) -> OpenConsultation:
    """Open a kept case at the question of its scan, or go on with it if it is open already."""
    from microstroke.registry import store
    from microstroke.registry.erasing import list_drafts

    with open_registry() as db:
        case = store.find_case(db, name)
        record = store.read_record(db, case)
        drafts = [draft for draft in list_drafts(db) if draft.case_id and draft.key == case.key]
    if drafts:
        return resume_consultation(drafts[0].file.id, knowledge, usual_prior, clock)
    file = UnfinishedFile.for_case(case.key)
    if file.path.exists():
        raise describe_damage(file.path, "it is damaged; remove it to reopen the case afresh")
    state = take_up_case(case, record, knowledge, usual_prior, clock())
    consultation = OpenConsultation(replace(state, glucose_unit=glucose_unit), file, clock, False)
    consultation.apply(Revisit("imaging"))
    return consultation


def take_up_case(
    case: "Case", record: Record, knowledge: Knowledge, usual_prior: Prior, now: datetime
) -> State:
    """Make the state in which a kept case is reopened."""
    return State(
        knowledge,
        choose_prior(record, knowledge, usual_prior),
        datetime.fromisoformat(case.recorded_at),
        now,
        Author("reopening", make_key()[:6]),
        case.key,
        case.id,
        record,
        label=case.label or "",
    )


def _load(
    file: UnfinishedFile, saved: dict[str, Any], knowledge: Knowledge, prior: Prior, now: datetime
) -> State:
    if saved["format"] > FORMAT:
        raise UnusableFileError(f"{file.path} is from a newer microstroke; upgrade microstroke.")
    with _explain_damage(file):
        if saved["format"] < FORMAT:
            saved = _upgrade(file, saved)
        state = replace(load_state(saved, knowledge, prior), now=now)
        state.times  # noqa: B018 (reads every entry, so that damage shows here)
        return state


@contextmanager
def _explain_damage(file: UnfinishedFile) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, IndexError):
        raise describe_damage(file.path) from None


def _upgrade(file: UnfinishedFile, saved: dict[str, Any]) -> dict[str, Any]:
    from microstroke.registry import store
    from microstroke.registry.upgrading import convert_consultation, find_key

    if not saved.get("case_id"):
        return convert_consultation(saved, find_key(saved, file.id, None), Record())
    with open_registry() as db:
        case = store.read_case(db, key := find_key(saved, file.id, db))
        return convert_consultation(saved, key, store.read_record(db, case) if case else Record())


def _follow_registry(state: State) -> State:
    """Lay a reopened consultation over its case as the registry has that now, if it can be read."""
    if not state.is_reopened:
        return state
    from microstroke.registry import store

    with suppress(InputError), open_registry(wait=GLANCE_SECONDS) as db:
        case = store.read_case(db, state.key)
        if case and (kept := store.read_record(db, case)) != state.kept:
            return replace(state, kept=kept, case_id=case.id).notify("amended")
    return state


def _keep_case(db: Connection, state: State, file_id: str, now: datetime) -> "Case":
    """Add a consultation's entries, details and note to its case, which may be a new one."""
    from microstroke.registry import store
    from microstroke.registry.case import make_blank_case
    from microstroke.registry.linking import link_by_reference

    case, typed = store.read_case(db, state.key), asdict(state.details)
    if case:  # it was reopened, or a crash left it to be resumed after it was kept
        state = replace(state, kept=store.read_record(db, case))
    elif state.is_reopened:
        raise InputError(f"case {quote(state.case_id)} has been erased meanwhile", "case")
    state = apply(state, Finish(), now)
    details = {name: typed[name] for name in DIAGNOSIS if typed["diagnosis"]}
    details |= {"reference": typed["reference"]} if typed["reference"] else {}
    details |= {"label": state.label or None}
    if not case:
        while store.find_by_id(db, file_id):
            file_id = make_id()
        details |= {"id": file_id, "recorded_at": state.started_at.isoformat(timespec="seconds")}
        details |= {"site": state.knowledge.site.name or None}
        door = read_stamp(state.record.findings.get(ARRIVAL))
        details |= {"admitted": (door or state.started_at).date().isoformat()}
    note = {"text": write_note(view(state, now).get_patient())}
    note["follows"] = " ".join(entry.id for entry in state.record.entries if entry.is_change)
    if not case:
        state = state.add("prediction", describe_prediction(state))
    if typed[REMARK]:  # it stands beside any earlier remark
        state = state.add("details", {REMARK: typed[REMARK]}, corrects=())
    record = state.add("note", note).record.amend_details(details, state.author, now)
    if case:
        return link_by_reference(db, store.write_record(db, case, record))
    return link_by_reference(db, store.add_case(db, make_blank_case(state.key), record))
