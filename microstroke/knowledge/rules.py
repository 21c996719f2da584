"""Reads the warnings, alerts, syndromes and safety questions in rules.yaml."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from microstroke.document import Node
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
    if "focal_deficit" not in scope.named:
        raise top["conditions"].error("missing key 'focal_deficit'")

    def read_rule(node: Node, required: str, optional: str, when: Condition | None = None) -> Rule:
        fields = node.fields(f"label {required} message source", f"how {optional}")
        return Rule(
            id=fields["id"].text() or node.key,
            label=fields["label"].text(),
            when=when or scope.read(fields["when"]),
            message=fields["message"].text(),
            source=fields["source"].one_of(sources, "source"),
            how=fields["how"].text(),
            types=fields["types"].several_of(BLEEDS, "bleed"),
            outlasts_clear_scan=fields["outlasts_clear_scan"].flag(),
            reminder=fields["reminder"].text(),
            remembered_as=fields["remembered_as"].one_of(questionnaire.yes_no, "yes-or-no finding"),
            afterwards=fields["afterwards"].several_of(questionnaire.questions, "question"),
            odds_raised_by=fields["odds_raised_by"].number(1.1, 100),
        )

    warnings = tuple(
        read_rule(node, "when types", "outlasts_clear_scan")
        for node in top["warnings"].entries().values()
    )
    no_other = NotKnown(Combination(False, tuple(rule.when for rule in warnings)))
    joint = read_rule(top["joint_warning"], "id types odds_raised_by", "", no_other)
    if joint.id in top["warnings"].mapping():
        raise top["joint_warning"].mapping()["id"].error("another warning has this id")
    alerts = tuple(
        read_rule(node, "when", "reminder remembered_as afterwards")
        for node in top["alerts"].mapping().values()
    )
    always_ask = {
        stage: node.several_of(questionnaire.questions, "question")
        for stage, node in top["always_ask"].fields("no_scan clear_scan bleed_shown").items()
    }
    syndromes = _read_syndromes(top["syndromes"], replace(scope, may_test_unknowns=True), sources)
    return Rulebook(scope.named, syndromes, warnings, alerts, always_ask, joint)


def _read_syndromes(node: Node, scope: Scope, sources: Collection[str]) -> tuple[Syndrome, ...]:
    top, syndromes = node.fields("source in_order"), []
    top["source"].one_of(sources, "source")
    for name, entry in top["in_order"].mapping().items():
        fields = entry.fields("label when", "surely_when possibly_when")
        surely, possibly = (
            scope.read_optional(fields[k]) for k in ("surely_when", "possibly_when")
        )
        when = scope.read(fields["when"])
        syndromes.append(Syndrome(name, fields["label"].text(), when, surely, possibly))
    return tuple(syndromes)
