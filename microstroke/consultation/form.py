"""Asks for what a score or a risk equation lacks, with the same actions as a consultation."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from microstroke.consultation import actions
from microstroke.consultation.answering import find_missing_unit
from microstroke.consultation.asking import describe_query, describe_question
from microstroke.consultation.state import Query
from microstroke.consultation.view import View
from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.questions import Question


@frozen
class FormState:
    answers: Answers
    previous: "FormState | None" = None
    query: Query | None = None
    is_finished: bool = False


@dataclass
class Form:
    """Questions that have no odds beside them, and are not saved."""

    questionnaire: Questionnaire
    choose_question: Callable[[Answers], Question | None]
    state: FormState

    def view(self) -> View:
        """Describe the next question. There is none once nothing is missing."""
        state, ask = self.state, None
        if state.query:
            ask = describe_query(state.query)
        elif not state.is_finished and (question := self.choose_question(state.answers)):
            ask = describe_question(question, {})
        return View(ask)

    def apply(self, action: actions.Action) -> None:
        """Carry out an action. Raises InputError for a bad reply."""
        query, state = self.state.query, replace(self.state, query=None)
        match action:
            case actions.Answer(name, reply) | actions.SetFinding(name, reply):
                state = self._answer(state, name, reply)
            case actions.Clarify(unit) if query and unit:
                state = self._answer(state, query.question, f"{query.reply} {unit}")
            case actions.TypeLine():
                raise InputError("This form takes one answer at a time.")
            case actions.Back():
                state = state.previous or state
            case actions.Finish():
                state = replace(state, is_finished=True)
        self.state = state

    def _answer(self, state: FormState, name: str, reply: str) -> FormState:
        question = self.questionnaire.named(name)
        if query := find_missing_unit(self.questionnaire.wording, question, reply):
            return replace(state, query=query)
        answers, _ = self.questionnaire.lay_over(state.answers, question.read(reply))
        return FormState(answers, state)
