"""Gives the web front end its open patients, each taken up for one request at a time.

A consultation's file is locked only during a visit, so a terminal can resume it at any other time.
Within this process, whatever opens such a file takes its turn.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from threading import RLock

from microstroke.consultation.clock import advance_clock, read_clock
from microstroke.consultation.state import FORMAT, State, load_state
from microstroke.consultation.summary import summarize
from microstroke.consultation.view import Patient, describe_patient
from microstroke.errors import InputError
from microstroke.files import LEARNED, SETTINGS, SITE, find_data_folder
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge, load_knowledge
from microstroke.registry.unfinished import list_unfinished_files
from microstroke.workspace.patients import (
    Clock,
    OpenConsultation,
    resume_consultation,
    start_consultation,
)
from microstroke.workspace.reopening import reopen_case
from microstroke.workspace.setup import BedsideSetup, set_up_bedside


@dataclass(frozen=True)
class OpenPatient:
    """An unfinished consultation as a list shows it."""

    id: str
    started_at: datetime
    who: str
    patient: Patient
    query: str  # on which its last answer still waits
    is_elsewhere: bool  # a terminal has it open


class Ward:
    """The open patients of one data folder, and what a new one starts with."""

    def __init__(
        self,
        folder: Path | None = None,
        prior_name: str | None = None,
        site: Path | None = None,
        clock: Clock = read_clock,
    ) -> None:
        self.folder, self.prior_name, self.site, self.clock = folder, prior_name, site, clock
        self._turn = RLock()
        self._stamps = _stamp_settings()
        self._setup = set_up_bedside(folder, prior_name, site)
        self._unsaved: dict[str, OpenConsultation] = {}  # still empty, or the disk refused them

    @property
    def setup(self) -> BedsideSetup:
        """Return the setup, read anew if the settings, site or learned tables have changed."""
        if (stamps := _stamp_settings()) != self._stamps:
            try:
                self._setup = set_up_bedside(self.folder, self.prior_name, self.site)
            except InputError as error:
                fault = InputError(f"The changed settings are not used: {error}", error.field)
                self._setup = replace(self._setup, faults=[fault])
            self._stamps = stamps
        return self._setup

    @cached_property
    def unlearned_knowledge(self) -> Knowledge:
        return load_knowledge(self.folder)

    def start(self, label: str) -> str:
        """Open a new consultation, and return its id."""
        setup = self.setup
        known = Assessment(setup.knowledge, setup.prior, {})
        consultation = start_consultation(known, False, self.clock, label, setup.glucose_unit)
        with self._turn:
            consultation.save()
            return self._put_down(consultation)

    def reopen(self, case_id: str) -> str:
        """Open a kept case as a consultation, and return that one's id."""
        setup = self.setup
        with self._turn:
            return self._put_down(reopen_case(case_id, setup.knowledge, setup.prior, self.clock))

    @contextmanager
    def visit(self, consultation_id: str) -> Iterator[OpenConsultation]:
        """Take up a consultation. Raises InputError if it is open elsewhere, or gone."""
        setup = self.setup
        with self._turn:
            consultation = self._unsaved.pop(consultation_id, None) or resume_consultation(
                consultation_id, setup.knowledge, setup.prior, self.clock
            )
            try:
                yield consultation
            finally:
                self._put_down(consultation)

    def list_open(self) -> list[OpenPatient]:
        """List the consultations, even those that a terminal has open, the latest begun first."""
        setup, now, patients = self.setup, self.clock(), {}
        with self._turn:
            for file in list_unfinished_files():
                with closing(file), suppress(ValueError, KeyError, TypeError, AttributeError):
                    try:
                        saved, is_elsewhere = file.load(), False
                    except InputError:
                        saved, is_elsewhere = file.peek(), True
                    if saved["format"] <= FORMAT:
                        saved["earlier"] = []  # a list never goes back, and they are slow to load
                        state = load_state(saved, setup.knowledge, setup.prior)
                        patients[file.id] = _describe_open(file.id, state, now, is_elsewhere)
            for unsaved in self._unsaved.values():
                if unsaved.state.answers:
                    patients[unsaved.id] = _describe_open(unsaved.id, unsaved.state, now)
        return sorted(patients.values(), key=lambda patient: patient.started_at, reverse=True)

    def _put_down(self, consultation: OpenConsultation) -> str:
        consultation.close()
        if not (consultation.is_saved or consultation.is_over):
            self._unsaved[consultation.id] = consultation
        return consultation.id


def _describe_open(
    consultation_id: str, state: State, now: datetime, is_elsewhere: bool = False
) -> OpenPatient:
    state = advance_clock(state, now)
    patient = describe_patient(state.assessment, state.label or "", state.child_age)
    who = f"child aged {state.child_age}" if state.child_age else summarize(state, now).who
    query = state.doubt.text if state.doubt else ""
    return OpenPatient(consultation_id, state.started_at, who, patient, query, is_elsewhere)


def _stamp_settings() -> dict[str, int]:
    stamps = {}
    for name in (SETTINGS, SITE, LEARNED):
        with suppress(OSError):
            stamps[name] = (find_data_folder() / name).stat().st_mtime_ns
    return stamps
