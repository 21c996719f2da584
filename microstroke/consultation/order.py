"""Chooses the next screen: the physician's own order, then what is still needed, then the type."""

from collections.abc import Iterable
from typing import NamedTuple

from microstroke.consultation.recording import is_first_examination
from microstroke.consultation.state import State
from microstroke.inference import safety
from microstroke.inference.next_question import list_open_questions, select_open
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.conditions import select_remarks
from microstroke.knowledge.questions import Question
from microstroke.knowledge.routine import Screen, TickItem


class Turn(NamedTuple):
    """The next screen, or None when it is time to offer to stop."""

    screen: Screen | None
    screens_left: int
    is_optional: bool = False  # no warning or step hangs on it


def choose_screen(state: State) -> Turn:
    """Choose what is asked next."""
    planned = _list_planned(state)
    if name := _find_out_of_turn(state):
        left = {name, *(screen.name for screen in planned)}
        return Turn(find_screen(state, name), len(left))
    if state.asks_all:
        names = [name for screen in planned for name in screen.questions]
        questions = [*_select_open(state, names), *_list_needed(state), *_list_unasked(state)]
    elif planned:
        return Turn(planned[0], len(planned))
    else:
        questions = _list_needed(state)
    if questions:
        left = {question.name for question in questions}
        return Turn(find_screen(state, questions[0].name), len(left))
    if not state.asks_all and (optional := _choose_type_question(state)):
        return Turn(find_screen(state, optional[0].name), 1, is_optional=True)
    return Turn(None, 0)


def find_screen(state: State, name: str) -> Screen:
    """Return the screen of this name, or one that asks for the finding that a user means by it."""
    screens, questionnaire = state.knowledge.routine.screens, state.knowledge.questionnaire
    if screen := screens.get(name) or {s.label: s for s in screens.values() if s.ticks}.get(name):
        return screen
    question = questionnaire.find_question(questionnaire.named(name).finding_names[0])
    return Screen(question.name, (question.name,))


def list_ticks(state: State, screen: Screen) -> dict[str, TickItem]:
    """List by key the items of a tick list that can be tested in this patient."""
    questions, case = state.knowledge.questionnaire.questions, state.case
    return {key: t for key, t in screen.ticks.items() if questions[t.finding.name].applies_to(case)}


def is_blank(state: State, name: str) -> bool:
    """Say whether an item of a list is open. In an edit, one that was passed over is so again."""
    is_open_again = state.cursor.is_edit and name not in state.cursor.ticked
    return name not in state.known and (is_open_again or name not in state.answers)


def has_more_questions(state: State) -> bool:
    """Say whether any question that bears on the type is still unasked."""
    return bool(_list_unasked(state))


def _find_out_of_turn(state: State) -> str:
    """Name the screen that comes before the usual order, if there is one."""
    cursor = state.cursor
    if cursor.revisit:
        return cursor.revisit
    if cursor.open_list or cursor.follow_ups:
        return cursor.open_list or cursor.follow_ups[0]
    if state.clock_jumped and LAST_WELL not in state.answers:
        return LAST_WELL
    if "imaging" not in state.answers:
        return "imaging"
    # A time that the advice doubts is queried at once, whichever of its answers came last.
    confirmations = (q.name for q in state.knowledge.questionnaire.questions.values() if q.confirms)
    return next((question.name for question in _select_open(state, confirmations)), "")


def _list_planned(state: State) -> list[Screen]:
    """List the screens of the usual order that apply and are not yet answered."""
    planned = []
    for screen in state.knowledge.routine.screens.values():
        names: Iterable[str] = screen.questions
        if screen.ticks and not state.asks_all:
            names = (tick.finding.name for tick in screen.ticks.values() if tick.finding.is_yes_no)
        if _select_open(state, names) and (screen.when is None or screen.when.holds(state.case)[0]):
            planned.append(screen)
    return planned


def _list_needed(state: State) -> list[Question]:
    """List the open questions that a warning or a step of the advice hangs on."""
    assessment = state.assessment
    for_steps = [name for step in assessment.advice for name in step.unknown]
    for_advice = _select_open(state, for_steps)
    return [*assessment.safety_questions, *for_advice]


def _choose_type_question(state: State) -> list[Question]:
    """Pick the question that tells most, while a few more could still change the type."""
    assessment, routine = state.assessment, state.knowledge.routine
    if state.asks_more:
        return [assessment.best_question] if assessment.best_question else _list_unasked(state)[:1]
    usual = {*routine.screens, *routine.nihss_items, *routine.timeline.belongs_to}
    usual.update(name for screen in routine.screens.values() for name in screen.questions)
    given = {name for entry in state.added[1:] for name in entry.values if name in state.answers}
    asked = {state.knowledge.questionnaire.find_question(name).name for name in given} - usual
    is_moot = assessment.hemorrhage >= safety.CLEAR_BLEED_CHANCE or select_remarks(
        routine.note.impressions, assessment.case_now
    )
    if not is_first_examination(state):  # no answer could move the odds
        return []
    if state.cursor.told:  # whoever typed a line is in a hurry, and may still ask for more
        return []
    if len(asked) >= routine.most_type_questions or is_moot or assessment.can_stop:
        return []
    return [assessment.best_question] if assessment.best_question else []


def _list_unasked(state: State) -> list[Question]:
    return list_open_questions(state.knowledge, state.answers)


def _select_open(state: State, names: Iterable[str]) -> list[Question]:
    questions = (state.knowledge.questionnaire.questions[name] for name in names)
    return select_open(questions, state.case, state.answers)
