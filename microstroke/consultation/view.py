"""What any front end shows of a consultation, as plain data."""

from dataclasses import replace
from datetime import datetime

from microstroke.consultation.asking import Ask, build_ask
from microstroke.consultation.menu import list_menu
from microstroke.consultation.state import Notice, State
from microstroke.consultation.transitions import advance_clock, presume
from microstroke.frozen import frozen
from microstroke.patient.odds import hold_back_prior
from microstroke.patient.summary import Patient, describe_patient


@frozen
class View:
    """A consultation as of one moment. It has an `ask` until it is finished."""

    ask: Ask | None
    notices: tuple[Notice, ...] = ()
    patient: Patient | None = None  # a score's or a risk's form has none

    def get_patient(self) -> Patient:
        assert self.patient, "a form has no patient"
        return self.patient


def view(state: State, now: datetime) -> View:
    """Describe a consultation as it stands at `now`."""
    state = advance_clock(state, now)
    presumed = presume(state)
    patient = replace(describe_patient(presumed.snapshot, now), menu=list_menu(presumed))
    if state.is_finished:
        return View(None, (), patient)
    if patient.odds:
        patient = replace(patient, odds=hold_back_prior(patient.odds, presumed.assessment))
    ask, remark = build_ask(state)
    return View(ask, tuple(filter(None, [state.notice, remark])), patient)
