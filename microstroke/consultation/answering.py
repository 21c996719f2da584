"""Reads a typed answer, with its unit or its time, and asks what it means where that is unclear."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import cast

from microstroke.consultation import before_drug, nihss
from microstroke.consultation.events import may_be_another_scan
from microstroke.consultation.order import find_screen
from microstroke.consultation.recording import (
    Meaning,
    list_meanings,
    record_values,
    set_mark,
    withdraw,
)
from microstroke.consultation.state import Query, State
from microstroke.errors import InputError, quote
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.findings import Measure, UnderRangeError, squash_name
from microstroke.knowledge.past_times import describe_time, format_time, read_past_time
from microstroke.knowledge.questions import MissingUnitError, Question
from microstroke.knowledge.routine import Screen
from microstroke.knowledge.timeline import SCAN
from microstroke.knowledge.wording import Wording, capitalize
from microstroke.patient.snapshot import write_values
from microstroke.patient.timeline import MINUTE, describe_disorder
from microstroke.record.entries import SKIPPED, read_moment, write_moment, write_stamp
from microstroke.record.views import IMAGING

FOUND = "hours_since_found"
BARE_HOURS = re.compile(r"[0-9]{1,3}(?:[.,][0-9]*)?")
WORD_BESIDE_NUMBER = (
    re.compile(r"(?P<number>.*?)[\s,/]*(?P<word>[a-z]+)", re.IGNORECASE),
    re.compile(r"(?P<word>[a-z]+)[\s,/]*(?P<number>.*)", re.IGNORECASE),
)
YES_OR_NO = {"yes": "yes", "no": "no"}


def answer_screen(state: State, screen: Screen, reply: str) -> State:
    """Record the reply to a screen that is not a tick list."""
    questions = [state.knowledge.questionnaire.questions[name] for name in screen.questions]
    if screen.ticks:
        raise InputError(f"{quote(reply)} is not on the list of {screen.label}", screen.name)
    if len(questions) == 1:
        return answer(state, questions[0], reply)
    number, word = _split_reply(questions[1], reply)
    marks, state = set_mark(state, screen).marks, answer(state, questions[0], number)
    return replace(answer(state, questions[1], word), marks=marks)


def set_finding(state: State, name: str, value: str) -> State:
    """Record a finding that is given by name."""
    question = state.knowledge.questionnaire.named(name)
    if question.name in state.knowledge.routine.nihss_items:
        return nihss.set_item(state, question.name, value)
    # The finding's own name says that a bare number is hours; at its question one is ambiguous.
    questionnaire = state.knowledge.questionnaire
    is_in_hours = question.name in questionnaire.times.keys() - questionnaire.events
    if is_in_hours and BARE_HOURS.fullmatch(value.strip()):
        time = read_moment(
            write_values(state.knowledge, question.read(value), state.now)[question.name]
        )
        assert time
        return record_time(state, question, time)
    return answer(state, question, value or SKIPPED, is_by_name=True)


def clarify(state: State, query: Query | None, meaning: str) -> State:
    """Record a doubtful reply in the meaning that was chosen. With none, ask for it again."""
    if query is None or (meaning and meaning not in query.meanings):
        raise InputError(f"{quote(meaning)} is not among the meanings on offer", "meaning")
    if query.kind == "before_drug":
        return before_drug.date_before_drug(state) if meaning == "arrival" else state
    if query.kind == "sheet":
        return nihss.settle(state, meaning) if meaning else state
    question, state = (
        state.knowledge.questionnaire.named(query.question),
        replace(state, query=None),
    )
    if meaning in ("", "no"):
        return state.move(
            revisit="" if _is_tick(state, question) else find_screen(state, question.name).name
        )
    if query.kind == "time":
        return record_time(state, question, datetime.fromisoformat(meaning))
    if query.kind == "order":
        time, is_new = datetime.fromisoformat(query.reply), meaning == "repeat"
        return _keep_time(state, question, time, is_new)
    if query.kind == "unit":
        reply = f"{query.reply} {meaning}"
        if not state.glucose_unit:  # the query said that the first unit would be remembered
            unit = _find_plausible_unit(state, question, question.read(reply))
            state = replace(state, glucose_unit=unit)
        return answer(state, question, reply)
    if query.kind == "value":
        return _place(state, question, query.reply)
    return _record(state, question, question.read(query.reply), cast(Meaning, meaning))


def find_missing_unit(wording: Wording, question: Question, reply: str) -> Query | None:
    """Return a query if a laboratory value came without its unit.

    Raises InputError if the reply cannot be read at all.
    """
    try:
        question.read(reply)
    except MissingUnitError:
        units = {f.unit: f.unit for f in question.findings if isinstance(f, Measure)}
        text = wording.say("queries.unit", answer=f"{question.label} {reply}")
        return Query("unit", question.name, reply, text, units)
    return None


def answer(state: State, question: Question, reply: str, is_by_name: bool = False) -> State:
    """Record a reply, or ask what it means."""
    questionnaire = state.knowledge.questionnaire
    if not reply and question.describe(state.known):  # what is known of it stays
        if rest := [n for n in question.finding_names if n not in state.answers | state.known]:
            state = record_values(state, dict.fromkeys(rest, SKIPPED), "correction")
        return _close(state, question)
    if (
        question.name in questionnaire.times
        and squash_name(reply) not in questionnaire.unknown_words
    ):
        return _answer_time(state, question, reply)
    try:
        query = find_missing_unit(state.knowledge.wording, question, reply)
    except UnderRangeError:
        state = set_mark(state, find_screen(state, question.name))
        return withdraw(state, question.finding_names).move(child_age=reply)
    if query:
        return _apply_usual_unit(state, question, query, is_by_name)

    given = question.read(reply)
    questionnaire.check(given)
    if not is_by_name and _is_too_narrow(state, question, given):  # a script could not reply
        text = state.say("queries.is_it_right", answer=question.describe(given))
        reason = state.say("queries.too_close")
        return replace(state, query=Query("value", question.name, reply, text, YES_OR_NO, reason))
    return _place(state, question, reply, is_by_name)


def _place(state: State, question: Question, reply: str, is_by_name: bool = False) -> State:
    """Record a reply where it belongs in time, or ask where that is."""
    given = question.read(reply)
    meanings = list_meanings(state, question, given, is_by_name)
    if _is_tick(state, question) and state.cursor.meaning in meanings:  # a list is asked only once
        meanings = [state.cursor.meaning]
    if len(meanings) == 1:
        return _record(state, question, given, meanings[0])
    text = state.say(f"queries.{'_'.join(meanings)}", answer=question.describe(given))
    offered: dict[str, str] = {meaning: state.say(f"queries.{meaning}") for meaning in meanings}
    return replace(
        state, query=Query("repeat", question.name, reply, text, offered, "", meanings[0])
    )


def _record(state: State, question: Question, given: Answers, meaning: Meaning) -> State:
    if _is_tick(state, question):
        state = set_mark(state, find_screen(state, state.cursor.open_list))
        state = state.move(ticked=[*state.cursor.ticked, question.name], meaning=meaning)
    else:
        state = _close(set_mark(state, find_screen(state, question.name)), question)
    if meaning == "same" and not any(given.values()):
        standing = question.describe(state.known)
        return state.notify("stays", findings=standing) if standing else state
    state = record_values(state, write_values(state.knowledge, given, state.now), meaning)
    return _reopen_if_denied(state, question)


def _is_too_narrow(state: State, question: Question, given: Answers) -> bool:
    least = state.knowledge.routine.least_gaps.get(question.name)
    if least is None or not all(given.values()):
        return False
    upper, lower = (f.value(given[f.name]) for f in question.findings if isinstance(f, Measure))
    return upper - lower < least


def _is_tick(state: State, question: Question) -> bool:
    screen = state.knowledge.routine.screens.get(state.cursor.open_list)
    return bool(screen and question.name in screen.questions and not state.cursor.revisit)


def _split_reply(choice: Question, reply: str) -> tuple[str, str]:
    """Part a reply such as 72f into its number and its word."""
    for pattern in WORD_BESIDE_NUMBER:
        with suppress(InputError):
            if (match := pattern.fullmatch(reply.strip())) and choice.read(match["word"]):
                return match["number"], match["word"]
    return reply, ""


def _apply_usual_unit(state: State, question: Question, query: Query, is_by_name: bool) -> State:
    """Take a bare number in the remembered unit, unless it is likelier in the other one."""
    if state.glucose_unit not in query.meanings:
        return replace(state, query=replace(query, reason=state.say("queries.unit_is_remembered")))
    reply = f"{query.reply} {state.glucose_unit}"
    with suppress(InputError):
        if _find_plausible_unit(state, question, question.read(reply)):
            return answer(state, question, reply, is_by_name)
    reason = state.say("queries.unusual", number=query.reply, unit=state.glucose_unit)
    return replace(state, query=replace(query, reason=reason))


def _find_plausible_unit(state: State, question: Question, given: Answers) -> str:
    """Return the unit of a laboratory value, unless the number is likelier in another."""
    plausible, case = state.knowledge.routine.plausible, Cases.repeating(given)
    for finding in question.findings:
        if finding.name in plausible and plausible[finding.name].holds(case)[0]:
            assert isinstance(finding, Measure)
            return finding.unit
    return ""


def _answer_time(state: State, question: Question, reply: str) -> State:
    if event := state.knowledge.questionnaire.events.get(question.name):
        candidates = event.read_time(reply, state.now)
    else:
        what = _name_time(state, question)
        candidates = read_past_time(reply, state.now, state.knowledge.advice.windows, what)
    if not candidates.doubt:
        return record_time(state, question, candidates.times[0])
    meanings = {time.isoformat(): describe_time(time, state.now) for time in candidates.times}
    text = state.say("queries.which_time")
    return replace(
        state, query=Query("time", question.name, reply, text, meanings, candidates.doubt)
    )


def _name_time(state: State, question: Question) -> str:
    if question.name == LAST_WELL:
        return state.knowledge.routine.note.time_labels.get(LAST_WELL, question.label)
    return question.label


def record_time(state: State, question: Question, time: datetime) -> State:
    """Record a time, unless it may be another scan's, or is out of order."""
    stamp, told = write_stamp(time), f"{question.label} {format_time(time, state.now)}"
    if question.name == SCAN and may_be_another_scan(state.record, time):
        meanings = {
            "repeat": state.say("queries.new_scan"),
            "correction": state.say("queries.last_scan"),
        }
        text = state.say("queries.which_scan", answer=told)
        return replace(state, query=Query("order", SCAN, stamp, text, meanings, "", "repeat"))
    # A deficit that has returned has a new onset, which may follow anything.
    is_new_onset = question.name == LAST_WELL and LAST_WELL in state.cursor.follow_ups
    if not is_new_onset and (reason := describe_disorder(state.snapshot, question.name, time)):
        text = state.say("queries.is_it_right", answer=told)
        return replace(state, query=Query("order", question.name, stamp, text, YES_OR_NO, reason))
    return _keep_time(state, question, time, False)


