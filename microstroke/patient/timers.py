"""Says how long it is since the door or a treatment, and what is due next."""

from datetime import datetime
from typing import NamedTuple

from microstroke.frozen import frozen
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.findings import describe_hours
from microstroke.knowledge.past_times import describe_span_since, format_time
from microstroke.knowledge.timeline import ARRIVAL, CHECK, DEPARTURE, NEEDLE
from microstroke.knowledge.wording import capitalize
from microstroke.patient.snapshot import Snapshot
from microstroke.patient.timeline import MINUTE, list_intervals
from microstroke.record.entries import OUTDATED, SKIPPED

PRESSURE = "systolic_bp"
MOST_MINUTES_BESIDE_A_TARGET = 180


@frozen
class Timer:
    """One running time. `asks` names the menu's item that it waits for, and `offer` words that."""

    id: str
    text: str
    is_late: bool = False
    asks: str = ""
    offer: str = ""
    due_at: datetime | None = None  # of a check, for which a front end rings


class Due(NamedTuple):
    what: str  # pressure, examination or both
    at: datetime


def list_timers(snapshot: Snapshot, now: datetime) -> tuple[Timer, ...]:
    """List the times since the onset and the door or a treatment, and then the next check."""
    timers = (_time_onset, _time_door, _time_treatment, _time_check)
    return tuple(timer for build in timers if (timer := build(snapshot, now)))


def find_next_check(snapshot: Snapshot) -> Due | None:
    """Find when the pressure or the examination is next due, while a treatment is watched."""
    watch = snapshot.knowledge.routine.timeline.watch
    starts = [snapshot.times[name] for name in watch.after if name in snapshot.times]
    if not (starts and watch.when.holds(snapshot.case)[0]):
        return None
    due: dict[str, datetime] = {}
    for what, names in {"pressure": [PRESSURE], "examination": watch.examination}.items():
        done = [
            occasion.at.replace(second=0)
            for occasion in snapshot.record.course
            if any(occasion.values.get(name, SKIPPED) not in (SKIPPED, OUTDATED) for name in names)
        ]
        for start in starts:  # a second treatment does not excuse a check that the first called for
            last = max([start, *done])
            if minutes := watch.find_gap((last - start) / MINUTE):
                time = last + minutes * MINUTE
                due[what] = min(time, due.get(what, time))
    if not due:
        return None
    first = min(due, key=due.__getitem__)
    is_together = len(due) > 1 and max(due.values()) - due[first] <= 2 * MINUTE
    return Due("both" if is_together else first, due[first])


def _time_onset(snapshot: Snapshot, now: datetime) -> Timer | None:
    if not (time := snapshot.times.get(LAST_WELL)):
        return None
    span = describe_span_since(min(time, now), now)
    return Timer("onset", snapshot.knowledge.wording.say("timers.onset", span=span))


def _time_door(snapshot: Snapshot, now: datetime) -> Timer | None:
    """Time the stay against the first target that is still ahead. It ends with the departure."""
    knowledge, door = snapshot.knowledge, snapshot.times.get(ARRIVAL)
    say, events = knowledge.wording.say, knowledge.questionnaire.events
    if left := snapshot.times.get(DEPARTURE):
        return Timer("door", say("timers.left", time=format_time(left, now)))
    if not door:
        return None
    for target in knowledge.targets.values():
        if target.event not in snapshot.times and target.when.holds(snapshot.case)[0]:
            is_late = (now - door) // MINUTE > target.minutes
            text = say(
                "timers.over_target" if is_late else "timers.target",
                span=_since(snapshot, door, now, MOST_MINUTES_BESIDE_A_TARGET),
                event=events[target.event].label,
                minutes=f"{target.minutes:g}",
            )
            offer = say("timers.stamp", event=events[target.event].label)
            return Timer("door", text, is_late, target.event, offer)
    if snapshot.times.keys() & knowledge.routine.timeline.watch.after:
        return None
    return Timer("door", say("timers.door", span=_since(snapshot, door, now)))


def _time_treatment(snapshot: Snapshot, now: datetime) -> Timer | None:
    """Time the needle, or failing that another treatment."""
    knowledge = snapshot.knowledge
    name = next((n for n in knowledge.routine.timeline.watch.after if n in snapshot.times), None)
    if name is None:
        return None
    say, event = knowledge.wording.say, knowledge.questionnaire.events[name].label
    text = say("timers.treated", event=event, span=_since(snapshot, snapshot.times[name], now))
    for interval in list_intervals(snapshot):
        if knowledge.targets[interval.name].event == name:
            text = say("timers.after_door", treated=text, minutes=interval.minutes)
    return Timer("treatment", capitalize(text))


def _time_check(snapshot: Snapshot, now: datetime) -> Timer | None:
    knowledge = snapshot.knowledge
    say, watch = knowledge.wording.say, knowledge.routine.timeline.watch
    if not (due := find_next_check(snapshot)):
        is_untimed = (
            knowledge.advice.holds("thrombolysed", snapshot.case)[0]
            and NEEDLE not in snapshot.times
        )
        is_watched = is_untimed and watch.when.holds(snapshot.case)[0]
        return (
            Timer("check", say("timers.untimed"), False, NEEDLE, say("timers.give"))
            if is_watched
            else None
        )
    what, time = say(f"timers.{due.what}"), format_time(due.at, now)
    is_late = now >= due.at
    text = say("timers.overdue" if is_late else "timers.due", what=what, time=time)
    return Timer("check", text, is_late, CHECK, say("timers.check"), due.at)


def _since(snapshot: Snapshot, time: datetime, now: datetime, most_minutes: int = 0) -> str:
    minutes = max((now - time) // MINUTE, 0)
    return (
        snapshot.knowledge.wording.say("timers.minutes", minutes=minutes)
        if minutes <= most_minutes
        else describe_hours(minutes / 60)
    )
