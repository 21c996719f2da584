"""Keeps the answers that are hours ago, such as the last known well, in step with the clock."""

from dataclasses import replace
from datetime import datetime, timedelta

from microstroke.consultation.state import State
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.advice import LAST_DOSE, LAST_WELL
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Answers
from microstroke.knowledge.findings import Measure

FOUND = "hours_since_found"
HOURS_AGO = (LAST_WELL, LAST_DOSE, FOUND)
HOUR = timedelta(hours=1)
# Less than this is rounding, or a computer trimming its clock.
SET_BACK_HOURS = 0.05


def read_clock() -> datetime:
    """Return the computer's time, with its zone."""
    return datetime.now().astimezone()


def begin(known: Assessment, now: datetime) -> State:
    """Make the first state from what is already known. Any hours given start to run now."""
    times = convert_to_times(known.knowledge, known.answers, now)
    return State(known.knowledge, known.prior, now, answers=known.answers, times=times)


def convert_to_times(knowledge: Knowledge, answers: Answers, now: datetime) -> dict[str, datetime]:
    """Return the moment behind each answer that is a number of hours ago."""
    given = (name for name in HOURS_AGO if answers.get(name))
    return {name: now - HOUR * _get_measure(knowledge, name).value(answers[name]) for name in given}


def advance_clock(state: State, now: datetime) -> State:
    """Bring the hours up to date. If they have run backwards, the time is unknown and asked again.

    `apply` and `view` both begin with this, so no front end can show a window that has closed.
    """
    for name, time in state.times.items():
        before = state.answers.get(name, UNKNOWN)
        if (now - time) / HOUR < _get_measure(state.knowledge, name).value(before) - SET_BACK_HOURS:
            state = forget(state, name)
            state = replace(state, clock_was_set_back=True, follow_ups=(name, *state.follow_ups))
        elif (code := encode_hours(state.knowledge, name, now - time)) > before:
            state = replace(state, answers=state.answers | {name: code})
    return state


def forget(state: State, *findings: str) -> State:
    """Make some findings unasked again."""
    return replace(
        state,
        answers={name: code for name, code in state.answers.items() if name not in findings},
        times={name: time for name, time in state.times.items() if name not in findings},
    )


def encode_hours(knowledge: Knowledge, name: str, elapsed: timedelta) -> int:
    """Turn a span of time into an answer in hours ago."""
    finding = _get_measure(knowledge, name)
    return finding.code(min(max(elapsed / HOUR, 0), finding.high))


def _get_measure(knowledge: Knowledge, name: str) -> Measure:
    finding = knowledge.questionnaire.findings[name]
    assert isinstance(finding, Measure)
    return finding
