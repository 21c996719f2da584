"""Chooses the next question, and describes it as plain data that any front end can draw."""

from dataclasses import dataclass, field, replace
from typing import Literal

from microstroke.consultation import last_well
from microstroke.consultation.state import Doubt, Notice, State
from microstroke.errors import quote
from microstroke.inference import safety
from microstroke.inference.assessment import WORTH_ASKING_BITS
from microstroke.inference.next_question import next_step_questions, open_questions, still_open
from microstroke.knowledge.advice import LAST_WELL
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.findings import Choice, Measure
from microstroke.knowledge.questions import MissingUnitError, Question

SETTLED = "The remaining questions are unlikely to change the answer."
CLOCK_SET_BACK = (
    "This computer's clock was set back, so the time last known well is unknown again. "
    "Check the clock, or give the time as hours ago."
)
MOST_OPTIONS_FOR_A_NUMBER = 10


@dataclass(frozen=True)
class Ask:
    """What the physician is asked now. Its kind says which action replies to it."""

    # question: Answer. doubt: Clarify. child: Finish or Back. stop: GoOn or Finish.
    kind: Literal["question", "doubt", "child", "stop"]
    text: str
    name: str = ""  # of the question
    options: dict[str, str] = field(default_factory=dict)  # reply -> label
    example: str = ""  # of what to type, when there are no options
    words: tuple[str, ...] = ()  # accepted besides the options
    current: str = ""  # the answer so far
    help: str = ""


def build_ask(state: State) -> tuple[Ask, Notice | None]:
    """Describe what is asked next, with any remark that belongs beside it."""
    if state.child_age:
        return Ask("child", f"Is the patient a child (age {quote(state.child_age)})?"), None
    if doubt := state.doubt:
        question = state.knowledge.questionnaire.named(doubt.question)
        remark = Notice("doubt", doubt.reason) if doubt.reason else None
        return describe_doubt(doubt, question), remark
    if (next_one := choose_question(state)) is None:
        return _offer_to_stop(state)
    ask = describe_question(next_one, state.answers)
    if ask.name != LAST_WELL:
        return ask, _find_reason_to_finish(state, next_one) or _find_waiting_steps(state)
    remark = Notice("clock", CLOCK_SET_BACK) if state.clock_was_set_back else None
    return replace(ask, example=last_well.EXAMPLES, words=last_well.WORDS), remark


def choose_question(state: State) -> Question | None:
    """Return the next question, or None when it is time to offer to stop."""
    assessment, questions = state.assessment, state.knowledge.questionnaire.questions
    if state.revisit:
        return questions[state.revisit]
    if "imaging" not in state.answers:
        return questions["imaging"]
    if state.follow_ups:
        return questions[state.follow_ups[0]]
    # A time that the advice doubts is queried at once, whichever of its answers came last.
    confirmations = (question for question in questions.values() if question.confirms)
    if doubts := still_open(confirmations, assessment.case, state.answers):
        return doubts[0]
    if state.topic == "advice":
        for_advice = next_step_questions(state.knowledge, state.answers)
        return next(iter(for_advice or assessment.safety_questions), None)
    first_left = next(iter(open_questions(state.knowledge, state.answers)), None)
    if state.asks_all:
        return first_left
    if assessment.can_stop and state.topic == "type":
        return None
    return assessment.best_question or first_left


def describe_question(question: Question, answers: Answers) -> Ask:
    """Describe a question with its options, or with an example if it takes a number."""
    current, finding = question.describe(answers), question.findings[0]
    if current and question.form == "single":
        current = finding.write(answers[finding.name]).replace("_", " ")
    ask = Ask("question", question.text, question.name, current=current, help=question.help)
    if isinstance(finding, Choice):
        return replace(ask, options=finding.options, words=tuple(finding.spellings))
    assert isinstance(finding, Measure)
    if finding.whole and finding.high < MOST_OPTIONS_FOR_A_NUMBER:
        return replace(ask, options={f"{value:g}": "" for value in finding.values()})
    return replace(ask, example=question.example or finding.accepted, words=tuple(question.words))


def describe_answer(question: Question, answers: Answers) -> str:
    """Put an answer into a few words, such as "no headache" or "glucose unknown"."""
    return question.describe(answers) or f"{question.label} unknown"


def find_missing_unit(question: Question, reply: str) -> Doubt | None:
    """Return a doubt if a laboratory value came without its unit, which is never guessed.

    Raises InputError if the reply cannot be read at all.
    """
    try:
        question.read(reply)
    except MissingUnitError:
        units = {f.unit: f.unit for f in question.findings if isinstance(f, Measure)}
        return Doubt(question.name, reply, units)
    return None


def describe_doubt(doubt: Doubt, question: Question) -> Ask:
    """Ask which unit or which time was meant."""
    text = f"{question.label} {doubt.reply}: in which unit?"
    if question.name == LAST_WELL:
        text = "Which time do you mean?"
    return Ask("doubt", text, question.name, doubt.meanings)


def _offer_to_stop(state: State) -> tuple[Ask, Notice | None]:
    assessment = state.assessment
    options = {"more": "continue anyway"} if open_questions(state.knowledge, state.answers) else {}
    if state.topic == "advice":
        reason = "That is all that the next steps need."
    elif not options:
        reason = "No questions are left."
    elif assessment.stage == "bleed_shown":
        reason = "Imaging has given the type, so more questions cannot change it."
    else:
        reason = SETTLED
    if state.topic != "advice":
        options["advice"] = "next steps"
    ask = Ask("stop", reason, options=options)
    if skipped := ", ".join(question.label for question in assessment.unknown_for_safety):
        return ask, Notice("skipped", f"Needed for safety, and unknown: {skipped}.")
    return ask, _find_waiting_steps(state)


def _find_waiting_steps(state: State) -> Notice | None:
    """Say that a pinned step is waiting for an answer, unless that is being asked already."""
    if state.topic != "advice" and any(step.unknown for step in state.assessment.urgent_advice):
        return Notice("steps_waiting", "The steps above are waiting for answers.")
    return None


def _find_reason_to_finish(state: State, question: Question) -> Notice | None:
    """Say why the physician need not go on, while the questions are only about the type."""
    assessment = state.assessment
    is_other_business = question.name == "imaging" or state.topic == "advice" or state.asks_all
    if is_other_business or assessment.safety_questions or assessment.ranking_withheld:
        return None
    if assessment.can_stop:
        return Notice("settled", SETTLED) if state.topic == "more" else None
    if assessment.bleed_is_likely and assessment.hemorrhage >= safety.CLEAR_BLEED_CHANCE:
        return Notice("can_finish", safety.CLEAR_BLEED)
    if max(assessment.outlook.gains.values()) < WORTH_ASKING_BITS:
        return Notice("can_finish", "It is a close call that no one answer will settle.")
    return None
