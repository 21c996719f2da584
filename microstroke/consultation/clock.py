"""Keeps the hours since last known well in step with the clock."""

from dataclasses import replace
from datetime import datetime, timedelta

from microstroke.consultation.state import State
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.findings import Measure

HOUR = timedelta(hours=1)
# Less than this is rounding, or a computer trimming its clock.
SET_BACK_HOURS = 0.05


def read_clock() -> datetime:
    """Return the computer's time, with its zone."""
    return datetime.now().astimezone()


def begin(assessment: Assessment, now: datetime, asks_all: bool = False) -> State:
    """Make the first state from what is already known. Any hours given start to run now."""
    knowledge, answers = assessment.knowledge, assessment.answers
    code = answers.get(LAST_WELL)
    last_well = now - HOUR * _get_hours_finding(knowledge).value(code) if code else None
    return State(knowledge, assessment.prior, now, answers, last_well, asks_all=asks_all)


def advance_clock(state: State, now: datetime) -> State:
    """Bring the hours up to date. If they have run backwards, the time is unknown and asked again.

    `apply` and `view` both begin with this, so no front end can show a window that has closed.
    """
    if state.last_well is None:
        return state
    earlier = state.answers.get(LAST_WELL, UNKNOWN)
    hours_before = _get_hours_finding(state.knowledge).value(earlier)
    if (now - state.last_well) / HOUR < hours_before - SET_BACK_HOURS:
        return replace(
            state,
            answers={name: code for name, code in state.answers.items() if name != LAST_WELL},
            last_well=None,
            clock_was_set_back=True,
            follow_ups=(LAST_WELL, *state.follow_ups),
        )
    code = encode_hours(state.knowledge, now - state.last_well)
    return replace(state, answers=state.answers | {LAST_WELL: code}) if code > earlier else state


def encode_hours(knowledge: Knowledge, elapsed: timedelta) -> int:
    """Turn a span of time into an answer to the hours since last known well."""
    finding = _get_hours_finding(knowledge)
    return finding.code(min(max(elapsed / HOUR, 0), finding.high))


def _get_hours_finding(knowledge: Knowledge) -> Measure:
    finding = knowledge.questionnaire.findings[LAST_WELL]
    assert isinstance(finding, Measure)
    return finding
