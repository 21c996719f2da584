"""Describes a patient as any front end shows them, as plain data."""

from dataclasses import field
from datetime import datetime
from functools import cached_property
from typing import Literal

from microstroke.blocks import Block, Grid, Text
from microstroke.frozen import frozen
from microstroke.inference.assessment import Assessment
from microstroke.inference.scoring import Scoring
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Answers
from microstroke.knowledge.findings import Choice, Measure
from microstroke.knowledge.routine import Screen
from microstroke.patient.impression import Impression, form_impression
from microstroke.patient.odds import Evidence, Odds, build_odds, describe_evidence
from microstroke.patient.pinned import Pinned, build_pinned
from microstroke.patient.snapshot import Snapshot
from microstroke.patient.statements import make_statement
from microstroke.patient.timers import Timer, list_timers

MENU_KEY = "t"


@frozen
class MenuItem:
    """One item of the timeline's menu."""

    name: str  # of its question
    label: str
    kind: Literal["event", "question", "settles"]
    value: str = ""  # an event's time so far
    can_stamp: bool = False  # it has no time yet, or can happen again


@frozen
class Patient:
    """What stays in sight while the questions are asked."""

    label: str
    pinned: tuple[Pinned, ...]
    odds: Odds | None  # a child has none
    answers: dict[str, Text]  # screen -> its answers in words, in the order given
    imaging: str
    case_mix: str  # the prior, and any learned tables
    knowledge: str
    child_age: str
    timers: tuple[Timer, ...]
    # What a note is written from, and when.
    snapshot: Snapshot = field(compare=False, repr=False)
    now: datetime = field(compare=False)
    menu: dict[str, MenuItem] = field(default_factory=dict)  # the timeline's, by key

    @cached_property
    def impression(self) -> Impression:
        return form_impression(self.snapshot.assessment)

    @cached_property
    def evidence(self) -> Evidence:
        is_shown = self.odds and self.odds.chances
        return describe_evidence(self.snapshot.assessment) if is_shown else Evidence([], "")

    def list_offers(self, line: Pinned) -> list[tuple[str, str, str]]:
        """List the answers that settle a pinned step, each with its key, name and label."""
        keys = {item.name: key for key, item in self.menu.items()}
        return [(keys[name], name, label) for name, label in line.settled_by if name in keys]


def describe_patient(snapshot: Snapshot, now: datetime) -> Patient:
    """Describe the answers so far, and what follows from them."""
    knowledge, prior = snapshot.knowledge, snapshot.prior
    assessment, child_age = snapshot.assessment, snapshot.child_age
    imaging, age = (knowledge.questionnaire.findings.get(name) for name in ("imaging", "age"))
    assert isinstance(imaging, Choice)
    child_advice = ""
    if child_age and isinstance(age, Measure) and age.under_range:
        child_advice = age.under_range.message
    say = knowledge.wording.say
    case_mix = say("screens.case_mix", prior=prior.name, share=f"{prior.bleed_share:.0%}")
    if knowledge.learned:
        case_mix = say("screens.learned", case_mix=case_mix, version=knowledge.learned)
    return Patient(
        label=snapshot.title,
        pinned=build_pinned(assessment, child_advice),
        odds=None if child_age else build_odds(assessment),
        answers=_describe_answers(assessment),
        imaging=imaging.options.get(assessment.imaging, "unknown"),
        case_mix=case_mix,
        knowledge=str(knowledge),
        child_age=child_age,
        timers=list_timers(snapshot, now),
        snapshot=snapshot,
        now=now,
    )


def describe_score(scoring: Scoring) -> str:
    """Give a score and its meaning in one sentence."""
    wording, label = scoring.score.questionnaire.wording, scoring.score.label
    if scoring.not_applicable:
        return wording.say("scores.not_for", score=label, reason=scoring.not_applicable)
    low, high = (f"{end:g}" for end in scoring.span)
    points = low if low == high else wording.say("forms.range", low=low, high=high)
    words = wording.say("scores.points", score=label, points=points)
    if scoring.meaning:
        words = wording.say("scores.meaning", points=words, meaning=scoring.meaning)
    return wording.say("forms.sentence", words=words)


def explain_score(scoring: Scoring, knowledge: Knowledge) -> list[Block]:
    """Lay out a score's items, its use and its source."""
    score, span = scoring.score, knowledge.wording.describe_span
    about = [Text(score.use), Text(knowledge.sources[score.source], "source", "Source")]
    if scoring.not_applicable:
        return [*about]
    items = Grid(("item", "points"), [(name, span(*ends)) for name, ends in scoring.items.items()])
    unchecked = ", ".join(scoring.unchecked_labels)
    return [items, *knowledge.wording.entitle("unchecked", unchecked and f"{unchecked}."), *about]


def _describe_answers(assessment: Assessment) -> dict[str, Text]:
    knowledge, answers, words = assessment.knowledge, assessment.present, {}
    questionnaire, known = knowledge.questionnaire, assessment.case_now.answers()
    lists = {name: s for s in knowledge.routine.screens.values() if s.ticks for name in s.questions}
    for name in answers:
        if name in lists and lists[name].name not in words:
            words[lists[name].name] = _describe_list(lists[name], assessment, known)
        elif name not in lists:
            question = questionnaire.find_question(questionnaire.items.get(name, name))
            statement = make_statement(questionnaire, question, answers, assessment.case_now)
            words[question.name] = Text(statement.describe())
    return words


def _describe_list(screen: Screen, assessment: Assessment, known: Answers) -> Text:
    ticks, answers, knowledge = screen.ticks.values(), assessment.present, assessment.knowledge
    wording, questions = knowledge.wording, knowledge.questionnaire.questions
    ticked = [tick.label for tick in ticks if known.get(tick.finding.name) == tick.code]
    untold = [t for t in ticks if t.finding.is_yes_no and answers.get(t.finding.name) == UNKNOWN]
    if not (ticked or untold):  # "none" would deny the items that a line left open
        names = [tick.finding.name for tick in ticks if tick.finding.is_yes_no]
        if any(n not in known and questions[n].applies_to(assessment.case_now) for n in names):
            ticked = knowledge.questionnaire.describe(names, answers)
    if untold:
        ticked.append(wording.say("screens.some_unknown", count=len(untold)))
    return Text(wording.join(ticked) or wording.say("screens.none_ticked"), title=screen.label)
