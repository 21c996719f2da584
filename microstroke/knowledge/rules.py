"""Reads the warnings, alerts, syndromes and safety questions in rules.yaml."""

from collections.abc import Collection, Mapping

from microstroke.document import (
    Node,
    read_flag,
    read_optional_text,
    read_several,
)
from microstroke.frozen import frozen
from microstroke.knowledge.conditions import Combination, Condition, NotKnown
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.scope import Scope
from microstroke.knowledge.stroke_types import BLEEDS


@frozen
class Rule:
    """A warning, which suspects a bleed, or an alert, which names what is treated first."""

    id: str
    label: str
    when: Condition
    message: str
    source: str
    how: str = ""
    types: tuple[str, ...] = ()
    outlasts_clear_scan: bool = False
    reminder: str = ""
    remembered_as: str = ""  # a finding that becomes yes when an alert has ended
    afterwards: tuple[str, ...] = ()  # questions for when an alert has ended
    findings: tuple[str, ...] = ()  # for one patient, in words, the answers that made it fire
    reasons: tuple[str, ...] = ()  # the names of those findings
    present: tuple[str, ...] = ()  # those words, without the answers that are a no
    odds_raised_by: float = 0  # for the joint warning: what all the findings must do to a bleed's

    def describe_condition(self) -> str:
        """Say in words when the rule fires."""
        if not self.odds_raised_by:
            return str(self.when)
        return (
            "no other warning fires, and the findings together make a bleed likelier than not, or "
            f"raise its odds at least {self.odds_raised_by:g} times"
        )


@frozen
class Syndrome:
    """An Oxfordshire syndrome, and the signs that define it."""

    name: str
    label: str
    when: Condition
    surely_when: Condition | None
    possibly_when: Condition | None
    source: str


@frozen
class Rulebook:
    conditions: Mapping[str, Condition]
    syndromes: tuple[Syndrome, ...]
    warnings: tuple[Rule, ...]
    alerts: tuple[Rule, ...]
    always_ask: dict[str, tuple[str, ...]]
    joint_warning: Rule  # it weighs all the findings together, by the tables

    @property
    def all_warnings(self) -> tuple[Rule, ...]:
        return (*self.warnings, self.joint_warning)


def read_rulebook(
    document: Node, questionnaire: Questionnaire, sources: Collection[str]
) -> Rulebook:
    top = document.fields("conditions syndromes warnings joint_warning alerts always_ask")
    scope = Scope(questionnaire.findings).define(top["conditions"])
    conditions = scope.named
    if "focal_deficit" not in conditions:
        raise top["conditions"].error("missing key 'focal_deficit'")

    def read_rule(node: Node, required: str, optional: str) -> Rule:
        fields = node.fields(f"label when message source {required}", f"how {optional}")
        return Rule(
            id=node.key,
            label=fields["label"].text(),
            when=scope.read(fields["when"]),
            message=fields["message"].text(),
            source=fields["source"].one_of(sources, "source"),
            how=read_optional_text(fields.get("how")),
            types=read_several(fields.get("types"), BLEEDS, "bleed"),
            outlasts_clear_scan=read_flag(fields.get("outlasts_clear_scan")),
            reminder=read_optional_text(fields.get("reminder")),
            remembered_as=fields["remembered_as"].one_of(questionnaire.yes_no, "yes-or-no finding")
            if "remembered_as" in fields
            else "",
            afterwards=read_several(fields.get("afterwards"), questionnaire.questions, "question"),
        )

    syndromes = top["syndromes"].fields("source in_order")
    lenient = Scope(questionnaire.findings, conditions, may_test_unknowns=True)

    def read_syndrome(node: Node) -> Syndrome:
        fields = node.fields("label when", "surely_when possibly_when")
        return Syndrome(
            node.key,
            fields["label"].text(),
            lenient.read(fields["when"]),
            lenient.read_optional(fields.get("surely_when")),
            lenient.read_optional(fields.get("possibly_when")),
            syndromes["source"].one_of(sources, "source"),
        )

    warnings = tuple(
        read_rule(n, "types", "outlasts_clear_scan") for n in top["warnings"].entries().values()
    )
    return Rulebook(
        conditions,
        tuple(map(read_syndrome, syndromes["in_order"].mapping().values())),
        warnings,
        tuple(
            read_rule(n, "", "reminder remembered_as afterwards")
            for n in top["alerts"].mapping().values()
        ),
        {
            stage: node.several_of(questionnaire.questions, "question")
            for stage, node in top["always_ask"].fields("no_scan clear_scan bleed_shown").items()
        },
        _read_joint_warning(top["joint_warning"], warnings, sources),
    )


def _read_joint_warning(node: Node, others: tuple[Rule, ...], sources: Collection[str]) -> Rule:
    fields = node.fields("id types label odds_raised_by message source", "how")
    if any(rule.id == fields["id"].text() for rule in others):
        raise fields["id"].error("another warning has this id")
    return Rule(
        id=fields["id"].text(),
        label=fields["label"].text(),
        when=NotKnown(Combination(False, tuple(rule.when for rule in others))),
        message=fields["message"].text(),
        source=fields["source"].one_of(sources, "source"),
        how=read_optional_text(fields.get("how")),
        types=fields["types"].several_of(BLEEDS, "bleed"),
        odds_raised_by=fields["odds_raised_by"].number(1.1, 100),
    )
