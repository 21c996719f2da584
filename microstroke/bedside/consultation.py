"""One patient's answers so far, and which question comes next. No input or output."""

from microstroke.inference.assessment import Assessment
from microstroke.inference.next_question import open_questions
from microstroke.knowledge.cases import Answers, Cases
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.questions import Question


class Consultation:
    def __init__(self, start: Assessment, ask_all: bool) -> None:
        self.assessment = start
        self.ask_all = ask_all
        self.past_stop = False  # the user chose to go on when told that they could stop
        self._questionnaire = start.knowledge.questionnaire
        self._history: list[tuple[Question, Answers]] = []

    def next_question(self) -> Question | None:
        """None when it is time to suggest stopping, or nothing is left to ask."""
        if "imaging" not in self.assessment.answers:
            return self._questionnaire.questions["imaging"]
        remaining = self.remaining()
        if self.ask_all:
            return remaining[0] if remaining else None
        if self.assessment.can_stop and not self.past_stop:
            return None
        return self.assessment.best_question or (remaining[0] if remaining else None)

    def remaining(self) -> list[Question]:
        return open_questions(self.assessment.knowledge, self.assessment.answers)

    def answer(self, question: Question, text: str) -> list[str]:
        """Record an answer. Earlier ones that it contradicts are dropped, and returned in words."""
        given, before = question.read(text), self.assessment.answers
        self._questionnaire.check(given)
        answers = {name: code for name, code in before.items() if name not in given} | given
        dropped = []
        for conflict in self._questionnaire.conflicts(Cases.repeating(answers)):
            for name in (set(conflict.findings) - given.keys()) & answers.keys():
                dropped.append(self._questionnaire.findings[name].describe(answers.pop(name)))
        self._history.append((question, before))
        if question.name == "imaging":
            self.past_stop = False
        self._assess(self.assessment.prior, answers)
        return dropped

    def back(self) -> Question | None:
        """Undo the last answer, and return its question."""
        if not self._history:
            return None
        question, answers = self._history.pop()
        self._assess(self.assessment.prior, answers)
        return question

    def resume(self, earlier: Assessment) -> None:
        """Take up an unfinished consultation, so that `back` works through its answers too."""
        so_far: Answers = {}
        for name in earlier.answers:
            if name not in so_far:
                question = self._questionnaire.question_for(name)
                self._history.append((question, so_far))
                so_far = so_far | {
                    n: earlier.answers[n] for n in question.finding_names if n in earlier.answers
                }
        self.assessment = earlier

    def use_prior(self, prior: Prior) -> None:
        self._assess(prior, self.assessment.answers)

    def _assess(self, prior: Prior, answers: Answers) -> None:
        self.assessment = Assessment(self.assessment.knowledge, prior, answers)
