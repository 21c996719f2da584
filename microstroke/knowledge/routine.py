"""Reads consultation.yaml: the order of the screens, and the wording of the note."""

import re
from collections.abc import Collection
from dataclasses import field
from typing import NamedTuple

from microstroke.document import Node
from microstroke.frozen import frozen
from microstroke.knowledge.advice import AdviceBook
from microstroke.knowledge.cases import Answers
from microstroke.knowledge.conditions import Condition, Remark
from microstroke.knowledge.findings import Choice, Measure, select_measures
from microstroke.knowledge.note_format import NoteFormat, read_note_format, read_sayings
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.scope import Scope, read_comparison, read_known_answer
from microstroke.knowledge.site_naming import SiteNaming, read_site_naming
from microstroke.knowledge.tables import Lesions
from microstroke.knowledge.timeline import Timeline, read_timeline

# A tick's key is a digit, or a letter that no command or answer has, and no value such as 72f.
TICK_KEYS = "1234567890agjklorvxz"
REPLACED_KEYS = "cdfmtuy"  # a hospital's list may have these, and its item then gets a free key
NIHSS = "nihss"
SCORES = re.compile(r"([0-9])(?:-([0-9]))?")


@frozen
class TickItem:
    """One item of a tick list: ticking it gives the finding this code."""

    finding: Choice
    code: int
    label: str


@frozen
class Screen:
    """One question, a number and a choice that are typed together, or a tick list."""

    name: str
    questions: tuple[str, ...]
    when: Condition | None = None
    label: str = ""
    text: str = ""
    example: str = ""
    ticks: dict[str, TickItem] = field(default_factory=dict)  # by key
    otherwise: Answers = field(default_factory=dict)  # what "none of the others" means for a choice


class Expected(NamedTuple):
    """The scores that an item can have while a condition holds."""

    least: int
    most: int
    when: Condition


@frozen
class ScaleItem:
    """One item of the NIHSS."""

    number: str  # as printed, such as 5a
    label: str
    untestable: str  # the one reason for which it may be, if there is any
    expected: tuple[Expected, ...]


@frozen
class FollowUp:
    """A question that a changed reading raises while the condition holds."""

    question: str
    when: Condition
    remark: str


@frozen
class Repeat:
    """What follows when a reading differs from the one before it."""

    outdates: tuple[str, ...]  # findings that no longer describe the patient now
    erases: tuple[str, ...]  # judgments that must be made again
    undoes: Condition | None  # and those that must only if they meet this
    worse_by: float  # the change that counts as worsening, or 0 if none does
    afterwards: tuple[FollowUp, ...]
    is_measurement: bool  # a change in it does not end the first examination
    ends_recovery: bool  # if it is found anew, the deficit has not cleared


@frozen
class Routine:
    """How a consultation runs."""

    screens: dict[str, Screen]
    nihss_items: dict[str, ScaleItem]  # by finding, in their printed order
    most_type_questions: float
    repeatable: dict[str, str]  # the questions and tick lists to examine again, with their labels
    repeats: dict[str, Repeat]  # by question
    measured_findings: frozenset[str]  # those of the measurements among them
    lasting: tuple[str, ...]  # questions on what cannot change during a stroke
    still_count: tuple[str, ...]  # findings that the advice goes on counting once they have passed
    timeline: Timeline
    plausible: dict[str, Condition]
    least_gaps: dict[str, float]  # between the two values of a pair
    territories: tuple[Remark, ...]
    sites: SiteNaming
    mimics: tuple[Remark, ...]
    note: NoteFormat


def read_routine(
    document: Node,
    questionnaire: Questionnaire,
    advice: AdviceBook,
    lesions: Lesions,
    sources: Collection[str],
) -> Routine:
    """Read the file. Its conditions may use those of the advice, and may test for unknowns."""
    scope = Scope(questionnaire.findings, advice.conditions, may_test_unknowns=True)
    topics = {item.topic for item in advice.items if item.topic}
    top = document.fields(
        "screens most_type_questions repeatable lasting still_count timeline plausible territories "
        "sites nihss_items least_gaps mimics note"
    )
    questions, measures = questionnaire.questions, select_measures(questionnaire.findings)

    screens = {
        name: _read_screen(node, questionnaire, scope)
        for name, node in top["screens"].mapping().items()
    }
    lists = {name: screen for name, screen in screens.items() if screen.ticks}
    offered = [*questions, *lists]
    # Without any screens, the entries for tick lists have nothing to apply to.
    listed = (
        top["repeatable"].keyed_by(offered, "question") if screens else top["repeatable"].mapping()
    )
    repeats = {
        name: _read_repeat(node, questionnaire, scope)
        for name, node in listed.items()
        if name in offered
    }
    of_lists = {
        name: repeats[screen.name]
        for screen in lists.values()
        for name in screen.questions
        if screen.name in repeats and name in questionnaire.yes_no
    }
    pairs = [name for name, question in questions.items() if question.form == "pair"]
    measurements = (name for name in questions if name in repeats and repeats[name].is_measurement)
    return Routine(
        screens=screens,
        nihss_items=_read_scale(top["nihss_items"], questionnaire, scope),
        most_type_questions=top["most_type_questions"].number(0),
        repeatable={name: (lists.get(name) or questions[name]).label for name in repeats},
        repeats=of_lists | {name: repeats[name] for name in repeats if name in questions},
        measured_findings=frozenset(n for q in measurements for n in questions[q].finding_names),
        lasting=top["lasting"].several_of(questions, "question"),
        still_count=top["still_count"].several_of(questionnaire.yes_no, "finding"),
        timeline=read_timeline(top["timeline"], questionnaire, scope, sources),
        plausible={
            name: read_comparison(node, measures[name], measures)
            for name, node in top["plausible"].keyed_by(measures, "number").items()
        },
        least_gaps={
            name: node.number(0) for name, node in top["least_gaps"].keyed_by(pairs, "pair").items()
        },
        territories=read_sayings(top["territories"], questionnaire, scope),
        sites=read_site_naming(top["sites"], lesions, questionnaire, scope),
        mimics=read_sayings(top["mimics"], questionnaire, scope),
        note=read_note_format(top["note"], questionnaire, scope, topics),
    )


