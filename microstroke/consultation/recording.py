"""Decides what an answer means in time, and writes it into the record accordingly."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from microstroke.consultation.events import add_scan, record_event
from microstroke.consultation.state import Notice, State, UndoPoint
from microstroke.inference.imaging import find_stage
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.conditions import list_reasons
from microstroke.knowledge.findings import Choice, Finding, Measure
from microstroke.knowledge.questions import Question
from microstroke.knowledge.routine import Repeat, Screen
from microstroke.knowledge.timeline import CHECK, NEEDLE
from microstroke.patient.course import (
    RECOVERY,
    WORSENED,
    find_last_look,
    has_turned_since,
    list_scans,
    list_turns,
    read_answers,
)
from microstroke.patient.snapshot import write_values
from microstroke.record.entries import (
    FIRST_CONTACT,
    OUTDATED,
    SKIPPED,
    Kind,
    Values,
    read_moment,
)
from microstroke.record.views import DRUG, IMAGING, Record, write_texts

# A new observation; the latest answer, put right or given for the first time; the same for the
# presentation; and nothing new.
Meaning = Literal["repeat", "correction", "arrival", "same"]
MOST_UNDONE = 200
# An answer that is changed this soon may be a slip as well as a change in the patient.
JUST_GIVEN = timedelta(minutes=10)


def set_mark(state: State, screen: Screen | None) -> State:
    """Mark how things stand, so that `Back` returns here and shows this screen."""
    cursor = state.cursor
    if screen and screen.ticks:
        cursor = replace(cursor, open_list=screen.name, revisit="")
    elif screen:
        cursor = replace(cursor, revisit=screen.name)
    return replace(
        state, marks=(*state.marks[1 - MOST_UNDONE :], UndoPoint(len(state.added), cursor))
    )


def list_meanings(
    state: State, question: Question, given: Answers, is_by_name: bool = False
) -> list[Meaning]:
    """List what an answer may mean. There are several only where the context does not tell."""
    routine, known = state.knowledge.routine, state.known
    joint = state.knowledge.questionnaire.find_question(question.finding_names[0])
    if joint.name == IMAGING:
        return _list_scan_meanings(state, joint.findings[0].write(given[IMAGING]), is_by_name)
    if joint.name in routine.timeline.belongs_to:
        return ["same", "correction"] if _denies_kept_drug(state, given) else ["correction"]
    if joint.name in (CHECK, *state.cursor.follow_ups):  # it is asked because time has passed
        keeps_last = joint.name == CHECK or routine.measured_findings >= given.keys()
        return ["same"] if keeps_last and not any(given.values()) else ["repeat"]
    if joint.name in routine.lasting:
        return ["correction"]
    if joint.name == WORSENED and WORSENED not in known and any(given.values()):
        return ["repeat"]  # it tells of a change, so it never held on arrival

    has_changed, is_skip = _has_changed(state), not any(given.values())
    is_second = joint.has_reading(known) if joint.form == "units" else given.keys() & known.keys()
    if not (is_second or _contradicts(state, given)):
        is_unasked = is_by_name or state.cursor.is_edit or state.proposal
        if is_unasked and not has_changed and _is_old(state, _list_overturned(state, given)):
            return ["repeat", "arrival"]  # as a first GCS of 12 in a patient who was alert
        # A skip observes nothing, and half of a reading completes that one.
        if not has_changed or is_skip or known.keys() & joint.finding_names:
            return ["correction"]
        if is_by_name:
            return ["repeat"]
        return ["repeat", "arrival"] if state.cursor.is_edit else [choose_meaning_in_turn(state)]

    is_reading = joint.name in routine.repeatable and isinstance(joint.findings[0], Measure)
    if is_skip:
        return ["same"] if has_changed else ["correction"]
    if not is_reading and all(known.get(name) == code for name, code in given.items() if code):
        if _may_have_recurred(state, question.name):
            return ["repeat"] if is_by_name and question.name == WORSENED else ["repeat", "same"]
        return ["same"] if joint.name in state.answers else [choose_meaning_in_turn(state)]
    if is_by_name:
        is_new = is_reading or has_changed or _is_old(state, joint.finding_names)
        return ["repeat"] if is_new else ["correction"]
    if _find_occasion(state, joint.finding_names) == FIRST_CONTACT:
        return ["repeat", "correction"]
    return ["repeat", "correction", "arrival"]


def choose_meaning_in_turn(state: State) -> Meaning:
    """Say what the answer to a question means when that comes up in the usual order."""
    return "correction" if is_first_examination(state) else "repeat"


def is_first_examination(state: State) -> bool:
    """Say whether the first work-up is still going on. A repeated measurement does not end it."""
    measured, turns = state.knowledge.routine.measured_findings, list_turns(state.record)
    return not state.is_reopened and all(names <= measured for names in turns.values())


def record_values(
    state: State, values: Values, meaning: Meaning, spared: Collection[str] = ()
) -> State:
    """Write values into the record. Raises InputError if they contradict each other.

    The `spared` answers stand even if new values usually go with other ones.
    """
    state.knowledge.questionnaire.check(_read_values(state, values))
    if meaning == "same":
        return state
    state = replace(state, label=state.label or "")
    if IMAGING not in values and values.keys() & state.knowledge.routine.timeline.belongs_to:
        return record_event(state, values, meaning == "repeat")
    return (
        _observe(state, values, spared) if meaning == "repeat" else _correct(state, values, meaning)
    )


def correct_presentation(
    knowledge: Knowledge, record: Record, given: Answers, now: datetime
) -> Values:
    """Return the values that amend a kept case. Raises InputError if they contradict the rest."""
    questionnaire = knowledge.questionnaire
    before = questionnaire.read_stored(record.findings)
    given = questionnaire.updated({}, given)
    questionnaire.check(questionnaire.updated(before, given))
    values: Values = dict.fromkeys(_find_unfitting(knowledge, before, given)[0])
    learned = write_texts(record.occasions[FIRST_CONTACT])  # with what was learned only later
    for name, text in questionnaire.write(given).items():
        if {record.findings.get(name, SKIPPED), learned.get(name, SKIPPED)} != {text}:
            values[name] = text
    if record.select("prediction"):  # hours count back from when the findings held
        at = datetime.fromisoformat(record.find_time(values))
        values |= write_values(knowledge, {n: given[n] for n in values if n in given}, at)
    stamped = {name: given[name] for name in given.keys() & questionnaire.events}
    values |= write_values(knowledge, stamped, now)
    if given.get(NEEDLE) and record.findings.get(DRUG) != "yes":
        values[DRUG] = "yes"
    return values


def withdraw(state: State, names: list[str]) -> State:
    """Take back the latest answers to some findings, as a correction."""
    for name in names:
        if name in state.record.present:
            state = _correct(state, {name: None}, "correction")
    return state


def _list_scan_meanings(state: State, text: str, is_by_name: bool) -> list[Meaning]:
    record, scans = state.record, list_scans(state.record)
    is_result = find_stage(text) != "no_scan"
    if not scans:
        return ["repeat"] if is_result else ["correction"]
    is_awaited = state.assessment.stage == "no_scan" or record.scans[-1] not in scans
    if is_awaited and is_result:
        return ["repeat"]
    if text == record.present[IMAGING].values[IMAGING] == list(scans.values())[-1]:
        is_old = state.assessment.scan_is_outdated or has_turned_since(record, list(scans)[-1])
        return ["same", "repeat"] if is_old and is_result else ["same"]
    if text == SKIPPED:
        return ["same"] if _has_changed(state) else ["correction"]
    if is_by_name and not _denies_bleed(state, text):
        return ["repeat"] if is_result or _has_changed(state) else ["correction"]
    return ["repeat", "correction"]


def _has_changed(state: State) -> bool:
    return state.is_reopened or bool(list_turns(state.record))


def _is_old(state: State, names: list[str]) -> bool:
    """Say whether some findings were last answered a while ago, or before a scan's result."""
    record, questionnaire = state.record, state.knowledge.questionnaire
    given = {*names, *questionnaire.trace_to_given(names, state.answers, state.case)}
    if not (answers := [record.present[name] for name in given if name in record.present]):
        return False
    last = max(answers, key=lambda entry: entry.id)
    scans = (record.occasions[scan][IMAGING] for scan in list_scans(record))
    has_aged = state.now - datetime.fromisoformat(last.entered_at) >= JUST_GIVEN
    return has_aged or any(scan.id > last.id for scan in scans)


