"""Proposes what a typed line says, and enters it as one step once the physician accepts it."""

from dataclasses import replace
from datetime import datetime

from microstroke.consultation import answering
from microstroke.consultation.recording import (
    Meaning,
    list_meanings,
    record_values,
    set_mark,
)
from microstroke.consultation.state import ProposedLine, State
from microstroke.errors import InputError
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.cases import Answers
from microstroke.lines.replies import LineReply
from microstroke.record.views import DRUG, IMAGING

NOTHING_READ = "That line is not accepted, as nothing in it was understood."
MOST_WORDS_QUOTED = 3
WHO = ("age", "sex")
LONGEST_CODE = 3  # a bed may be called AF or HA
FEWEST_WORDS_IN_A_LINE = 3  # if it only says who the patient is; a bed may be called 12F


def propose(state: State, line: str) -> State:
    """Read a line into a proposal, which is empty if nothing was understood."""
    from microstroke.lines.reading import read_line

    reading = read_line(line, state.knowledge, state.now)
    told = {each.question for each in reading.statements}
    questions = state.knowledge.questionnaire.questions
    # "On apixaban" stands for "on an anticoagulant" too, so that one strike takes both.
    shown = [
        each
        for each in reading.statements
        if not ((named := questions[each.question].may_name) and named.name in told)
    ]
    # "Headache for 10 minutes" must not make a stroke of three hours fresh.
    is_later = not state.answers.keys().isdisjoint([LAST_WELL, DRUG])
    shown = [replace(each, is_struck=each.is_onset and is_later) for each in shown]
    shown.sort(key=lambda each: (each.is_denial, each.question not in WHO))
    proposal = ProposedLine(tuple(shown), reading.says_now)
    return replace(state, proposal=proposal, not_understood=tuple(reading.not_understood))


def is_surely_a_line(proposed: State, text: str) -> bool:
    """Tell a line from a bed's label, such as 12F or HA 3, by what was read from it."""
    assert proposed.proposal
    told = [each.question for each in proposed.proposal.statements]
    findings = [name for name in told if name not in WHO]
    has_stray_number = any(map(str.isdigit, "".join(proposed.not_understood)))
    if len(findings) > 1 or ("age" in told and len(text.split()) >= FEWEST_WORDS_IN_A_LINE):
        return True
    return bool(findings) and not has_stray_number and len(text.strip()) > LONGEST_CODE


def is_quotable(typed: str) -> bool:
    """Say whether an error may repeat a reply. A longer one may be a line, and hold a name."""
    return len(typed.split()) <= MOST_WORDS_QUOTED


def strike(state: State, questions: tuple[str, ...]) -> State:
    """Strike some statements of the proposal, or restore those that were struck."""
    proposal = get_proposal(state)
    statements = tuple(
        replace(each, is_struck=each.is_struck != (each.question in questions))
        for each in proposal.statements
    )
    return replace(state, proposal=replace(proposal, statements=statements))


def get_proposal(state: State) -> ProposedLine:
    """Return the proposal. Raises InputError if there is none."""
    if not (state.proposal and state.proposal.statements):
        raise InputError("No line is waiting to be accepted.", "line")
    return state.proposal


def list_changes(state: State) -> list[str]:
    """List the proposal's questions that would be new observations, rather than gaps filled.

    One changed sign, or the word "now", makes the whole line new. A repeated measurement does not.
    """
    knowledge, proposal = state.knowledge, get_proposal(state)
    questions, observed = knowledge.questionnaire.questions, _read_observed(state)
    changes = [
        name
        for name, given in observed.items()
        if list_meanings(state, questions[name], given)[0] == "repeat"
    ]
    measured = knowledge.routine.measured_findings
    was_examined = any(_is_observation(state, name) for name in state.known.keys() - measured)
    has_turned = any(observed[name].keys() - measured for name in changes)
    return list(observed) if has_turned or (proposal.says_now and was_examined) else changes


def accept(state: State) -> State:
    """Enter the statements that stand. Those that need a query wait in the queue."""
    proposal, questionnaire = get_proposal(state), state.knowledge.questionnaire
    standing = [each for each in proposal.statements if not each.is_struck]
    observed, changes = _read_observed(state), list_changes(state)
    lasting = {
        each.question: questionnaire.questions[each.question].read(each.reply)
        for each in standing
        if each.question in state.knowledge.routine.lasting and _is_plain(each)
    }
    before = replace(state, proposal=None, not_understood=())
    if not standing:
        return before

    new: Meaning = "correction" if proposal.is_correction else "repeat"
    groups: list[tuple[dict[str, Answers], Meaning]] = [
        (lasting, "correction"),
        ({n: a for n, a in observed.items() if n not in changes}, "correction"),
        ({n: a for n, a in observed.items() if n in changes}, new),
    ]
    owed = [name for name in state.cursor.follow_ups if name not in observed | lasting]
    state = marked = set_mark(before, None).move(follow_ups=owed, revisit="", is_edit=False)
    for group, meaning in groups:
        if given := {name: code for answers in group.values() for name, code in answers.items()}:
            state = record_values(state, questionnaire.write(given), meaning)
    remark, queue = state.notice, []
    for statement in (each for each in standing if each.question not in observed | lasting):
        if (entered := _enter(state, statement)).query:
            queue.append(statement)
        else:
            state = entered

    told = [name for name in state.known if state.known[name] != before.known.get(name)]
    notice = None if queue else remark or state.make_notice("line", count=len(standing))
    state = replace(state, marks=marked.marks, notice=notice)
    state = state.move(told=list(dict.fromkeys([*state.cursor.told, *told])))
    return put_next_query(replace(state, queue=tuple(queue)))


def put_next_query(state: State) -> State:
    """Enter the queue's statements until one is queried. It stays first until it is settled."""
    before = state
    while state.queue and not (state := _enter(state, state.queue[0])).query:
        state = replace(state, queue=state.queue[1:])
    state = replace(state, marks=before.marks)
    return state.move(revisit=before.cursor.revisit)


def _enter(state: State, statement: LineReply) -> State:
    question = state.knowledge.questionnaire.questions[statement.question]
    if statement.moment:
        return answering.record_time(state, question, datetime.fromisoformat(statement.moment))
    return answering.answer(state, question, statement.reply, is_by_name=True)


def _read_observed(state: State) -> dict[str, Answers]:
    """Read the standing statements about what can change, apart from scans and treatments."""
    questions = state.knowledge.questionnaire.questions
    return {
        each.question: questions[each.question].read(each.reply)
        for each in get_proposal(state).statements
        if not each.is_struck and _is_plain(each) and _is_observation(state, each.question)
    }


def _is_plain(statement: LineReply) -> bool:
    return not (statement.needs_query or statement.moment)


def _is_observation(state: State, name: str) -> bool:
    routine = state.knowledge.routine
    return name not in (IMAGING, *routine.lasting, *routine.timeline.belongs_to)
