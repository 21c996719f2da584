"""Reads the advice, which is the list of next steps in advice.yaml."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from microstroke.knowledge.conditions import (
    Combination,
    Condition,
    read_condition,
    read_named_conditions,
)
from microstroke.knowledge.document import Node, read_flag
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.rules import Rulebook

LAST_WELL = "hours_since_last_well"
TIME_LEFT = re.compile(r"\{left\s+of\s+([0-9]+(?:\.[0-9]+)?)\}")


@dataclass(frozen=True)
class Advice:
    """One step of the advice, with the conditions under which it is shown."""

    id: str
    message: str
    source: str
    pinned: str  # its short form on the live screen, if it cannot wait for the ending
    when: Condition | None
    unless: Condition | None
    goes_with: str | None
    needs_bleed_excluded: bool
    any_age: bool  # it holds for a child too
    topic: str | None  # of the items on one topic, only the first that applies is shown
    rests_on: tuple[str, ...]  # questions that it names while they are unknown
    unknown: tuple[str, ...] = ()  # for one patient, those of `rests_on` that are still unknown


@dataclass(frozen=True)
class AdviceBook:
    """Every step in the file's order, and the questions that are asked for them."""

    questions: tuple[str, ...]
    questions_after_a_bleed: tuple[str, ...]
    items: tuple[Advice, ...]

    @property
    def windows(self) -> set[float]:
        """Return the hours since last known well at which a treatment's window closes."""
        return {float(hours) for item in self.items for hours in TIME_LEFT.findall(item.message)}


def read_advice(
    document: Node, questionnaire: Questionnaire, rules: Rulebook, sources: Collection[str]
) -> AdviceBook:
    top = document.fields("questions conditions items", "questions_after_a_bleed")
    findings = questionnaire.findings
    if LAST_WELL not in findings:
        raise document.error(f"needs the finding {LAST_WELL}")
    any_warning = Combination(False, tuple(rule.when for rule in rules.warnings))
    known = rules.conditions | {"any_warning": any_warning}
    named = read_named_conditions(top["conditions"], findings, known, may_test_unknowns=True)

    def read_questions(node: Node | None) -> tuple[str, ...]:
        return node.several_of(questionnaire.questions, "question") if node else ()

    items: dict[str, Advice] = {}
    for name, node in top["items"].mapping().items():
        fields = node.fields(
            "message source", "when unless with topic rests_on pinned any_age needs_bleed_excluded"
        )
        conditions = {
            key: read_condition(fields[key], findings, named, may_test_unknowns=True)
            for key in ("when", "unless")
            if key in fields
        }
        items[name] = Advice(
            id=name,
            message=_read_message(fields["message"]),
            source=fields["source"].one_of(sources, "source"),
            pinned=_read_message(fields["pinned"]) if "pinned" in fields else "",
            when=conditions.get("when"),
            unless=conditions.get("unless"),
            goes_with=fields["with"].one_of(items, "item above") if "with" in fields else None,
            needs_bleed_excluded=read_flag(fields.get("needs_bleed_excluded")),
            any_age=read_flag(fields.get("any_age")),
            topic=fields["topic"].text() if "topic" in fields else None,
            rests_on=read_questions(fields.get("rests_on")),
        )
    after_a_bleed = top.get("questions_after_a_bleed", top["questions"])
    return AdviceBook(
        read_questions(top["questions"]), read_questions(after_a_bleed), tuple(items.values())
    )


def _read_message(node: Node) -> str:
    if "{" in TIME_LEFT.sub("", node.text()):
        raise node.error("the only placeholder is {left of HOURS}")
    return node.text()