def _list_overturned(state: State, given: Answers) -> list[str]:
    """List the known findings that differ from what some answers say or imply by themselves."""
    questionnaire = state.knowledge.questionnaire
    return [
        name
        for name, code in questionnaire.build_case(given).answers().items()
        if name in state.known and _differs(questionnaire.findings[name], code, state.known[name])
    ]


def _denies_bleed(state: State, result: str) -> bool:
    return state.assessment.stage == "bleed_shown" and find_stage(result) != "bleed_shown"


def _denies_kept_drug(state: State, given: Answers) -> bool:
    """Say whether an answer would take back thrombolysis that an earlier sitting recorded."""
    entry, texts = state.record.present.get(DRUG), state.knowledge.questionnaire.write(given)
    is_kept = entry is not None and entry not in state.added and entry.values[DRUG] == "yes"
    return is_kept and texts.get(DRUG, "yes") != "yes"


def _may_have_recurred(state: State, name: str) -> bool:
    """Say whether a finding that is present could have come again since it was recorded.

    That is a sign after a recovery, or a worsening or a sign of a bleed after the latest look.
    """
    record, entry = state.record, state.record.present.get(name)
    if not entry or entry.values[name] != "yes":
        return False
    is_older = record.rank(entry.occasion) < record.rank(find_last_look(record))
    is_watched = name in (WORSENED, *state.knowledge.routine.still_count)
    is_later = _has_changed(state) or state.cursor.is_edit
    return (is_watched and is_older) or (is_later and _ends_recovery(state, name))


