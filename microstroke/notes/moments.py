"""States what was found, done and shown by a scan at each moment of a patient's course."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from microstroke.inference.imaging import find_stage
from microstroke.knowledge.timeline import CHECK, NEEDLE, SCAN
from microstroke.patient.course import (
    RECOVERY,
    RESCANNED,
    WORSENED,
    assess_record,
    read_answers,
    read_times,
    walk_course,
)
from microstroke.patient.snapshot import Snapshot
from microstroke.patient.statements import Statements, state_findings
from microstroke.record.entries import FIRST_CONTACT
from microstroke.record.views import DRUG, IMAGING, Holders, Occasion, Record

SIDE = "side"
ONE_EXAMINATION = timedelta(minutes=10)  # a number from further off is told with its own time


class Moment(NamedTuple):
    """What the course has at one time."""

    at: datetime
    statements: Statements
    news: frozenset[str]  # the questions whose answers differ from those before, or came again
    is_event: bool = False
    is_timed: bool = True  # otherwise `at` only gives its place
    is_earlier: bool = False  # all that is known is that it came by `at`
    scale: Holders | None = None  # the entries among which are the items of a scale, if any


def list_moments(snapshot: Snapshot) -> list[Moment]:
    """List the course in order of time."""
    first = state_held(snapshot, snapshot.record.occasions[FIRST_CONTACT])
    moments = [*_list_first_events(snapshot, first), *_list_later(snapshot)]
    moments.sort(key=lambda moment: moment.at)
    joined: list[Moment] = []
    for moment in moments:
        if joined and _is_same_visit(joined[-1], moment):
            earlier = joined.pop()
            case = next(iter(moment.statements.values())).case  # a phrase needs a shared one
            statements = {n: s._replace(case=case) for n, s in earlier.statements.items()}
            statements, news = statements | moment.statements, earlier.news | moment.news
            scale = (earlier.scale or {}) | (moment.scale or {})
            moment = earlier._replace(statements=statements, news=news, scale=scale)
        joined.append(moment)
    return joined


def find_worsening(snapshot: Snapshot, end: datetime) -> Occasion | None:
    """Find the first worsening in the examination that ended at some time, or after it."""
    recent = (each for each in snapshot.record.course if end - each.at <= ONE_EXAMINATION)
    return next((each for each in recent if _is_worsening(snapshot, each)), None)


def state_held(snapshot: Snapshot, holders: Holders) -> Statements:
    """State what some entries say by themselves."""
    questionnaire = snapshot.knowledge.questionnaire
    answers = read_answers(questionnaire, holders, snapshot.now)
    return state_findings(questionnaire, answers, read_times(holders))


def list_present(statements: Statements) -> set[str]:
    return {name for name, each in statements.items() if each.value and not each.is_denied}


def _is_worsening(snapshot: Snapshot, occasion: Occasion) -> bool:
    """Say whether an occasion says so, or has a grade and left the patient counted as worse."""
    knowledge, record = snapshot.knowledge, snapshot.record
    if occasion.values.get(WORSENED) == "yes":
        return True
    grades = {name for name, repeat in knowledge.routine.repeats.items() if repeat.worse_by}
    if grades.isdisjoint(state_held(snapshot, record.occasions[occasion.id])):
        return False
    until = record.list_until(occasion.id)
    then = Record(tuple(entry for entry in record.entries if entry.occasion in until))
    present = assess_record(knowledge, snapshot.prior, then, snapshot.now).present
    return knowledge.questionnaire.write(present).get(WORSENED) == "yes"


def _list_first_events(snapshot: Snapshot, first: Statements) -> Iterator[Moment]:
    """List the events that came with the first findings. Some of them have no time."""
    questionnaire = snapshot.knowledge.questionnaire
    belongs_to = snapshot.knowledge.routine.timeline.belongs_to
    texts = questionnaire.write({n: c for each in first.values() for n, c in each.value.items()})
    stage = find_stage(texts.get(IMAGING, ""))
    was_done = {SCAN: stage != "no_scan", NEEDLE: texts.get(DRUG) == "yes"}
    is_drug_first = stage == "bleed_shown" or texts.get(RESCANNED) == "yes"
    earlier, later = (NEEDLE, SCAN) if is_drug_first else (SCAN, NEEDLE)
    start = datetime.fromisoformat(snapshot.record.entries[0].at) if first else snapshot.now
    places = {earlier: min(start, snapshot.times.get(later, start))}
    for event in dict.fromkeys([earlier, *questionnaire.events]):
        own = {name: each for name, each in first.items() if belongs_to.get(name, name) == event}
        stamp = own[event].time if event in own else None
        if stamp or was_done.get(event):
            yield Moment(stamp or places.get(event, start), own, frozenset(own), True, bool(stamp))


def _list_later(snapshot: Snapshot) -> Iterator[Moment]:
    questionnaire, routine = snapshot.knowledge.questionnaire, snapshot.knowledge.routine
    untold = {*routine.lasting, *routine.note.lists["left_out"]} - questionnaire.times.keys()
    for occasion, before, after in walk_course(questionnaire, snapshot.record, snapshot.now):
        holders = snapshot.record.occasions[occasion.id]
        was = state_findings(questionnaire, before, {})
        found = state_findings(questionnaire, after, read_times(holders))
        news = {n for n, each in found.items() if n not in was or was[n].value != each.value}
        names = {questionnaire.find_question(name).name for name in holders if after.get(name)}
        if totals := {questionnaire.items[name] for name in names if name in questionnaire.items}:
            names |= totals | news  # a scale is told with the signs that it has changed
        own = list_present(state_held(snapshot, holders))
        news |= own & {*routine.still_count, *([WORSENED, CHECK] if WORSENED in own else [])}
        if RECOVERY in news and RECOVERY in list_present(was):  # the signs of a second attack
            again = own.intersection(routine.note.lists["episode"])
            names, news = names | again, news | again
        if occasion.is_event:  # with what a scan implies
            names |= news.intersection(routine.note.lists["scan"])
        if SIDE not in news and names.isdisjoint(own.intersection(routine.note.lists["sided"])):
            names.discard(SIDE)
        if occasion.is_event and not occasion.stamp:  # where the patient goes is not yet an event
            names -= set(routine.note.lists["destination"])
        statements = {
            name: each._replace(is_gone=each.is_denied and name in news and name in was)
            for name, each in found.items()
            if name in names - untold
        }
        if statements:
            is_earlier = occasion.is_earlier or not occasion.is_timed
            yield Moment(
                occasion.at,
                statements,
                frozenset(news),
                occasion.is_event,
                True,
                is_earlier,
                holders,
            )


def _is_same_visit(earlier: Moment, later: Moment) -> bool:
    """Say whether two moments can be told as one: within a minute, and of different things."""
    is_apart = any(moment.is_event or moment.is_earlier for moment in (earlier, later))
    is_close = abs((later.at - earlier.at).total_seconds()) < 60
    return is_close and not is_apart and earlier.statements.keys().isdisjoint(later.statements)
