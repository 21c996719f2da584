"""What any front end shows of a consultation, as plain data."""

from dataclasses import dataclass
from datetime import datetime

from microstroke.consultation.asking import Ask, build_ask, describe_answer
from microstroke.consultation.clock import advance_clock
from microstroke.consultation.odds import Odds, build_odds
from microstroke.consultation.pinned import Pinned, build_pinned
from microstroke.consultation.state import Notice, State
from microstroke.inference.assessment import Assessment
from microstroke.inference.scoring import Scoring
from microstroke.knowledge.findings import Choice, Measure

MOST_SYNDROMES_NAMED = 2
MOST_UNKNOWNS_NAMED = 5


@dataclass(frozen=True)
class Patient:
    """What stays in sight while the questions are asked."""

    pinned: tuple[Pinned, ...]
    odds: Odds | None  # a child has none
    syndrome: str
    answers: dict[str, str]  # question -> its answer in words, in the order given
    findings: str  # the known answers apart from the scan, in bedside order
    imaging: str
    prior: str
    knowledge: str
    child_age: str


@dataclass(frozen=True)
class Step:
    """One step of the advice, with the cautions that go with it. Each names its source."""

    text: str
    cautions: tuple[str, ...]


@dataclass(frozen=True)
class Ending:
    """What is worked out only once the questions have ended."""

    time: datetime
    last_well: datetime | None
    unknowns: tuple[str, ...] = ()
    rosier: str = ""
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class View:
    """A consultation as of one moment. It has an `ask` until it is finished, then an `ending`."""

    ask: Ask | None
    notices: tuple[Notice, ...] = ()
    patient: Patient | None = None  # a score's or a risk's form has none
    ending: Ending | None = None


def view(state: State, now: datetime) -> View:
    """Describe a consultation as it stands at `now`."""
    state = advance_clock(state, now)
    patient = describe_patient(state.assessment, state.child_age)
    if state.is_finished:
        return View(None, (), patient, _build_ending(state, now))
    ask, remark = build_ask(state)
    return View(ask, tuple(filter(None, [state.notice, remark])), patient, None)


def describe_score(scoring: Scoring) -> str:
    """Give a score and its meaning in one sentence."""
    if scoring.not_applicable:
        return f"{scoring.score.label}: no score. {scoring.not_applicable}"
    low, high = scoring.span
    unknown = "" if low == high else " (items unknown)"
    meaning = f": {scoring.meaning}" if scoring.meaning else ""
    return f"{scoring.score.label} {describe_span(low, high)}{unknown}{meaning}."


def describe_span(low: float, high: float) -> str:
    """Word the lowest and highest points that are still possible."""
    return f"{low:g}" if low == high else f"{low:g} to {high:g}"


def describe_patient(assessment: Assessment, child_age: str = "") -> Patient:
    """Describe the answers so far, and what follows from them."""
    knowledge, prior, answers = assessment.knowledge, assessment.prior, assessment.answers
    questionnaire = knowledge.questionnaire
    imaging, age = questionnaire.findings["imaging"], questionnaire.findings.get("age")
    assert isinstance(imaging, Choice)
    child_advice = ""
    if child_age and isinstance(age, Measure) and age.under_range:
        child_advice = age.under_range.message
    asked = map(questionnaire.find_question, answers)
    known = (q.describe(answers) for q in questionnaire.questions.values() if q.name != "imaging")
    learned = f", learned tables {knowledge.learned}" if knowledge.learned else ""
    return Patient(
        pinned=build_pinned(assessment, child_advice),
        odds=None if child_age else build_odds(assessment),
        syndrome=_describe_syndrome(assessment),
        answers={question.name: describe_answer(question, answers) for question in asked},
        findings="; ".join(filter(None, known)) or "none",
        imaging=f"imaging: {imaging.options.get(assessment.imaging, 'unknown')}",
        prior=f"prior: {prior.name} ({prior.bleed_share:.0%} bleeds){learned}",
        knowledge=str(knowledge),
        child_age=child_age,
    )


def _describe_syndrome(assessment: Assessment) -> str:
    labels = [syndrome.label for syndrome in assessment.syndromes]
    return f"Syndrome: {' or '.join(labels)}." if 0 < len(labels) <= MOST_SYNDROMES_NAMED else ""


def _build_ending(state: State, now: datetime) -> Ending:
    if state.child_age:
        return Ending(now, state.last_well)
    assessment = state.assessment
    lists = {
        "Unknown, and needed for safety": assessment.unknown_for_safety,
        "Unknown, and could move the odds": assessment.unknown_and_telling[:MOST_UNKNOWNS_NAMED],
    }
    unknowns = tuple(
        f"{title}: {', '.join(question.label for question in questions)}."
        for title, questions in lists.items()
        if questions
    )
    rosier = ""
    if assessment.rosier and assessment.stage != "bleed_shown":
        rosier = f"{describe_score(assessment.rosier)} {assessment.rosier.score.use}"
    return Ending(now, state.last_well, unknowns, rosier, _list_steps(assessment))


def _list_steps(assessment: Assessment) -> tuple[Step, ...]:
    lines: dict[str, list[str]] = {}
    for item in assessment.advice:
        cited = assessment.knowledge.sources[item.source].partition(",")[0]
        step = item.goes_with if item.goes_with in lines else item.id
        lines.setdefault(step or item.id, []).append(f"{item.message} [{cited}]")
    return tuple(Step(text, tuple(cautions)) for text, *cautions in lines.values())
