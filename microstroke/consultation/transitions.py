"""Works out the next state of a consultation from an action."""

import re
from dataclasses import replace
from datetime import datetime
from typing import assert_never

from microstroke.consultation import actions, answering, before_drug, nihss, proposal
from microstroke.consultation.menu import can_stamp
from microstroke.consultation.order import find_screen, is_blank, list_ticks
from microstroke.consultation.recording import (
    choose_meaning_in_turn,
    is_first_examination,
    record_values,
    set_mark,
    withdraw,
)
from microstroke.consultation.shown import note_shown
from microstroke.consultation.state import Notice, ProposedLine, State
from microstroke.errors import InputError, make_printable, quote
from microstroke.knowledge.cases import UNKNOWN, Answers
from microstroke.knowledge.conditions import list_findings
from microstroke.knowledge.routine import Screen
from microstroke.knowledge.timeline import CHECK
from microstroke.patient.clock import LEAST_JUMP
from microstroke.record.entries import FINDING_KINDS, OUTDATED, SKIPPED
from microstroke.record.views import write_entry

LONGEST_LABEL = 30
PLAIN_LABEL = r"(?i)(bed|bay|ed|resus|[a-z])?[ -]?[0-9]{0,3}"
NO_REPLY = "That is not accepted: it is no reply here, and too little of it was understood."
AT_THE_SHEET = (
    actions.EnterScores, actions.ScoreNihss, actions.Clarify, actions.Back, actions.GoOn,
    actions.SetLabel, actions.UsePrior,
)  # fmt: skip


def apply(state: State, action: actions.Action, now: datetime) -> State:
    """Return the state after an action. Raises InputError, naming the field, for a bad reply."""
    state = _act(note_view(advance_clock(state, now)), action)
    return note_view(before_drug.ask_if_unclear(state))


def advance_clock(state: State, now: datetime) -> State:
    """Count the hours up to now. If that is before the last entry, the clock was set back.

    `apply` and `view` both begin with this, so no front end can show a window that has closed.
    """
    state = replace(state, now=now)
    if (
        state.times
        and now < datetime.fromisoformat(state.record.entries[-1].entered_at) - LEAST_JUMP
    ):
        return reopen_times(state)
    return state


def reopen_times(state: State) -> State:
    """Open the times again after a jump of the clock. Going back cannot bring one back.

    The events keep theirs, since their order and the minutes between them still hold.
    """
    names = [name for name in state.times if name not in state.knowledge.questionnaire.events]
    if names or not state.times:
        state = replace(
            state, notice=None, marks=(), clock_jumped=bool(names) or state.clock_jumped
        )
    for name in names:
        state = state.add("late", {name: OUTDATED}, occasion=state.record.present[name].occasion)
    return state


def presume(state: State) -> State:
    """Take a doubtful reply in its safe meaning, if it has one, and so an unfinished NIHSS."""
    while state.query and state.query.presumed:
        state = _act(state, actions.Clarify(state.query.presumed))
    return nihss.leave_sheet(replace(state, query=None)) if state.cursor.sheet else state


