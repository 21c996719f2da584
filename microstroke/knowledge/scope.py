"""Reads conditions from YAML, within a scope that says what they may test."""

import math
from collections.abc import Mapping
from dataclasses import field, replace

from microstroke.document import Node
from microstroke.errors import InputError, describe_unknown
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.conditions import (
    COMPARISONS,
    AtLeast,
    Combination,
    Compares,
    Condition,
    Earlier,
    Is,
    Named,
    Newly,
    NotKnown,
    Remark,
    count_tests,
)
from microstroke.knowledge.findings import Choice, Finding, Measure

MOST_TESTS = 20_000  # in one condition, once the named ones in it are written out
WRAPPERS: dict[str, type[NotKnown | Newly]] = {
    "not_known": NotKnown,
    "newly": Newly,
    "earlier": Earlier,
}


@frozen
class Scope:
    """The findings and the named conditions that a file's conditions may use."""

    findings: Mapping[str, Finding]
    named: Mapping[str, Condition] = field(default_factory=dict)
    may_test_unknowns: bool = False

    def read(self, node: Node) -> Condition:
        if len(node.mapping()) != 1:
            raise node.error("a condition has exactly one key; join several with `all` or `any`")
        ((key, body),) = node.mapping().items()
        if key in (*WRAPPERS, "some") and not self.may_test_unknowns:
            raise body.error(
                "only the advice, the syndromes and consultation.yaml may act on what is not known"
            )
        if key in WRAPPERS:
            return WRAPPERS[key](self.read(body))
        if key == "not":
            return self.read(body).negate()
        if key == "meets":
            return body.look_up(self.named, "condition")
        if key in ("all", "any"):
            return Combination(key == "all", self._read_parts(body))
        if key == "some":
            fields = body.fields("at_least of")
            parts = self._read_parts(fields["of"])
            return AtLeast(False, parts, math.ceil(fields["at_least"].number(1, len(parts))))
        finding = self.findings.get(key)
        if isinstance(finding, Choice):
            return Is(finding, read_known_answer(body, finding))
        if isinstance(finding, Measure):
            return read_comparison(body, finding, self.findings)
        raise body.error(describe_unknown(key, "finding", self.findings))

    def read_optional(self, node: Node) -> Condition | None:
        return self.read(node) if node else None

    def read_each(self, entries: Mapping[str, Node]) -> dict[str, Condition]:
        return {name: self.read(node) for name, node in entries.items()}

    def read_remarks(self, node: Node, key: str) -> tuple[Remark, ...]:
        """Read a list of entries, each with a condition under `when` and its words under `key`."""
        entries = (entry.fields(f"when {key}") for entry in node.sequence())
        return tuple((self.read(entry["when"]), entry[key].text()) for entry in entries)

    def define(self, node: Node) -> "Scope":
        """Return the scope with a file's `conditions` added. Each may use those above it."""
        named = dict(self.named)
        scope = replace(self, named=named)
        for name, entry in node.mapping().items():
            condition = scope.read(entry)
            named[name] = Named(True, (condition,), name) if self.may_test_unknowns else condition
        return scope

    def _read_parts(self, node: Node) -> tuple[Condition, ...]:
        parts = tuple(map(self.read, node.sequence()))
        if not 0 < sum(map(count_tests, parts)) <= MOST_TESTS:
            raise node.error(f"expected from 1 to {MOST_TESTS:,} tests")
        return parts


def read_known_answer(node: Node, finding: Finding) -> int:
    """Read an answer as its code, and refuse one that means unknown."""
    text = node.text()
    try:
        code = finding.read(text)
    except InputError as error:
        raise node.error(str(error), error.field) from None
    if code == UNKNOWN:
        raise node.error("must name a known value: nothing may depend on an unknown")
    return code


def read_comparison(node: Node, finding: Measure, findings: Mapping[str, Finding]) -> Condition:
    times = {n: f for n, f in findings.items() if isinstance(f, Measure) and f.is_duration}
    keys = [*COMPARISONS, "counted_from"] if finding.is_duration else [*COMPARISONS]
    bounds = dict(node.keyed_by(keys, "comparison"))
    other = bounds.pop("counted_from").look_up(times, "time") if "counted_from" in bounds else None
    tests = tuple(
        Compares(finding, comparison, bound.number(finding.low, finding.high), other)
        for comparison, bound in bounds.items()
    )
    if not tests:
        raise node.error(f"expected one of {', '.join(COMPARISONS)}")
    return tests[0] if len(tests) == 1 else Combination(True, tests)
