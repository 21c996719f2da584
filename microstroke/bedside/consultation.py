"""One patient's answers so far, and which question comes next. No input or output."""

from collections.abc import Callable
from datetime import datetime, timedelta

from microstroke.inference.assessment import Assessment
from microstroke.inference.next_question import next_step_questions, open_questions, still_open
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.cases import UNKNOWN, Answers, Cases
from microstroke.knowledge.findings import Measure
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.questions import Question
from microstroke.knowledge.rules import Rule

# Less than this is rounding, or a computer trimming its clock.
SET_BACK_HOURS = 0.05


def _now() -> datetime:
    return datetime.now().astimezone()


class Consultation:
    def __init__(
        self, start: Assessment, ask_all: bool, now: Callable[[], datetime] = _now
    ) -> None:
        self.assessment = start
        self.ask_all = ask_all
        self.past_stop = False  # the user chose to go on when told that they could stop
        self.in_next_steps = False
        self.clock_was_set_back = False  # and the time last known well is not yet given again
        self.child: tuple[str, str] | None = None  # a child's age as typed, and the advice for it
        self.now = now
        self._questionnaire = start.knowledge.questionnaire
        self._history: tuple[tuple[Question, Answers, datetime | None], ...] = ()
        self.follow_ups: tuple[str, ...] = ()
        self.last_well = self._time_from(start.answers)

    def next_question(self) -> Question | None:
        """None when it is time to suggest stopping, or nothing is left to ask."""
        assessment = self.assessment
        if "imaging" not in assessment.answers:
            return self._questionnaire.questions["imaging"]
        if self.follow_ups:
            return self._questionnaire.questions[self.follow_ups[0]]
        # A time that the advice doubts is queried at once, whichever of its answers came last.
        confirmations = (q for q in self._questionnaire.questions.values() if q.confirms)
        if doubts := still_open(confirmations, assessment.case, assessment.answers):
            return doubts[0]
        if self.in_next_steps:
            steps = next_step_questions(assessment.knowledge, assessment.answers)
            return next(iter(steps or assessment.safety_questions), None)
        remaining = self.remaining()
        if self.ask_all:
            return remaining[0] if remaining else None
        if assessment.can_stop and not self.past_stop:
            return None
        return assessment.best_question or (remaining[0] if remaining else None)

    def checkpoint(self) -> Callable[[], None]:
        """A function that undoes everything from now on. All of the state is immutable."""
        state = dict(vars(self))
        return lambda: vars(self).update(state)

    def remaining(self) -> list[Question]:
        return open_questions(self.assessment.knowledge, self.assessment.answers)

    def answer(self, question: Question, text: str) -> list[str]:
        """Record an answer. Earlier ones that it contradicts are dropped, and returned in words."""
        given = question.read(text)
        last_well = self._time_from(given) if LAST_WELL in given else self.last_well
        dropped = self._record(question, given, last_well)
        if question.confirms and question.findings[0].write(given[question.name]) == "no":
            self._forget(question.name)
            self._ask_again(question.confirms)
        return dropped

    def answer_last_well(self, time: datetime) -> None:
        question = self._questionnaire.questions[LAST_WELL]
        self._record(question, {LAST_WELL: self._hours_code(time)}, time)

    def mark_as_child(self, question: Question, age: str, advice: str) -> None:
        """Record an age under the adult range, which ends the questions and withholds the odds."""
        self._history += ((question, self.assessment.answers, self.last_well),)
        self._forget(*question.finding_names)
        self.child = age, advice

    def _record(self, question: Question, given: Answers, last_well: datetime | None) -> list[str]:
        before = self.assessment.answers
        self.clock_was_set_back &= LAST_WELL not in given
        self._questionnaire.check(given)
        answers = self._questionnaire.updated(before, given)
        dropped = []
        for conflict in self._questionnaire.conflicts(Cases.repeating(answers)):
            for name in (set(conflict.findings) - given.keys()) & answers.keys():
                dropped.append(self._questionnaire.findings[name].describe(answers.pop(name)))
        self._history += ((question, before, self.last_well),)
        self.last_well = last_well
        if question.name == "imaging":
            self.past_stop = False
        alerts = self.assessment.alerts
        self._assess(self.assessment.prior, answers)
        self._follow_up(question, [rule for rule in alerts if rule not in self.assessment.alerts])
        return dropped

    def skip_rest_of(self, question: Question) -> None:
        """Such as the diastolic pressure, when only the systolic was given."""
        answers = self.assessment.answers
        rest = [name for name in question.finding_names if name not in answers]
        self._assess(self.assessment.prior, answers | dict.fromkeys(rest, UNKNOWN))
        self._follow_up(question, [])

    def back(self) -> Question | None:
        """Undo the last answer, and return its question."""
        if not self._history:
            return None
        (question, answers, self.last_well), self._history = self._history[-1], self._history[:-1]
        self._assess(self.assessment.prior, answers)
        self.follow_ups, self.child = (), None
        return question

    def resume(
        self, earlier: Assessment, last_well: datetime | None, follow_ups: list[str]
    ) -> None:
        """Take up an unfinished consultation, so that `back` works through its answers too."""
        so_far: Answers = {}
        for name in earlier.answers:
            if name not in so_far:
                question = self._questionnaire.find_question(name)
                self._history += ((question, so_far, last_well if LAST_WELL in so_far else None),)
                names = earlier.answers.keys() & question.finding_names
                so_far = so_far | {n: earlier.answers[n] for n in sorted(names)}
        self.assessment, self.last_well = earlier, last_well
        self.follow_ups = tuple(n for n in follow_ups if n in self._questionnaire.questions)
        self.tick()

    def tick(self) -> None:
        """Bring the hours since last known well up to date. If they ran backwards, ask again."""
        if self.last_well is None:
            return
        answers = self.assessment.answers
        earlier, code = answers.get(LAST_WELL, UNKNOWN), self._hours_code(self.last_well)
        hours = (self.now() - self.last_well) / timedelta(hours=1)
        if hours < self._hours.value(earlier) - SET_BACK_HOURS:
            self.clock_was_set_back = True
            self._ask_again(LAST_WELL)
        elif code > earlier:
            self._assess(self.assessment.prior, answers | {LAST_WELL: code})

    def use_prior(self, prior: Prior) -> None:
        self._assess(prior, self.assessment.answers)

    def _forget(self, *findings: str) -> None:
        answers = {n: code for n, code in self.assessment.answers.items() if n not in findings}
        self._assess(self.assessment.prior, answers)
        if LAST_WELL in findings:
            self.last_well = None

    def _ask_again(self, finding: str) -> None:
        self._forget(finding)
        self.follow_ups = (self._questionnaire.find_question(finding).name, *self.follow_ups)

    def _follow_up(self, answered: Question, ended_alerts: list[Rule]) -> None:
        self.follow_ups = tuple(name for name in self.follow_ups if name != answered.name)
        for rule in ended_alerts:
            self.follow_ups += rule.afterwards
            if rule.remembered_as:
                remembered = self._questionnaire.read([(rule.remembered_as, "yes")])
                self._assess(self.assessment.prior, self.assessment.answers | remembered)

    def _assess(self, prior: Prior, answers: Answers) -> None:
        self.assessment = Assessment(self.assessment.knowledge, prior, answers)

    @property
    def _hours(self) -> Measure:
        finding = self._questionnaire.findings[LAST_WELL]
        assert isinstance(finding, Measure)
        return finding

    def _time_from(self, answers: Answers) -> datetime | None:
        code = answers.get(LAST_WELL)
        return self.now() - timedelta(hours=self._hours.value(code)) if code else None

    def _hours_code(self, last_well: datetime) -> int:
        hours = (self.now() - last_well) / timedelta(hours=1)
        return self._hours.code(min(max(hours, 0), self._hours.high))