def _act(state: State, action: actions.Action) -> State:
    if state.query and state.query.presumed:
        is_at_list = isinstance(action, actions.Tick | actions.CloseList)
        if is_at_list and vars(action)["screen"] == state.cursor.open_list:  # one query serves all
            waiting = [*state.query.waiting, vars(action)]
            return replace(state, query=replace(state.query, waiting=waiting))
        if not isinstance(action, actions.Clarify | actions.Back):
            state = presume(state)
    if state.cursor.sheet and _leaves_sheet(state, action):
        state = presume(state)
    query, notice, shows_menu = state.query, state.notice, state.cursor.shows_menu
    queue = state.queue
    state = before = replace(state, notice=None, query=None, queue=())
    state = state.move(shows_menu=False)
    match action:
        case actions.SetLabel(label):
            state = _set_label(state, label)
        case actions.Answer(name, reply):
            state = _answer(state, find_screen(state, name), reply)
        case actions.SetFinding(name, value):
            state = answering.set_finding(state, name, value)
        case actions.Clarify(meaning):
            state = answering.clarify(state, query, meaning)
            for fields in query.waiting if query and meaning else ():
                kind = actions.Tick if "key" in fields else actions.CloseList
                state = _act(state, kind(**fields))
            if queue:  # the line and its queries are one step
                state = replace(state, marks=before.marks, queue=queue)
                if not state.query:
                    state = proposal.put_next_query(replace(state, queue=queue[1:]))
        case actions.TypeLine(text, may_be_label):
            state = _type_line(replace(state, is_finished=False), text, may_be_label)
        case actions.TryAsLine(text, refusal):
            state = _try_as_line(state, text, InputError(refusal))
        case actions.Strike(questions):
            state = proposal.strike(state, questions)
        case actions.Recast():
            proposed = proposal.get_proposal(state)
            state = replace(
                state, proposal=replace(proposed, is_correction=not proposed.is_correction)
            )
        case actions.Accept():
            state = proposal.accept(state)
        case actions.Back() if state.proposal:
            state = replace(state, proposal=None, not_understood=())
        case actions.Tick(name, key):
            state = _tick(state, find_screen(state, name), key)
        case actions.CloseList(name, rest_are_absent):
            state = _close_list(state, find_screen(state, name), rest_are_absent, notice)
        case actions.ScoreNihss():
            state = nihss.open_sheet(state)
        case actions.EnterScores(scores, place):
            state = nihss.enter_scores(state, scores, place)
        case actions.UseTimeline(name, time):
            state = _use_timeline(replace(state, is_finished=False), name, time)
        case actions.Back():
            state = state if (query and not queue) or shows_menu else _go_back(state)
        case actions.Revisit(name):
            state = _leave_list(replace(state, is_finished=False), unless=name)
            state = state.move(revisit=find_screen(state, name).name, is_edit=True)
        case actions.GoOn(asks_more):
            state = replace(state, asks_more=asks_more or state.asks_more, is_finished=False)
        case actions.UsePrior(name):
            state = replace(state, prior=state.knowledge.prior(name))
        case actions.Finish():
            state = replace(_leave_list(state).move(revisit="", is_edit=False), is_finished=True)
        case actions.SetDetails(details):
            state = replace(state, details=details)
        case _:
            assert_never(action)
    return state


def note_view(state: State) -> State:
    """Enter what the screen shows of this state."""
    return state if state.child_age else note_shown(state, presume(state).assessment)


def _answer(state: State, screen: Screen, reply: str) -> State:
    """Record a reply. Several words that do not answer the screen may be a line."""
    try:
        return answering.answer_screen(state, screen, reply)
    except InputError as error:
        refusal = error
    return _try_as_line(state, reply, refusal)


def _try_as_line(state: State, text: str, refusal: InputError) -> State:
    """Propose a refused reply if it is surely a line. A lone word is more likely a stray."""
    if " " in text and proposal.is_surely_a_line(proposed := proposal.propose(state, text), text):
        return proposed
    raise refusal if proposal.is_quotable(text) else InputError(NO_REPLY, refusal.field)


def _type_line(state: State, text: str, may_be_label: bool) -> State:
    if may_be_label and re.fullmatch(PLAIN_LABEL, text):  # spares loading the vocabulary
        return _set_label(state, text)
    if not text.strip():
        return replace(state, proposal=ProposedLine())
    proposed = proposal.propose(state, text)
    was_read = bool(proposed.proposal and proposed.proposal.statements)
    if (
        may_be_label
        and len(text) <= LONGEST_LABEL
        and not proposal.is_surely_a_line(proposed, text)
    ):
        return replace(
            _set_label(state, text), notice=state.make_notice("label") if was_read else None
        )
    if may_be_label and not was_read:
        too_long = f"the label is longer than {LONGEST_LABEL} characters"
        raise InputError(f"{too_long}, and nothing in it was understood as a line", "label")
    if not was_read:
        raise InputError(proposal.NOTHING_READ, "line")
    return proposed


def _set_label(state: State, label: str) -> State:
    label = " ".join(label.split())
    if len(label) > LONGEST_LABEL:
        raise InputError(f"the label is longer than {LONGEST_LABEL} characters", "label")
    return replace(state, label=make_printable(label))


def _use_timeline(state: State, name: str, time: str) -> State:
    """Stamp an event, begin a check, or go to a question. No stamp is written over unasked."""
    if not name:
        return state.move(shows_menu=True)
    if name in state.knowledge.questionnaire.events and (time or can_stamp(state, name)):
        return answering.set_finding(state, name, time or "now")
    if name == CHECK:
        owed = ["blood_pressure", CHECK, *state.cursor.follow_ups]
        state = _leave_list(set_mark(state, None))
        return state.move(follow_ups=list(dict.fromkeys(owed)), revisit="", is_edit=False)
    return _act(state, actions.Revisit(name))


def _leaves_sheet(state: State, action: actions.Action) -> bool:
    if isinstance(action, actions.SetFinding):
        named = state.knowledge.questionnaire.named(action.name)
        return named.name not in state.knowledge.routine.nihss_items
    return not isinstance(action, AT_THE_SHEET)


