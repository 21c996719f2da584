"""Asks whether a sign that raises the alarm after thrombolysis was there before the drug.

The record cannot tell if that sign's only answer was entered later than the needle's time. The
alarm stands until the physician says so.
"""

from dataclasses import replace

from microstroke.consultation.recording import set_mark, withdraw
from microstroke.consultation.state import Query, State
from microstroke.knowledge.conditions import list_reasons
from microstroke.knowledge.timeline import CHECK, NEEDLE
from microstroke.patient.course import WORSENED, find_drug, find_last_look
from microstroke.record.entries import FIRST_CONTACT


def ask_if_unclear(state: State) -> State:
    """Put the query, once for the same signs, unless something else is in hand."""
    cursor = state.cursor
    if state.query or state.proposal or state.is_finished or cursor.open_list or cursor.sheet:
        return state
    if set(names := _list_unclear(state)) <= set(cursor.queried):
        return state
    words = state.knowledge.questionnaire.describe(names, state.answers)
    text = state.say("queries.before_drug", answer=state.knowledge.wording.join(words))
    meanings = {"repeat": state.say("queries.since_drug"), "arrival": state.say("queries.already")}
    query = Query("before_drug", NEEDLE, "", text, meanings, presumed="repeat")
    return replace(state, query=query).move(queried=names)


def date_before_drug(state: State) -> State:
    """Put the signs that were queried into the presentation, as of the needle's time."""
    holders = {name: state.record.present[name] for name in state.cursor.queried}
    later = [name for name, entry in holders.items() if entry.occasion != FIRST_CONTACT]
    values = {name: entry.values[name] for name, entry in holders.items()}
    state = withdraw(set_mark(state, None), later)
    return replace(state, notice=None).add("first", values, at=state.times[NEEDLE].isoformat())


def _list_unclear(state: State) -> list[str]:
    """List the answers that raise the alarm, if each is the first to its question."""
    knowledge, record = state.knowledge, state.record
    if NEEDLE not in state.times or find_drug(record) in (FIRST_CONTACT, None):
        return []
    reasons = list_reasons(knowledge.advice.conditions["new_sign_of_bleed"], state.case)
    if WORSENED in reasons or find_last_look(record) != find_drug(record):
        return []
    given = knowledge.questionnaire.trace_to_given(reasons, state.answers, state.case)
    names = [n for name in given for n in knowledge.questionnaire.find_question(name).finding_names]
    names = [name for name in state.answers if name in names]
    for name in names:
        occasions = [each for each, own in record.occasions.items() if name in own]
        is_later_reading = name in knowledge.routine.measured_findings and any(occasions)
        if len(occasions) > 1 or is_later_reading or CHECK in record.occasions[occasions[0]]:
            return []
    return names