def _keep_time(state: State, question: Question, time: datetime, is_new_scan: bool) -> State:
    if question.name in state.knowledge.questionnaire.events:
        return _stamp(state, question, time, is_new_scan)
    meaning: Meaning = "repeat" if question.name in state.cursor.follow_ups else "correction"
    state = _close(set_mark(state, find_screen(state, question.name)), question)
    values = {question.name: write_moment(time)}
    state = record_values(state, values, meaning)
    state = _echo_time(replace(state, clock_jumped=False), question, time)
    found, well = state.times.get(FOUND), state.times.get(LAST_WELL)
    if meaning == "correction" and found and well and well - found >= MINUTE:
        # The windows hang on these two, so the one that was not just confirmed is asked again.
        other = LAST_WELL if question.name == FOUND else FOUND
        return withdraw(state, [other]).move(revisit=other)
    return state


def _stamp(state: State, question: Question, time: datetime, is_new: bool) -> State:
    """Record an event's time, and leave any other screen as it stands, the label's too."""
    state, label = set_mark(state, None), state.label
    if state.cursor.revisit == question.name:
        state = _close(state, question)
    meaning: Meaning = "repeat" if is_new else "correction"
    state = record_values(state, {question.name: write_stamp(time)}, meaning)
    return _echo_time(replace(state, label=label), question, time)


def _echo_time(state: State, question: Question, time: datetime) -> State:
    event = capitalize(_name_time(state, question))
    return state.notify("time", event=event, time=describe_time(time, state.now))


def _reopen_if_denied(state: State, question: Question) -> State:
    """Ask for a finding again when the question that should confirm it is answered no."""
    questionnaire = state.knowledge.questionnaire
    if not question.confirms or questionnaire.write(state.answers).get(question.name) != "no":
        return state
    if FOUND in questionnaire.findings and (time := state.times.get(question.confirms)):
        state = record_values(state, {FOUND: write_moment(time)}, "correction")
    state = withdraw(state, [question.name, question.confirms])
    return replace(state, notice=None).move(
        revisit=questionnaire.find_question(question.confirms).name
    )


def _close(state: State, question: Question) -> State:
    """Leave a question's screen."""
    owed = [name for name in state.cursor.follow_ups if name != question.name]
    is_edit = state.cursor.is_edit and bool(state.cursor.open_list)
    state = replace(state, asks_more=state.asks_more and question.name != IMAGING)
    return state.move(follow_ups=owed, revisit="", is_edit=is_edit)