def _tick(state: State, screen: Screen, key: str) -> State:
    """Move an item on, from blank to ticked to "cannot tell" and back to blank.

    In a list that was answered before, the first press turns the item round, and may be new.
    """
    if (tick := list_ticks(state, screen).get(key)) is None:
        raise InputError(f"{quote(key)} is not on the list of {screen.label}", screen.name)
    finding, name = tick.finding, tick.finding.name
    state = _leave_list(state, unless=screen.name).move(open_list=screen.name, revisit="")
    cursor, before = state.cursor, None if is_blank(state, name) else state.answers.get(name)
    is_ticked = state.known.get(name) == tick.code
    is_settled = name in (*cursor.ticked, *state.knowledge.routine.lasting)
    may_be_new = not is_settled and (cursor.is_edit or not is_first_examination(state))
    if may_be_new and (finding.is_yes_no or not is_ticked):
        reply = "no" if is_ticked else finding.write(tick.code)
        return answering.answer(state, state.knowledge.questionnaire.questions[name], reply)
    if may_be_new and not is_first_examination(state):  # such as a side: only another replaces it
        return state.notify("stays", findings=tick.label)

    state = set_mark(state, screen)
    if before == tick.code and finding.is_yes_no:
        state = record_values(state, {name: SKIPPED}, "correction")
    elif before == tick.code or (before == UNKNOWN and finding.is_yes_no):
        return withdraw(state, [name]).move(ticked=[n for n in cursor.ticked if n != name])
    else:
        state = record_values(state, {name: finding.write(tick.code)}, "correction")
    return state.move(ticked=[*cursor.ticked, name])


def _close_list(
    state: State, screen: Screen, rest_are_absent: bool, remark: Notice | None
) -> State:
    """Answer the items that are still blank: as absent, or else as unknown."""
    questionnaire, routine = state.knowledge.questionnaire, state.knowledge.routine
    # If the patient cannot tell of a headache, nobody can deny a thunderclap either.
    untold = {n for n in screen.questions if state.answers.get(n) == 0 and not is_blank(state, n)}
    tied = {
        rule.finding.name
        for rule in questionnaire.implications
        if rule.is_strict and untold.intersection(list_findings(rule.when))
    }
    timeless: Answers = {}  # what cannot change, and what is unknown, which must hide no finding
    passing: Answers = {}
    for tick in list_ticks(state, screen).values():
        finding, name = tick.finding, tick.finding.name
        absent = finding.read("no") if finding.is_yes_no else screen.otherwise.get(name, UNKNOWN)
        code = absent if rest_are_absent and name not in tied else UNKNOWN
        if (
            is_blank(state, name)
            and name not in routine.screens
            and code != state.answers.get(name)
        ):
            (timeless if name in routine.lasting or code == UNKNOWN else passing)[name] = code
    meaning = "arrival" if state.cursor.meaning == "arrival" else choose_meaning_in_turn(state)
    state = set_mark(state, screen)
    if passing:
        state = record_values(state, questionnaire.write(passing), meaning)
    if timeless:
        state = record_values(state, questionnaire.write(timeless), "correction")
    # A remark on the ticks belongs beside the question that they raised.
    state = replace(state, notice=remark if state.cursor.follow_ups else None)
    return _leave_list(state).move(revisit="", is_edit=False)


def _leave_list(state: State, unless: str = "") -> State:
    """Forget what was said of the open list's ticks, unless it is the list that is named."""
    if state.cursor.open_list in ("", unless):
        return state
    return state.move(open_list="", ticked=[], meaning="")


def _go_back(state: State) -> State:
    """Leave a screen that was only opened, or else drop the entries of the last action."""
    is_sheet = nihss.find_place(state, state.cursor.revisit)
    if state.cursor.revisit and (state.cursor.is_edit or is_sheet) and not state.cursor.sheet:
        return state.move(revisit="", is_edit=False)
    if not state.marks:
        return state.notify("no_earlier")
    count, cursor = state.marks[-1]
    questionnaire, dropped = state.knowledge.questionnaire, state.added[count:]
    texts = {n: t for e in dropped if e.kind in FINDING_KINDS for n, t in write_entry(e).items()}
    answers = questionnaire.read_stored(texts)
    words = questionnaire.describe(answers, answers)
    form = "notices.taken_back" if 0 < len(words) <= 2 else "notices.went_back"
    is_question = cursor.revisit and not nihss.find_place(state, cursor.revisit)
    return replace(
        state,
        # A warning that was shown stays on record.
        added=(*state.added[:count], *(entry for entry in dropped if entry.kind == "warnings")),
        cursor=replace(cursor, is_edit=cursor.is_edit and not is_question),
        marks=state.marks[:-1],
        is_finished=False,
        notice=Notice("taken_back", state.say(form, findings=", ".join(words))),
    )