def _read_scale(node: Node, questionnaire: Questionnaire, scope: Scope) -> dict[str, ScaleItem]:
    def read_expected(scores: str, when: Node) -> Expected:
        if not (span := SCORES.fullmatch(scores)):
            raise when.error("expected a score, or a range such as 1-3")
        return Expected(int(span[1]), int(span[2] or span[1]), scope.read(when))

    if NIHSS not in questionnaire.sums:
        raise node.error(f"findings.yaml must give `{NIHSS}` its items, under `sum_of`")
    names, items = [item.name for item in questionnaire.sums[NIHSS]], {}
    entries = node.fields(" ".join(names))
    for name in names:
        fields = entries[name].fields("number label", "expected")
        expected = fields["expected"].mapping()
        items[name] = ScaleItem(
            fields["number"].text(),
            fields["label"].text(),
            questionnaire.questions[name].untestable_by,
            tuple(read_expected(scores, when) for scores, when in expected.items()),
        )
    return items


def _read_repeat(node: Node, questionnaire: Questionnaire, scope: Scope) -> Repeat:
    keys = node.fields("", "outdates erases undoes worse_by afterwards measurement ends_recovery")
    findings = questionnaire.findings

    def read_with_items(key: str) -> tuple[str, ...]:
        names = keys[key].several_of(findings, "finding")
        return (*names, *(item for item, total in questionnaire.items.items() if total in names))

    follow_ups = []
    for name, entry in keys["afterwards"].keyed_by(questionnaire.questions, "question").items():
        fields = entry.fields("when", "say")
        follow_ups.append(FollowUp(name, scope.read(fields["when"]), fields["say"].text()))
    return Repeat(
        outdates=read_with_items("outdates"),
        erases=read_with_items("erases"),
        undoes=scope.read_optional(keys["undoes"]),
        worse_by=keys["worse_by"].number(-100, 100),
        afterwards=tuple(follow_ups),
        is_measurement=keys["measurement"].flag(),
        ends_recovery=keys["ends_recovery"].flag(),
    )


def _read_screen(node: Node, questionnaire: Questionnaire, scope: Scope) -> Screen:
    keys, findings = node.mapping(), questionnaire.findings
    when = scope.read_optional(keys["when"])
    if "ticks" not in keys and "together" not in keys:
        node.fields("", "when")
        if node.key not in questionnaire.questions:
            raise node.error("is no question, and has neither `ticks` nor `together`")
        return Screen(node.key, (node.key,), when)
    if node.key in questionnaire.questions:
        raise node.error("is the name of a question; give this screen another")

    if "together" in keys:
        node.fields("label question together example", "when")
        pair = keys["together"].several_of(findings.keys() & questionnaire.questions, "finding")
        if [type(findings[name]) for name in pair] != [Measure, Choice]:
            raise keys["together"].error("expected a number, then a finding with options")
        label, text, example = (keys[key].text() for key in ("label", "question", "example"))
        return Screen(node.key, pair, when, label, text, example)

    node.fields("label question ticks", "when otherwise")
    ticks = _read_ticks(keys["ticks"], questionnaire)
    listed = {tick.finding.name: tick.finding for tick in ticks.values()}
    defaults = keys["otherwise"].keyed_by(listed, "finding")
    otherwise = {name: read_known_answer(entry, listed[name]) for name, entry in defaults.items()}
    label, text = keys["label"].text(), keys["question"].text()
    return Screen(node.key, tuple(listed), when, label, text, "", ticks, otherwise)


def _read_ticks(node: Node, questionnaire: Questionnaire) -> dict[str, TickItem]:
    entries = node.keyed_by(list(TICK_KEYS + REPLACED_KEYS), "key")
    if len(entries) > len(TICK_KEYS):
        raise node.error(f"has more than {len(TICK_KEYS)} items; make two lists of it")
    free = (key for key in TICK_KEYS if key not in entries)
    return {
        key if key in TICK_KEYS else next(free): _read_tick(entry, questionnaire)
        for key, entry in entries.items()
    }


def _read_tick(node: Node, questionnaire: Questionnaire) -> TickItem:
    """Read `{finding: label}`, or `{finding=option: label}`."""
    ((key, label),) = node.entries(most=1).items()
    name, _, option = key.partition("=")
    finding = questionnaire.findings.get(name) if name in questionnaire.questions else None
    if not isinstance(finding, Choice) or (option or "yes") not in finding.options:
        raise label.error("expected a yes-or-no finding, or finding=option")
    return TickItem(finding, finding.read(option or "yes"), label.text())