def _ends_recovery(state: State, name: str) -> bool:
    """Say whether a finding is a sign, in a patient whose deficit had cleared."""
    if state.cursor.open_list and not state.cursor.is_edit:  # in its turn it asks what happened
        return False
    repeat = state.knowledge.routine.repeats.get(name)
    has_cleared = state.knowledge.questionnaire.write(state.known).get(RECOVERY) == "yes"
    return has_cleared and repeat is not None and repeat.ends_recovery


def _contradicts(state: State, given: Answers) -> bool:
    """Say whether an answer cannot hold together with the present ones."""
    questionnaire = state.knowledge.questionnaire
    answers = questionnaire.updated(state.answers, given)
    conflicts = questionnaire.conflicts(Cases.repeating(answers))
    return any(given.keys() & c.findings for c in conflicts)


def _find_occasion(state: State, names: list[str]) -> str:
    """Return the latest occasion that has any of some findings, or else first contact."""
    occasions = state.record.occasions
    return next((name for name in reversed(occasions) if occasions[name].keys() & names), "")


def _read_values(state: State, values: Values) -> Answers:
    """Read values as answers. A time only needs to be known here, so any code will do."""
    texts = {name: "0m" if read_moment(value) else value for name, value in values.items()}
    return state.knowledge.questionnaire.read_stored({n: t or SKIPPED for n, t in texts.items()})


def _correct(state: State, values: Values, meaning: Meaning) -> State:
    """Put an occasion's answers right, or add to them. What they no longer fit with goes."""
    record, questionnaire = state.record, state.knowledge.questionnaire
    names = [n for name in values for n in questionnaire.find_question(name).finding_names]
    occasion = FIRST_CONTACT if meaning == "arrival" else _find_occasion(state, names)
    if IMAGING in values and _denies_bleed(state, values[IMAGING]):
        occasion = record.present[IMAGING].occasion  # the bleed may be on an earlier scan
    holders = record.find_standing(record.list_until(occasion))
    before = read_answers(questionnaire, holders, state.now)
    gone, removed = _find_unfitting(state.knowledge, before, _read_values(state, values))
    values = dict.fromkeys(gone, None if occasion == FIRST_CONTACT else OUTDATED) | values

    known = [holders[n] for n in names if n in holders and holders[n].values[n] != SKIPPED]
    at = known[0].at if known else state.now.isoformat(timespec="seconds")
    kind: Kind = "first"
    if occasion != FIRST_CONTACT:
        first = next(each.first_entry for each in record.course if each.id == occasion)
        kind, at = first.kind, first.at
    elif meaning == "arrival" and not known:
        at = state.started_at.isoformat(timespec="seconds")
    elif meaning != "arrival" and state.is_reopened and record.findings.keys().isdisjoint(names):
        kind = "late"  # in the presentation, hindsight would flatter an audit
    state = state.add(kind, values, occasion=occasion, at=at)
    return state.notify("removed", findings="; ".join(removed)) if removed else state


def _find_unfitting(
    knowledge: Knowledge, before: Answers, given: Answers
) -> tuple[list[str], list[str]]:
    """Find the answers that a correction takes with it, and word those that deserve a notice.

    They are those that it contradicts, the facts that hung on it, and a scale's items that said
    otherwise.
    """
    questionnaire = knowledge.questionnaire
    after, removed = questionnaire.lay_over(before, given)
    old = questionnaire.build_case(before)
    if given.keys() & old.columns:
        new = questionnaire.build_case(after)
        stale = [
            name
            for rule in questionnaire.implications
            if (code := given.get(rule.finding.name)) and _differs(rule.finding, code, rule.code)
            for name in list_reasons(rule.when, old)
            if name in questionnaire.items
        ]
        for name in knowledge.routine.lasting:
            when = questionnaire.questions[name].asked_when
            if when and when.holds(old)[0] and not when.holds(new)[0]:
                stale.append(name)
        for name in stale:
            if name not in given and (code := after.pop(name, None)):
                removed.append(questionnaire.findings[name].describe(code))
    gone = [name for name in before if name not in after]
    totals = {questionnaire.items.get(name) for name in gone} - given.keys()
    return [*gone, *(name for name in after if name in totals)], removed


