"""Reads the stamped events of a consultation, the minutes between them, and their order."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from microstroke.errors import InputError
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.past_times import format_time
from microstroke.knowledge.timeline import ARRIVAL, NEEDLE, SCAN
from microstroke.patient.snapshot import Snapshot
from microstroke.record.entries import read_moment

MINUTE = timedelta(minutes=1)


class Interval(NamedTuple):
    """The minutes from the door to an event, with the hospital's target."""

    name: str
    label: str
    minutes: int
    target: float


def list_intervals(snapshot: Snapshot) -> list[Interval]:
    """List the intervals from the door that are complete. Of the scans, the first one counts."""
    knowledge, first = snapshot.knowledge, snapshot.record.findings
    times = {n: time for n in knowledge.questionnaire.events if (time := read_moment(first.get(n)))}
    if ARRIVAL not in times:
        return []
    return [
        Interval(
            name,
            target.label,
            (times[target.event] - times[ARRIVAL]) // MINUTE,
            target.minutes,
        )
        for name, target in knowledge.targets.items()
        if target.event in times and times[target.event] >= times[ARRIVAL]
    ]


def describe_disorder(snapshot: Snapshot, name: str, time: datetime) -> str:
    """Say what a new time would be out of order with, if anything. The first scan counts."""
    questionnaire, timeline = snapshot.knowledge.questionnaire, snapshot.knowledge.routine.timeline
    times = {n: t for n, t in snapshot.times.items() if n != SCAN}
    if first_scan := read_moment(snapshot.record.findings.get(SCAN)):
        times[SCAN] = first_scan
    if name == SCAN and len(snapshot.record.scans) > 1:  # a later scan need only follow the first
        is_early = first_scan and time < first_scan
        return snapshot.knowledge.wording.say("queries.before_first_scan") if is_early else ""
    # A time is typed to the minute.
    minutes = {n: t.timestamp() // 60 for n, t in (times | {name: time}).items()}
    orders = {n: (*timeline.after[n], *timeline.usually_after[n]) for n in timeline.after}
    for earlier, later in _list_disorders(orders, minutes):
        if name in (earlier, later):
            other, side = (later, "too_late") if name == earlier else (earlier, "too_early")
            label = questionnaire.findings[other].label
            return snapshot.knowledge.wording.say(
                f"queries.{side}", event=label, time=format_time(times[other], time)
            )
    return ""


def check_order(knowledge: Knowledge, answers: Answers) -> None:
    """Refuse times in an impossible order, where nobody can be asked about them."""
    questionnaire = knowledge.questionnaire
    if len(questionnaire.times.keys() & answers.keys()) < 2:
        return
    minutes = {
        name: -round(finding.value(answers[name]) * 60)
        for name, finding in questionnaire.times.items()
        if answers.get(name)
    }
    is_rescanned = knowledge.advice.holds("rescanned", questionnaire.build_case(answers))[0]
    for earlier, later in _list_disorders(knowledge.routine.timeline.after, minutes):
        remedy = "correct one of them, or leave it out"
        if (earlier, later) == (SCAN, NEEDLE):
            if is_rescanned:
                continue
            remedy = "if this scan came after the drug, add scanned_since_thrombolysis=yes"
        raise InputError(f"{later} is before {earlier}: {remedy}", later)


def _list_disorders(
    orders: Mapping[str, tuple[str, ...]], minutes: Mapping[str, float]
) -> list[tuple[str, str]]:
    """List each pair of which the first should be the earlier, and is not."""
    return [
        (earlier, later)
        for later, names in orders.items()
        for earlier in names
        if {earlier, later} <= minutes.keys() and minutes[later] < minutes[earlier]
    ]
