"""Finds the estimates in frequencies.yaml that the fit may move, and writes the moved ones back.

An estimate moves by `shifts`, which are counted in its own standard errors and start at zero.
"""

import re
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logit

from microstroke.document import Node, parse_document
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Floats
from microstroke.knowledge.findings import Choice, Measure
from microstroke.knowledge.shares import scale_to_shares
from microstroke.knowledge.tables import Lesions, SourceRow, Table, Term, replace_tables

Terms = tuple[Term, ...]

WEIGHT_ERROR = 0.5  # of a weight's log odds
MOST_ERRORS = 4  # no estimate moves further than this many standard errors
MOST_SHARE_ERROR = 0.4  # of a log share, or a rare one could move without limit
CURVE_ERROR = 0.2  # of a mean, in SDs; that of a log SD is half as large


@dataclass(frozen=True)
class WeightEstimate:
    """The weight of a term, or of the lesions."""

    node: Node
    owner: str
    start: float
    count: int = 1

    def move(self, terms: Terms, shifts: Floats) -> Terms:
        weight = self._shift(shifts)
        if self.owner == "lesions":
            return replace_tables(
                terms, lambda t: replace(t, weight=weight) if isinstance(t, Lesions) else t
            )
        return tuple(replace(t, weight=weight) if t.name == self.owner else t for t in terms)

    def write(self, shifts: Floats) -> str:
        return f"{{estimated: {self.start:g}, fitted: {self._shift(shifts):.2f}}}"

    def _shift(self, shifts: Floats) -> float:
        return float(expit(logit(self.start) + WEIGHT_ERROR * _limit(shifts)[0]))


@dataclass(frozen=True)
class RowEstimate:
    """One written row of a table. It may stand for several, as one for `ischemic` does."""

    node: Node
    table: Table
    patients: float
    start: Floats  # the shares, or a mean and an SD

    @property
    def count(self) -> int:
        """The number of unknowns that the fit has for this row. Two shares need only one."""
        if isinstance(self.table.finding, Measure):
            return 2
        return 1 if len(self.start) == 2 else int(np.count_nonzero(self.start))

    def move(self, terms: Terms, shifts: Floats) -> Terms:
        """Return the terms with this row moved. Those that it does not touch stay the same."""
        values = tuple(self._shift(shifts))

        def move_row(row: SourceRow) -> SourceRow:
            return replace(row, values=values) if row.entry is self.node else row

        def move_table(table: Table) -> Table:
            if table.finding is not self.table.finding:
                return table
            moved = tuple(tuple(map(move_row, rows)) for rows in table.source_rows)
            return replace(table, source_rows=moved)

        return replace_tables(terms, move_table)

    def write(self, shifts: Floats) -> str:
        fields, values = self.node.mapping(), self._shift(shifts)
        if isinstance(self.table.finding, Choice):
            percents = 100 * values
            values = np.where(percents < 0.3, percents.round(2), percents.round(1))
            values[values.argmax()] += 100 - values.sum()
        else:
            values = values.round(1)
        numbers = dict(zip(self.table.value_names, values, strict=True))
        parts = [f"{name}: {round(numbers[name], 2):g}" for name in fields if name in numbers]
        estimate = ", ".join(f"{number:g}" for number in _read_numbers(fields["estimated"]))
        if len(parts) > 1:
            estimate = f"[{estimate}]"
        size = [f"size: {fields['size'].text()}"] if "size" in fields else []
        return _wrap([*parts, *size, f"estimated: {estimate}"])

    def _shift(self, shifts: Floats) -> Floats:
        shifts, finding = _limit(shifts), self.table.finding
        if isinstance(finding, Measure):
            mean = self.start[0] + CURVE_ERROR * self.start[1] * shifts[0]
            spread = self.start[1] * np.exp(CURVE_ERROR / 2 * shifts[1])
            return np.array(
                [np.clip(mean, finding.low, finding.high), max(spread, finding.step / 2)]
            )
        moved, is_possible = self.start.copy(), self.start > 0
        variances = 1 / (self.start[is_possible] * self.patients)
        if self.count == 1:
            shifts, variances = np.r_[shifts, 0], variances.sum(keepdims=True)
        moved[is_possible] *= np.exp(np.sqrt(variances).clip(max=MOST_SHARE_ERROR) * shifts)
        return scale_to_shares(moved)


Estimate = WeightEstimate | RowEstimate


def find_estimates(knowledge: Knowledge, text: str) -> list[Estimate]:
    """List the weights and rows that have the key `estimated`."""
    top = parse_document(text, "frequencies.yaml").mapping()
    found: list[Estimate] = []
    for node in (
        top["lesions"],
        *top["tables"].mapping().values(),
        *top["groups"].mapping().values(),
    ):
        if (weight := node.mapping().get("weight")) and isinstance(weight.value, dict):
            found.append(WeightEstimate(weight, node.key, weight.mapping()["estimated"].number()))
    for table in (knowledge.lesions, *knowledge.tables.values()):
        rows = (row.entry for rows in table.source_rows for row in rows)
        for node, patients in dict(zip(rows, table.patients.ravel(), strict=True)).items():
            if "estimated" in node.mapping():
                found.append(RowEstimate(node, table, patients, _read_start(node, table)))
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


def _read_start(node: Node, table: Table) -> Floats:
    """Read the estimate that a row's fit starts from."""
    written = [key for key in node.mapping() if key in table.value_names]
    numbers = dict(zip(written, _read_numbers(node.mapping()["estimated"]), strict=True))
    if written == ["yes"]:
        numbers["no"] = 100 - numbers["yes"]
    start = np.array([numbers.get(name, 0) for name in table.value_names])
    return scale_to_shares(start) if isinstance(table.finding, Choice) else start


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
