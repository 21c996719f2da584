"""Finds the estimates in frequencies.yaml that the fit may move, and writes the moved ones back.

An estimate moves by `shifts`, which are counted in its own standard errors and start at zero.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logit

from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Floats
from microstroke.knowledge.document import Node, parse_document
from microstroke.knowledge.findings import Choice, Measure
from microstroke.knowledge.shares import scale_to_shares
from microstroke.knowledge.stroke_types import COARSE_TYPES
from microstroke.knowledge.tables import Table, Term

Terms = tuple[Term, ...]

WEIGHT_ERROR = 0.5  # of a weight's log odds
MOST_ERRORS = 4  # no estimate moves further than this many standard errors
MOST_SHARE_ERROR = 0.4  # of a log share, or a rare one could move without limit
CURVE_ERROR = 0.2  # of a mean, in SDs; that of a log SD is half as large


@dataclass(frozen=True)
class WeightEstimate:
    """A term's weight."""

    node: Node
    term: str
    start: float
    count: int = 1

    def move(self, terms: Terms, shifts: Floats) -> Terms:
        weight = self._shift(shifts)
        return tuple(replace(t, weight=weight) if t.name == self.term else t for t in terms)

    def write(self, shifts: Floats) -> str:
        return f"{{estimated: {self.start:g}, fitted: {self._shift(shifts):.2f}}}"

    def _shift(self, shifts: Floats) -> float:
        return float(expit(logit(self.start) + WEIGHT_ERROR * _limit(shifts)[0]))


@dataclass(frozen=True)
class RowEstimate:
    """One written row of a table. A row for `ischemic` or `hemorrhagic` stands for several."""

    node: Node
    table: Table
    option: int  # of the finding that the table is given
    rows: tuple[int, ...]
    start: Floats  # the shares, or a mean and an SD

    @property
    def count(self) -> int:
        """The number of unknowns that the fit has for this row. Two shares need only one."""
        is_pair = isinstance(self.table.finding, Choice) and len(self.start) == 2
        return 1 if is_pair else len(self.start)

    def move(self, terms: Terms, shifts: Floats) -> Terms:
        """Return the terms with this row moved. Those that it does not touch stay the same."""
        moved: dict[Table, Table] = {}
        values = tuple(self._shift(shifts))

        def update(table: Table) -> Table:
            if table not in moved:
                parent, new = table.parent and update(table.parent), table
                if table.finding is self.table.finding:
                    written = [list(rows) for rows in table.source_rows]
                    for row in self.rows:
                        written[self.option][row] = replace(
                            written[self.option][row], values=values
                        )
                    new = replace(table, source_rows=tuple(map(tuple, written)))
                moved[table] = new if parent is table.parent else replace(new, parent=parent)
            return moved[table]

        def update_term(term: Term) -> Term:
            tables, pictures = (
                tuple(map(update, term.tables)),
                term.pictures and update(term.pictures),
            )
            if (tables, pictures) == (term.tables, term.pictures):
                return term
            return replace(term, tables=tables, pictures=pictures)

        return tuple(map(update_term, terms))

    def write(self, shifts: Floats) -> str:
        fields, values = self.node.mapping(), self._shift(shifts)
        if isinstance(self.table.finding, Choice):
            values = (100 * values).round(1).clip(0.1)
            values[values.argmax()] += 100 - values.sum()
        numbers = dict(zip(self.table.value_names, values, strict=True))
        parts = [f"{name}: {round(numbers[name], 1):g}" for name in fields if name in numbers]
        estimate = ", ".join(f"{number:g}" for number in _read_numbers(fields["estimated"]))
        if len(parts) > 1:
            estimate = f"[{estimate}]"
        return _wrap([*parts, f"size: {fields['size'].text()}", f"estimated: {estimate}"])

    def _shift(self, shifts: Floats) -> Floats:
        shifts, finding = _limit(shifts), self.table.finding
        if isinstance(finding, Measure):
            mean = self.start[0] + CURVE_ERROR * self.start[1] * shifts[0]
            spread = self.start[1] * np.exp(CURVE_ERROR / 2 * shifts[1])
            return np.array(
                [np.clip(mean, finding.low, finding.high), max(spread, finding.step / 2)]
            )
        variances = 1 / (self.start * self.table.patients[self.option, self.rows[0]])
        if self.count == 1:
            shifts, variances = np.r_[shifts, 0], variances.sum(keepdims=True)
        errors = np.sqrt(variances).clip(max=MOST_SHARE_ERROR)
        return scale_to_shares(self.start * np.exp(errors * shifts))


Estimate = WeightEstimate | RowEstimate


def find_estimates(knowledge: Knowledge, text: str) -> list[Estimate]:
    """List the weights and rows that have the key `estimated`."""
    top = parse_document(text, "frequencies.yaml").mapping()
    tables = knowledge.tables | {t.name: t.pictures for t in knowledge.terms if t.pictures}
    found: list[Estimate] = []
    for node in (*top["tables"].mapping().values(), *top["groups"].mapping().values()):
        fields = node.mapping()
        if (weight := fields.get("weight")) and isinstance(weight.value, dict):
            found.append(WeightEstimate(weight, node.key, weight.mapping()["estimated"].number()))
        for block in fields["figures"].sequence() if "figures" in fields else ():
            found += _find_rows(block.mapping(), tables[node.key])
    return found


def rewrite_entries(text: str, entries: list[tuple[Node, str]]) -> str:
    """Replace the braces of some entries with new text, and leave all else as it is written."""
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    for node, braces in sorted(entries, key=lambda entry: -(entry[0].line or 0)):
        assert node.line
        opening = text.index("{", starts[node.line - 1])
        indent = " " * (opening - text.rindex("\n", 0, opening))
        rest = text[text.index("}", opening) + 1 :]
        text = text[:opening] + braces.replace("\n", "\n" + indent) + rest
    return text


def _find_rows(block: dict[str, Node], table: Table) -> Iterator[RowEstimate]:
    option = (
        table.parent.value_names.index(block["when"].text())
        if table.parent and "when" in block
        else 0
    )
    rows = block.get("percent") or block.get("normal")
    for name, node in rows.mapping().items() if rows else ():
        if "estimated" in node.mapping():
            written = [key for key in node.mapping() if key in table.value_names]
            numbers = dict(zip(written, _read_numbers(node.mapping()["estimated"]), strict=True))
            start = np.array(
                [numbers.get(n, 100 - sum(numbers.values())) for n in table.value_names]
            )
            if isinstance(table.finding, Choice):
                start = scale_to_shares(start)
            covered = tuple(table.rows.index(row) for row in COARSE_TYPES.get(name, [name]))
            yield RowEstimate(node, table, option, covered, start)


def _read_numbers(node: Node) -> list[float]:
    return [item.number() for item in (node.value if isinstance(node.value, list) else [node])]


def _limit(shifts: Floats) -> Floats:
    return np.asarray(MOST_ERRORS * np.tanh(shifts / MOST_ERRORS))


def _wrap(parts: list[str]) -> str:
    """Join a row's parts in braces, on several lines if it is long."""
    lines = [parts[0]]
    for part in parts[1:]:
        if len(lines[-1]) + len(part) < 80:
            lines[-1] += f", {part}"
        else:
            lines.append(part)
    return "{" + ",\n".join(lines) + "}"
