"""Reads the advice, which is the list of next steps in the folder advice/."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from microstroke.document import Fields, Node
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Cases, Mask
from microstroke.knowledge.conditions import Combination, Condition
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.rules import Rulebook
from microstroke.knowledge.scope import Scope
from microstroke.knowledge.site import CONTACTS

LAST_WELL = "hours_since_last_well"
TEXTS = ("message", "pinned", "brief", "request")
STEP_KEYS = (
    "when unless with topic rests_on only_while_unknown pinned brief only_in_full names "
    "unknowns_first calls any_age needs_bleed_excluded alarm wordings request settled_by"
)
WORDING_KEYS = "message pinned brief request source rests_on names calls settled_by"
VALUE = re.compile(r"\{(\w+)\}")
IF_KNOWN = re.compile(r"\[([^][]*\{\w+\}[^][]*)\]")  # dropped while a value in it is unknown
TIME_LEFT = re.compile(r"\{left\s+of\s+([0-9]+(?:\.[0-9]+)?)\}")


@frozen
class Advice:
    """One step of the advice, with the conditions under which it is shown."""

    id: str
    message: str
    source: str
    pinned: str  # its short form on the live screen, if it cannot wait for the ending
    brief: str  # its short form in the note; empty if the pinned lines say it already
    request: str  # what a call asks for, as the handover says it
    when: Condition | None
    unless: Condition | None
    goes_with: str | None
    needs_bleed_excluded: bool
    any_age: bool  # it holds for a child too
    is_alarm: bool  # it is pinned above everything else
    topic: str | None  # of the items on one topic, only the first that applies is shown
    rests_on: tuple[str, ...]  # questions that it names while they are unknown
    only_while_unknown: bool  # it is dropped once those are all known
    unknowns_first: bool  # they are named before the step, which must wait for them
    names: Condition | None  # whose findings fill its placeholder
    calls: str | None  # one of the site's contacts
    settled_by: tuple[tuple[str, str], ...]  # the questions that end it, each with a short label
    # The step in other words. The first whose `when` holds for a patient is the one shown.
    wordings: tuple["Advice", ...] = ()
    unknown: tuple[str, ...] = ()  # for one patient, those of `rests_on` that are still unknown
    in_note: str = ""  # for one patient, its short form without a list of the unknowns
    protocol: str = ""  # for one site, its own words on this step


@frozen
class AdviceBook:
    """Every step in order of urgency, and the conditions that they can name."""

    items: tuple[Advice, ...]
    conditions: Mapping[str, Condition]  # with those of the rules

    def holds(self, name: str, cases: Cases) -> Mask:
        """Say where the condition of this name holds. Without such a condition, nowhere."""
        condition = self.conditions.get(name)
        return condition.holds(cases) if condition else np.zeros(cases.count, np.bool_)

    @property
    def windows(self) -> set[float]:
        """Return the hours since last known well at which a treatment's window closes."""
        texts = (each.message for item in self.items for each in (item, *item.wordings))
        return {float(hours) for text in texts for hours in TIME_LEFT.findall(text)}


def read_advice(
    document: Node, questionnaire: Questionnaire, rules: Rulebook, sources: Collection[str]
) -> AdviceBook:
    top = document.fields("conditions items")
    findings = questionnaire.findings
    if LAST_WELL not in findings:
        raise document.error(f"needs the finding {LAST_WELL}")
    any_warning = Combination(False, tuple(rule.when for rule in rules.warnings))
    known = {**rules.conditions, "any_warning": any_warning}
    scope = Scope(findings, known, may_test_unknowns=True).define(top["conditions"])
    items: dict[str, Advice] = {}

    def read_step(name: str, fields: Fields) -> Advice:
        message, pinned, brief, request = (
            _read_text(fields[key], questionnaire, has_names="names" in fields) for key in TEXTS
        )
        labels = fields["settled_by"].keyed_by(questionnaire.questions, "question")
        return Advice(
            id=name,
            message=message,
            source=fields["source"].one_of(sources, "source"),
            pinned=pinned,
            brief="" if fields["only_in_full"].flag() else brief or message,
            request=request,
            when=scope.read_optional(fields["when"]),
            unless=scope.read_optional(fields["unless"]),
            goes_with=fields["with"].one_of(items, "item above") or None,
            needs_bleed_excluded=fields["needs_bleed_excluded"].flag(),
            any_age=fields["any_age"].flag(),
            is_alarm=fields["alarm"].flag(),
            topic=fields["topic"].text() or None,
            rests_on=fields["rests_on"].several_of(questionnaire.questions, "question"),
            only_while_unknown=fields["only_while_unknown"].flag(),
            unknowns_first=fields["unknowns_first"].flag(),
            names=scope.named.get(fields["names"].one_of(scope.named, "condition")),
            calls=fields["calls"].one_of(CONTACTS, "contact") or None,
            settled_by=tuple((question, label.text()) for question, label in labels.items()),
        )

    for name, node in top["items"].mapping().items():
        fields = node.fields("message source", STEP_KEYS)
        wordings = tuple(
            read_step(name, Fields(fields | entry.fields("when", WORDING_KEYS)))
            for entry in fields["wordings"].mapping().values()
        )
        step = read_step(name, fields)
        items[name] = replace(step, wordings=wordings) if wordings else step
    return AdviceBook(tuple(items.values()), scope.named)


def _read_text(node: Node, questionnaire: Questionnaire, has_names: bool) -> str:
    """Read a step's text, and refuse a placeholder that could not be filled in."""
    if "{" not in (text := node.text()):
        return text
    fillable = {*questionnaire.questions, "findings"} if has_names else questionnaire.questions
    rest = VALUE.sub(lambda match: "" if match[1] in fillable else match[0], text)
    if "{" in TIME_LEFT.sub("", rest):
        raise node.error(
            "the only placeholders are a finding's name, {left of HOURS} and, with `names`, "
            "{findings}"
        )
    return text
