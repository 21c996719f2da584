"""Works out the next state of a consultation from an action."""

import re
from dataclasses import replace
from datetime import datetime
from typing import assert_never

from microstroke.consultation import actions
from microstroke.consultation.asking import describe_answer, find_missing_unit
from microstroke.consultation.clock import HOUR, advance_clock, encode_hours
from microstroke.consultation.last_well import describe_time, read_last_well
from microstroke.consultation.state import Doubt, Notice, State
from microstroke.errors import InputError, quote
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.cases import UNKNOWN, Answers, Cases
from microstroke.knowledge.findings import UnderRangeError, read_hours, squash_name
from microstroke.knowledge.questions import Question

BARE_HOURS = re.compile(r"[0-9]{1,3}(?:[.,][0-9]*)?")
MOST_UNDONE = 200


def apply(state: State, action: actions.Action, now: datetime) -> State:
    """Return the state after an action. Raises InputError, naming the field, for a bad reply."""
    state = advance_clock(state, now)
    doubt, questionnaire = state.doubt, state.knowledge.questionnaire
    state = replace(state, notice=None, doubt=None)
    match action:
        case actions.Answer(name, reply):
            state = _answer(state, questionnaire.named(name), reply, now)
        case actions.SetFinding(name, value):
            state = _set_finding(state, questionnaire.named(name), value, now)
        case actions.Clarify(meaning):
            state = _clarify(state, doubt, meaning, now)
        case actions.Back():
            state = state if doubt else _go_back(state)
        case actions.Revisit(name):
            question = questionnaire.find_question(questionnaire.named(name).finding_names[0])
            state = replace(state, revisit=question.name, is_finished=False)
        case actions.GoOn(topic):
            state = replace(state, topic=topic, revisit="", is_finished=False)
        case actions.UsePrior(name):
            state = replace(state, prior=state.knowledge.prior(name))
        case actions.Finish():
            state = replace(state, revisit="", is_finished=True)
        case actions.SetDetails(details):
            state = replace(state, details=details)
        case _:
            assert_never(action)
    return advance_clock(state, now)  # going back brings back the hours as they were


def _answer(state: State, question: Question, reply: str, now: datetime) -> State:
    if not reply and question.describe(state.answers):
        rest = [name for name in question.finding_names if name not in state.answers]
        answers = state.answers | dict.fromkeys(rest, UNKNOWN)
        return _close_question(replace(state, answers=answers), question)
    is_unknown = squash_name(reply) in state.knowledge.questionnaire.unknown_words
    if question.name == LAST_WELL and not is_unknown:
        return _answer_last_well(state, reply, now)
    try:
        if doubt := find_missing_unit(question, reply):
            return replace(state, doubt=doubt)
    except UnderRangeError:
        state = _forget(_remember(state, question), *question.finding_names)
        return replace(state, child_age=reply)
    state = _record(state, question, question.read(reply))
    return _reopen_if_denied(state, question)


def _set_finding(state: State, question: Question, value: str, now: datetime) -> State:
    # The finding's own name says that a bare number is hours; at its question one is ambiguous.
    if question.name == LAST_WELL and BARE_HOURS.fullmatch(value.strip()):
        given = question.read(value)
        return _record(state, question, given, now - HOUR * (read_hours(f"{value}h") or 0))
    return _answer(state, question, value or "unknown", now)


def _answer_last_well(state: State, reply: str, now: datetime) -> State:
    readings = read_last_well(reply, now, state.knowledge.advice.windows)
    if readings.doubt:
        meanings = {time.isoformat(): describe_time(time, now) for time in readings.times}
        return replace(state, doubt=Doubt(LAST_WELL, reply, meanings, readings.doubt))
    return _record_last_well(state, readings.times[0], now)


def _record_last_well(state: State, time: datetime, now: datetime) -> State:
    question = state.knowledge.questionnaire.questions[LAST_WELL]
    state = _record(state, question, {LAST_WELL: encode_hours(state.knowledge, now - time)}, time)
    notice = Notice("last_well", f"Last known well {describe_time(time, now)}.")
    return replace(state, notice=notice)