def _observe(state: State, values: Values, spared: Collection[str]) -> State:
    """Add a new observation or scan. What it outdates is no longer taken to hold."""
    questionnaire, is_scan = state.knowledge.questionnaire, IMAGING in values
    if is_scan and not list_scans(state.record):
        return add_scan(state, values)

    signs = questionnaire.write(questionnaire.build_case(_read_values(state, values)).answers())
    if CHECK in values:  # what it found must outlast the next check
        values = signs
    if any(text == "yes" and _ends_recovery(state, name) for name, text in signs.items()):
        values, spared = {RECOVERY: "no"} | values, set(spared) - {RECOVERY}
    joint = [n for name in values for n in questionnaire.find_question(name).finding_names]
    values = dict.fromkeys(joint, SKIPPED) | values
    given = _read_values(state, values)
    implied = questionnaire.build_case(given).answers()
    changed = [name for name in _list_overturned(state, given) if name not in spared]
    repeats = _list_repeats(state, values, changed)
    told = _find_outdated(state, given, changed, repeats) | values

    observed = add_scan(state, told) if is_scan else state.add("new", told)
    ended = [alert for alert in state.assessment.alerts if alert not in observed.assessment.alerts]
    if history := {alert.remembered_as: "yes" for alert in ended if alert.remembered_as}:
        observed = state.add("new", told | history)
    raised = [
        follow_up
        for repeat in (*repeats, *_list_first_grades(state, implied))
        for follow_up in repeat.afterwards
        if follow_up.question not in implied and follow_up.when.holds(observed.case)[0]
    ]
    owed = [*(f.question for f in raised), *(name for alert in ended for name in alert.afterwards)]
    observed = observed.move(follow_ups=list(dict.fromkeys([*state.cursor.follow_ups, *owed])))

    named = [name for name in implied if name in given or name in questionnaire.sums]
    words = questionnaire.describe((n for n in named if n not in questionnaire.items), implied)
    remarks = [state.say("notices.new", findings=", ".join(words))] if 0 < len(words) <= 2 else []
    if is_scan and observed.assessment.imaging != values[IMAGING]:
        remarks.append(state.say("notices.earlier_bleed"))
    remarks += filter(None, (follow_up.remark for follow_up in raised))
    return replace(observed, notice=Notice("repeat", " ".join(remarks)) if remarks else None)


def _list_repeats(state: State, values: Values, changed: list[str]) -> list[Repeat]:
    """List the rules for what has changed or is newly found. A check or a result always counts."""
    questionnaire, repeats = state.knowledge.questionnaire, state.knowledge.routine.repeats
    found = [name for name, value in values.items() if value == "yes" and name not in state.known]
    is_result = find_stage(values.get(IMAGING, "")) != "no_scan"
    looks = values.keys() & ({CHECK, IMAGING} if is_result else {CHECK})
    news = [name for name in (*changed, *found) if name != IMAGING]
    questions = dict.fromkeys(questionnaire.find_question(name).name for name in (*news, *looks))
    return [repeats[name] for name in questions if name in repeats]


def _list_first_grades(state: State, given: Answers) -> list[Repeat]:
    """List the rules for the grades that have no earlier one. An item stands for its scale."""
    totals, repeats = state.knowledge.questionnaire.items, state.knowledge.routine.repeats
    names = [totals.get(name, name) for name in given if name not in state.known]
    graded = (repeats[name] for name in dict.fromkeys(names) if name in repeats)
    return [repeat for repeat in graded if repeat.worse_by and not repeat.ends_recovery]


def _find_outdated(
    state: State, given: Answers, changed: list[str], repeats: list[Repeat]
) -> Values:
    """Return what becomes of the earlier answers that a new observation outdates."""
    questionnaire, answers = state.knowledge.questionnaire, state.answers
    stale = {n: SKIPPED for repeat in repeats for n in repeat.outdates if answers.get(n)}
    erased = [name for repeat in repeats for name in repeat.erases]
    erased += [n for each in repeats if each.undoes for n in list_reasons(each.undoes, state.case)]
    stale |= {name: OUTDATED for name in erased if name in answers}
    # As a GCS tells of consciousness, and a scale of the signs.
    retold = [name for name in changed if name in answers and name not in questionnaire.items]
    rest = {n: code for n, code in answers.items() if n not in stale and n not in retold}
    after, _ = questionnaire.lay_over(rest, given)
    filled = questionnaire.build_case(after).answers()
    told_anew = {name: filled[name] for name in retold if name in filled}
    after, _ = questionnaire.lay_over(after, given | told_anew)
    gone = {name: OUTDATED for name in answers if name not in after}
    return gone | stale | questionnaire.write(told_anew)


def _differs(finding: Finding, code: int, other: int) -> bool:
    return not code & other if isinstance(finding, Choice) else code != other
