"""Writes every warning and step with its trigger and source, for a physician to review and sign."""

from collections.abc import Mapping
from dataclasses import field

from microstroke.frozen import frozen
from microstroke.knowledge.advice import TIME_LEFT, VALUE, Advice
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.conditions import (
    AtLeast,
    Compares,
    Condition,
    Earlier,
    Is,
    Newly,
    NotKnown,
)
from microstroke.knowledge.site import HASH_TO_SIGN
from microstroke.reports.audit import render_page

BOUNDS = {
    "at_least": "{} or more",
    "at_most": "{} or less",
    "above": "over {}",
    "below": "under {}",
}
ABBREVIATIONS = {"abcd2", "bp", "ct", "ich", "inr", "mri", "nihss", "pres", "sah", "tia"}


@frozen
class Clause:
    """A condition for reading: one test in words, a defined term, or a list of other clauses."""

    kind: str  # test, term, all, any, some, none, not_known, newly or earlier
    words: str = ""
    number: int = 0  # a term's, or how many of the parts must hold
    parts: list["Clause"] = field(default_factory=list)

    @property
    def depth(self) -> int:
        """How many lists stand within each other. Past two, brackets are hard to follow."""
        return (len(self.parts) > 1) + max((part.depth for part in self.parts), default=0)


class Terms:
    """Turns conditions into clauses. A named one that takes more than a test becomes a term."""

    def __init__(self, conditions: Mapping[str, Condition]) -> None:
        self._terms: dict[int, Clause] = {}
        self.definitions: list[tuple[Clause, Clause]] = []
        for name, condition in conditions.items():
            meaning = self.read(condition)
            if meaning.parts:
                term = Clause("term", spell_name(name), len(self.definitions) + 1)
                self._terms[id(condition)] = term
                self.definitions.append((term, meaning))

    def read(self, condition: Condition) -> Clause:
        if term := self._terms.get(id(condition)):
            return term
        if isinstance(condition, Is | Compares):
            return Clause("test", _describe_test(condition))
        if isinstance(condition, Newly):
            kind = "earlier" if isinstance(condition, Earlier) else "newly"
            return Clause(kind, parts=[self.read(condition.condition)])
        if isinstance(condition, NotKnown):
            inner = self.read(condition.condition)
            is_list = inner.kind == "any"
            return (
                Clause("none", parts=inner.parts) if is_list else Clause("not_known", parts=[inner])
            )
        parts = [self.read(part) for part in condition.parts]
        if isinstance(condition, AtLeast):
            return Clause("some", number=condition.least, parts=parts)
        kind = "all" if condition.needs_all else "any"
        parts = [each for part in parts for each in (part.parts if part.kind == kind else [part])]
        return Clause(kind, parts=parts) if len(parts) > 1 else parts[0]


def render_review(knowledge: Knowledge) -> str:
    """Write the pages as one self-contained HTML file."""
    steps, rules = knowledge.advice.items, (*knowledge.rules.alerts, *knowledge.rules.all_warnings)
    numbers = {step.id: number for number, step in enumerate(steps, 1)}
    labels = {name: each.label for name, each in knowledge.questionnaire.questions.items()}

    def show_blanks(text: str) -> str:
        text = TIME_LEFT.sub(r"{what is left of \1 hours}", text)
        return VALUE.sub(lambda blank: f"{{{labels.get(blank[1], blank[1])}}}", text)

    def list_rivals(step: Advice) -> list[int]:
        earlier = steps[: numbers[step.id] - 1]
        return [numbers[other.id] for other in earlier if step.topic and other.topic == step.topic]

    cited = [each.source for step in steps for each in (step, *step.wordings)]
    return render_page(
        "review.html",
        knowledge=knowledge,
        signed_hash=knowledge.hash[:HASH_TO_SIGN],
        edits=knowledge.local.edits if knowledge.local else (),
        rules=rules,
        steps=steps,
        numbers=numbers,
        labels=labels,
        terms=Terms(knowledge.advice.conditions),
        sources={
            key: knowledge.sources[key] for key in sorted({*cited, *(r.source for r in rules)})
        },
        spell_name=spell_name,
        show_blanks=show_blanks,
        list_rivals=list_rivals,
    )


def spell_name(name: str) -> str:
    """Write the name of a step or a condition as words."""
    return " ".join(word.upper() if word in ABBREVIATIONS else word for word in name.split("_"))


def _describe_test(test: Is | Compares) -> str:
    if isinstance(test, Is):
        finding = test.finding
        if finding.is_yes_no or finding.write(test.options) in finding.noted:
            return finding.describe(test.options)
        options = (finding.options[name] for name in finding.list_options(test.options))
        return f"{finding.label}: {' / '.join(options).replace('_', ' ')}"
    label, amount = test.finding.label, test.amount
    if test.value == test.finding.low and test.comparison in ("at_least", "at_most"):
        return f"{label} recorded" if test.comparison == "at_least" else f"{label} {amount}"
    return f"{label} {BOUNDS[test.comparison].format(amount)}"