def _clarify(state: State, doubt: Doubt | None, meaning: str, now: datetime) -> State:
    if doubt is None or (meaning and meaning not in doubt.meanings):
        raise InputError(f"{quote(meaning)} is not among the meanings on offer", "meaning")
    if doubt.question == LAST_WELL:
        if not meaning:
            return replace(state, revisit=LAST_WELL)
        return _record_last_well(state, datetime.fromisoformat(meaning), now)
    question = state.knowledge.questionnaire.named(doubt.question)
    return _answer(state, question, f"{doubt.reply} {meaning}", now) if meaning else state


def _record(
    state: State, question: Question, given: Answers, last_well: datetime | None = None
) -> State:
    """Store an answer. Earlier ones that it contradicts are dropped, and named in the notice."""
    questionnaire, alerts_before = state.knowledge.questionnaire, state.assessment.alerts
    questionnaire.check(given)
    answers = questionnaire.updated(state.answers, given)
    dropped = []
    for conflict in questionnaire.conflicts(Cases.repeating(answers)):
        for name in (set(conflict.findings) - given.keys()) & answers.keys():
            dropped.append(questionnaire.findings[name].describe(answers.pop(name)))

    state = _close_question(replace(_remember(state, question), answers=answers), question)
    if dropped:
        message = f"Removed, as it no longer fits: {'; '.join(dropped)}."
        state = replace(state, notice=Notice("removed", message))
    if LAST_WELL in given:
        state = replace(state, last_well=last_well, clock_was_set_back=False)
    if question.name == "imaging" and state.topic == "more":
        state = replace(state, topic="type")
    for ended in [rule for rule in alerts_before if rule not in state.assessment.alerts]:
        history = [(ended.remembered_as, "yes")] if ended.remembered_as else []
        state = replace(
            state,
            answers=state.answers | questionnaire.read(history),
            follow_ups=state.follow_ups + ended.afterwards,
        )
    return state


def _reopen_if_denied(state: State, question: Question) -> State:
    """Ask for a finding again when the question that should confirm it is answered no."""
    if not question.confirms or state.assessment.findings.get(question.name) != "no":
        return state
    again = state.knowledge.questionnaire.find_question(question.confirms).name
    state = _forget(state, question.name, question.confirms)
    return replace(state, follow_ups=(again, *state.follow_ups))


def _go_back(state: State) -> State:
    questions = state.knowledge.questionnaire.questions
    if state.revisit and not state.answers.keys().isdisjoint(
        questions[state.revisit].finding_names
    ):
        return replace(state, revisit="")
    if not state.earlier:
        return replace(state, notice=Notice("no_earlier", "There is no earlier answer."))
    previous = state.earlier[-1]
    taken_back = describe_answer(questions[previous.revisit], state.answers)
    # The prior, the topic and the details were chosen apart from any answer, so they stay.
    return replace(
        previous,
        prior=state.prior,
        topic=state.topic,
        details=state.details,
        earlier=state.earlier[:-1],
        notice=None if state.child_age else Notice("taken_back", f"Took back: {taken_back}."),
    )


def _remember(state: State, question: Question) -> State:
    """Add the present state to those that `Back` returns to."""
    asked = state.knowledge.questionnaire.find_question(question.finding_names[0])
    before = replace(state, revisit=asked.name, is_finished=False, earlier=())
    return replace(state, earlier=(*state.earlier[1 - MOST_UNDONE :], before))


def _close_question(state: State, question: Question) -> State:
    owed = tuple(name for name in state.follow_ups if name != question.name)
    return replace(state, follow_ups=owed, revisit="")


def _forget(state: State, *findings: str) -> State:
    answers = {name: code for name, code in state.answers.items() if name not in findings}
    last_well = None if LAST_WELL in findings else state.last_well
    return replace(state, answers=answers, last_well=last_well)
