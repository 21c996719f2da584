"""Gives the web front end its open patients, each taken up for one request at a time.

A consultation's file is locked only during a visit, so a terminal can resume it at any other time.
Within this process, whatever opens such a file takes its turn.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from threading import RLock

from microstroke.consultation.actions import TypeLine
from microstroke.consultation.transitions import reopen_times
from microstroke.errors import InputError
from microstroke.files import LEARNED, SETTINGS, SITE, find_data_folder
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge, load_knowledge
from microstroke.patient.clock import Clock, JumpWatch, read_clock
from microstroke.patient.timers import find_next_check
from microstroke.registry.store import read_record
from microstroke.registry.unfinished import list_unfinished_files
from microstroke.workspace.cases import CaseFilter, list_cases
from microstroke.workspace.patients import (
    OpenConsultation,
    OpenPatient,
    list_open_patients,
    reopen_case,
    resume_consultation,
    start_consultation,
    take_up_case,
)
from microstroke.workspace.setup import BedsideSetup, set_up_bedside

LONGEST_WATCH, MOST_RECENT_CASES = timedelta(days=3), 2000
# Checks that nobody has entered for so long are being made on paper, or not here.
LONGEST_OVERDUE = timedelta(hours=4)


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
        self._turn, self._watch = RLock(), JumpWatch()
        self._stamps = _stamp_settings()
        self._setup = set_up_bedside(folder, prior_name, site)
        self._unsaved: dict[str, OpenConsultation] = {}  # still empty, or the disk refused them
        self._not_understood: dict[str, tuple[str, ...]] = {}  # of lines; these are never saved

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
        """Open a new consultation with a bed's label or a line, and return its id."""
        setup = self.setup
        known = Assessment(setup.knowledge, setup.prior, {})
        consultation = start_consultation(known, False, self.clock, "", setup.glucose_unit)
        try:
            consultation.apply(TypeLine(label, may_be_label=True))
        except InputError:
            consultation.discard()
            raise
        with self._turn:
            self._read_clock()
            consultation.save()
            return self._put_down(consultation)

    def reopen(self, case_id: str) -> str:
        """Open a kept case as a consultation, and return that one's id."""
        setup = self.setup
        with self._turn:
            return self._put_down(
                reopen_case(case_id, setup.knowledge, setup.prior, self.clock, setup.glucose_unit)
            )

    @contextmanager
    def visit(self, consultation_id: str) -> Iterator[OpenConsultation]:
        """Take up a consultation. Raises InputError if it is open elsewhere, or gone."""
        setup = self.setup
        with self._turn:
            self._read_clock()
            consultation = self._unsaved.pop(consultation_id, None) or resume_consultation(
                consultation_id, setup.knowledge, setup.prior, self.clock
            )
            if (
                words := self._not_understood.pop(consultation_id, ())
            ) and consultation.state.proposal:
                consultation.state = replace(consultation.state, not_understood=words)
            try:
                yield consultation
            finally:
                self._put_down(consultation)

    def list_open(self) -> tuple[list[OpenPatient], list[InputError]]:
        """List the consultations, the latest begun first, and the files that hold none."""
        setup = self.setup
        with self._turn:
            now, unsaved = self._read_clock(), self.save_again()
            patients, faults = list_open_patients(setup.knowledge, setup.prior, now)
        latest = {p.id: p for p in (*patients, *unsaved)}.values()
        listed = [replace(p, state=replace(p.state, now=now)) for p in latest]
        listed.sort(key=lambda patient: patient.state.started_at, reverse=True)
        return listed, [fault for name, fault in faults.items() if name not in self._unsaved]

    def list_watched(self, open_keys: list[str], wait: float) -> dict[int, OpenPatient]:
        """List by number the kept cases that still have checks to come after a treatment."""
        setup, now = self.setup, self.clock()
        wanted = CaseFilter(since=(now - LONGEST_WATCH).date().isoformat(), without=open_keys)
        watched = {}
        with list_cases(wanted, MOST_RECENT_CASES, wait=wait) as page:
            for case in page.read_cases():
                if case.prediction_json:  # it was seen at the bedside
                    record = read_record(page.db, case)
                    state = take_up_case(case, record, setup.knowledge, setup.prior, now)
                    if (due := find_next_check(state.snapshot)) and now - due.at < LONGEST_OVERDUE:
                        watched[case.number] = OpenPatient(case.id, state)
        return watched

    def save_again(self) -> list[OpenPatient]:
        """Try to save what the disk has refused, and list the patients that it still refuses."""
        with self._turn:
            for name in list(self._unsaved):
                self._put_down(self._unsaved.pop(name))
            refused = (each for each in self._unsaved.values() if each.failure)
            return [OpenPatient(each.id, each.state, failure=each.failure) for each in refused]

    def _read_clock(self) -> datetime:
        """Return the time. If the clock has jumped, every open patient's times are in doubt."""
        now, has_jumped = self._watch.read(self.clock)
        for name in (
            {*self._unsaved, *(f.id for f in list_unfinished_files())} if has_jumped else ()
        ):
            with (
                suppress(InputError),
                self.visit(name) as consultation,
            ):  # a terminal sees to its own
                consultation.state = reopen_times(replace(consultation.state, now=now))
        return now

    def _put_down(self, consultation: OpenConsultation) -> str:
        consultation.close()
        if words := consultation.state.not_understood:
            self._not_understood[consultation.id] = words
        if not (consultation.is_saved or consultation.is_over):
            self._unsaved[consultation.id] = consultation
        return consultation.id


def _stamp_settings() -> dict[str, int]:
    stamps = {}
    for name in (SETTINGS, SITE, LEARNED):
        with suppress(OSError):
            stamps[name] = (find_data_folder() / name).stat().st_mtime_ns
    return stamps
