"""Writes a scan, a treatment or another event into the record, each on an occasion of its own.

An event's time and the findings that belong to it share that occasion, whichever came first.
"""

from datetime import datetime

from microstroke.consultation.state import State
from microstroke.errors import InputError
from microstroke.inference.imaging import find_stage
from microstroke.knowledge.timeline import NEEDLE, SCAN
from microstroke.patient.course import (
    OCCLUSION,
    find_drug,
    has_turned_since,
    list_scans,
    list_turns,
)
from microstroke.record.entries import (
    FIRST_CONTACT,
    OUTDATED,
    SKIPPED,
    Values,
    name_occasion_before,
    read_moment,
)
from microstroke.record.views import DRUG, IMAGING, REASON, Record, read_values

THROMBOLYTIC = "thrombolytic"


def record_event(state: State, values: Values, is_new: bool) -> State:
    """Write findings of one event. Unless it `is_new`, they complete or correct the latest such."""
    belongs_to, record = state.knowledge.routine.timeline.belongs_to, state.record
    event = next(belongs_to[name] for name in values if name in belongs_to)
    if event == NEEDLE:
        return _record_thrombolysis(state, values)
    parts = [name for name in belongs_to if belongs_to[name] == event]
    scans = record.scans if event == SCAN else []
    if event == SCAN:  # its time belongs to a scan, and the rest to that or to a later angiogram
        parts = [] if SCAN in values else [OCCLUSION]
    occasions = [n for n, own in record.occasions.items() if n in scans or own.keys() & parts]
    if OCCLUSION in values and occasions and has_turned_since(record, occasions[-1]):
        # A result that comes after a change may not be the earlier scan's, so it has its own time.
        earlier = read_values(record.present).get(OCCLUSION, SKIPPED)
        is_new = earlier == SKIPPED or "none" in (earlier, values[OCCLUSION])
    state = _write(state, None if is_new or not occasions else occasions[-1], values)
    return _withdraw_waiting(state) if SCAN in values else state


def add_scan(state: State, values: Values) -> State:
    """Add what imaging has shown. A result belongs to the scan that was stamped and awaits one."""
    scans, is_result = state.record.scans, find_stage(values[IMAGING]) != "no_scan"
    if (
        is_result
        and read_values(state.record.present).get(OCCLUSION) == "none"
        and list_scans(state.record)
    ):
        values = values | {OCCLUSION: OUTDATED}  # a clear angiogram does not speak for a new scan
    if is_result and scans and scans[-1] not in list_scans(state.record):
        return _withdraw_waiting(_write(state, scans[-1], values))
    return state.add("event", values)


def may_be_another_scan(record: Record, time: datetime) -> bool:
    """Say whether a scan's time could be a new scan's, as well as that of the latest one."""
    if not record.scans or (latest := record.scans[-1]) not in list_scans(record):
        return False
    if stamp := read_moment(read_values(record.occasions[latest]).get(SCAN)):
        return time > stamp
    turns = list_turns(record)
    return any(
        each.id in turns and each.at <= time for each in record.course[record.rank(latest) :]
    )


def _record_thrombolysis(state: State, values: Values) -> State:
    """Write that it was given, when and which, or else that it was not, and why."""
    record, drug = state.record, find_drug(state.record)
    told = {name for name, value in values.items() if value != SKIPPED}
    if values.get(DRUG) == "yes" or told & {NEEDLE, THROMBOLYTIC}:
        state = _withdraw(state, [DRUG] if drug is None else [])
        state = state.move(follow_ups=[name for name in state.cursor.follow_ups if name != DRUG])
        time = read_moment(values.get(NEEDLE)) or state.times.get(NEEDLE)
        if time and _has_reason_before(record, time):  # a refusal, say, stays in the course
            values = values | {REASON: OUTDATED}
        else:
            state = _withdraw(state, [REASON])
        if drug is None and NEEDLE not in told:
            return _add_untimed_drug(state, record, values | {DRUG: "yes"})
        return _write(state, drug, values | ({DRUG: "yes"} if drug is None else {}))
    if REASON in told and drug is not None:
        raise InputError("thrombolysis is recorded as given; take that back first", REASON)
    if DRUG in values or told:
        state = _withdraw(state, [DRUG, NEEDLE, THROMBOLYTIC, REASON, *values])
        return _write(state, None, values)
    return _write(state, drug, values)


def _has_reason_before(record: Record, time: datetime) -> bool:
    """Say whether thrombolysis was decided against, and only ever before some time."""
    entries = (own[REASON] for own in record.occasions.values() if REASON in own)
    times = [datetime.fromisoformat(e.at) for e in entries if e.values[REASON] != OUTDATED]
    return bool(times) and max(times) < time


def _add_untimed_drug(state: State, before: Record, values: Values) -> State:
    """Add thrombolysis whose time is not known, as early as is needed to miss no bleed from it.

    That is before a bleed on a scan, and before any change since the scan or since it was denied.
    """
    scans, denied = list_scans(before), before.present.get(DRUG)
    since = max(next(iter(scans), ""), denied.id if denied and denied.values[DRUG] == "no" else "")
    measured = state.knowledge.routine.measured_findings
    after = [
        name for name, names in list_turns(before).items() if name > since and names - measured
    ]
    after += [name for name, result in scans.items() if find_stage(result) == "bleed_shown"]
    following = next((occasion for occasion in before.course if occasion.id in after), None)
    if following is None:
        return state.add("event", values)
    occasion = name_occasion_before(following.id, following.stamp)
    return state.add(
        "event", values, occasion=occasion, at=following.at.isoformat(), is_earlier=True
    )


def _withdraw_waiting(state: State) -> State:
    """Take back a "not yet done" that a backdated scan would leave standing after its result."""
    record = state.record
    said, results = record.present.get(IMAGING), list(list_scans(record))
    if said and results and said.occasion not in results:
        return _write(state, said.occasion, {IMAGING: None})
    return state


def _withdraw(state: State, names: list[str]) -> State:
    for occasion, holders in state.record.occasions.items():
        if own := [name for name in dict.fromkeys(names) if name in holders]:
            state = _write(state, occasion, dict.fromkeys(own))
    return state


def _write(state: State, occasion: str | None, values: Values) -> State:
    """Write values on an occasion, or on a new one."""
    if occasion is None:
        return state.add("event", values)
    first = next(entry for entry in state.record.entries if entry.occasion == occasion)
    kind = "first" if occasion == FIRST_CONTACT else first.kind
    return state.add(kind, values, occasion=occasion, at=first.at)
