"""Keeps each reading of what can be measured or examined again, with its time.

The odds keep a finding's first reading. The advice follows the latest, so a patient who improves or
worsens is not taken for answers that disagree.
"""

from dataclasses import replace
from datetime import datetime

from microstroke.consultation.clock import forget
from microstroke.consultation.state import Notice, Reading, State, record
from microstroke.knowledge.cases import UNKNOWN, Answers
from microstroke.knowledge.questions import Question

WORSENED = "worsened"


def is_second_reading(state: State, question: Question, given: Answers) -> bool:
    """Say whether an answer is to something repeatable that already has a reading."""
    questionnaire, known = state.knowledge.questionnaire, state.assessment.case.answers()
    joint = questionnaire.find_question(question.finding_names[0])
    if joint.name not in state.knowledge.routine.repeatable:
        return False
    if joint.form == "units":
        return joint.has_reading(given) and joint.has_reading(known)
    return any(code and name in known for name, code in given.items())


def record_reading(state: State, question: Question, given: Answers, now: datetime) -> State:
    """Record a first reading, or correct the latest. Other answers are recorded without a time."""
    questionnaire = state.knowledge.questionnaire
    joint = questionnaire.find_question(question.finding_names[0])
    if joint.name not in state.knowledge.routine.repeatable:
        return record(state, given)
    questionnaire.check(given)
    readings = _list_with_first(state, joint, now)
    *earlier, latest = (i for i, reading in enumerate(readings) if reading.question == joint.name)
    answers = questionnaire.lay_over(readings[latest].answers, given)[0]
    if joint.describe(answers):
        readings[latest] = replace(readings[latest], answers=answers)
    else:
        del readings[latest]
        answers = readings[earlier[-1]].answers if earlier else given
    state = replace(state, readings=tuple(readings))
    return record(state, _select_unscored(state, joint, answers) if earlier else answers)


def record_repeat(state: State, question: Question, given: Answers, now: datetime) -> State:
    """Add a new reading. If it differs from the last, what it outdates is asked again."""
    questionnaire = state.knowledge.questionnaire
    joint = questionnaire.find_question(question.finding_names[0])
    questionnaire.check(given)
    readings = _list_with_first(state, joint, now)
    before = [reading for reading in readings if reading.question == joint.name][-1]
    reading = Reading(joint.name, dict.fromkeys(joint.finding_names, UNKNOWN) | given, now)
    state = replace(state, readings=(*readings, reading))
    remarks = [f"Kept as a new reading: {joint.describe(given)}."]
    repeat = state.knowledge.routine.repeatable[joint.name]
    has_changed = reading.differs_from(before.answers)
    if has_changed:
        state = forget(state, *repeat.erases)
    state = record(state, _select_unscored(state, joint, reading.answers))
    if repeat.worse_by:
        change = reading.answers[joint.name] - before.answers[joint.name]
        state = _note_course(state, change / repeat.worse_by)
    for follow_up in repeat.afterwards if has_changed else ():
        if follow_up.when.holds(state.assessment.case_now)[0]:
            state = replace(state, follow_ups=(*state.follow_ups, follow_up.question))
            remarks.append(follow_up.remark)
    return replace(state, notice=Notice("repeat", " ".join(filter(None, remarks))))


def _note_course(state: State, worsening: float) -> State:
    """Record that the patient is clearly worse, or withdraw that if clearly better again."""
    if worsening >= 1:
        return record(state, state.knowledge.questionnaire.read([(WORSENED, "yes")]))
    return forget(state, WORSENED) if worsening <= -1 else state


def _list_with_first(state: State, question: Question, now: datetime) -> list[Reading]:
    """List the readings, with a first one of this question even if it was given without a time."""
    if any(reading.question == question.name for reading in state.readings):
        return list(state.readings)
    # It came with the first findings, from a tick list, or from the items of a scale.
    known = state.assessment.case.answers()
    first = {name: known[name] for name in question.finding_names if name in known}
    return [*state.readings, Reading(question.name, first, state.started_at if first else now)]


def _select_unscored(state: State, question: Question, answers: Answers) -> Answers:
    """Select a question's answers that do not bear on the odds, for which the latest stands."""
    names = question.finding_names - state.knowledge.tables.keys()
    return {name: code for name, code in answers.items() if name in names}
