"""Reads a column of any table as numbers or as categories."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from microstroke.cohorts.patterns import matches, read_number
from microstroke.cohorts.recoding import YES, Words
from microstroke.errors import InputError, quote
from microstroke.file_formats.columns import Column
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Codes, Floats, Indices, Mask
from microstroke.knowledge.findings import Finding, Measure, normalize_text, squash_name
from microstroke.knowledge.questionnaire import Questionnaire

YES_NO = ("no", "yes")
MOST_LEVELS = 20  # rarer ones share the absence of all others
# A bound, such as <5 or 89+, is read as itself.
QUANTITY = re.compile(
    r"[<>\u2264\u2265]?=? ?([-+]?[0-9.,]+(?:e[-+]?[0-9]+)?)\+? ?([%a-z][a-z/2]*)?"
)
GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")
PRESSURE = re.compile(r"\s*([0-9]{2,3}) ?/ ?([0-9]{2,3})\s*")
MISSING_CODE = re.compile("-?9+")
LARGEST = 1e15


@frozen
class Variable:
    """One column as numbers or as categories."""

    name: str
    values: Floats  # NaN where missing; for categories, the place among `levels`
    levels: tuple[str, ...] | None = None

    @property
    def known(self) -> Mask:
        return ~np.isnan(self.values)

    @property
    def distinct(self) -> int:
        return len(np.unique(self.values[self.known]))

    def take(self, rows: Mask | Indices) -> "Variable":
        return replace(self, values=self.values[rows])

    def write(self, value: float) -> str:
        if np.isnan(value):
            return "missing"
        return self.levels[int(value)] if self.levels else f"{value:.10g}"

    def read_value(self, text: str, truth_words: dict[str, int]) -> float | None:
        """Return the value that a user means by a text, if there is one."""
        if self.levels is None:
            return read_number(text)
        if self.levels == YES_NO and squash_name(text) in truth_words:
            return float(truth_words[squash_name(text)] == YES)
        keys = [_simplify(level) for level in self.levels]
        return float(keys.index(_simplify(text))) if _simplify(text) in keys else None

    @property
    def column_levels(self) -> Sequence[int | None]:
        """The category that each of its columns marks. A number has one column, and None."""
        if self.levels is None:
            return [None]
        counts = np.bincount(self.values[self.known].astype(np.intp))
        commonest = np.argsort(-counts, kind="stable")[: min(MOST_LEVELS, np.count_nonzero(counts))]
        levels = sorted(commonest.tolist())
        return levels[1:] if len(levels) == 2 else levels  # of two, the second tells the first

    def encode(self) -> Floats:
        """Return [row, column]. No label is used, so this may be done before the folds."""
        values = self.values[:, None]
        if self.levels is None:
            return values
        return np.where(np.isnan(values), np.nan, values == self.column_levels)


def convert_finding(finding: Finding, codes: Codes) -> Variable:
    if isinstance(finding, Measure):
        return Variable(finding.name, finding.decode(codes))
    words = {code: finding.write(code) for code in range(1, finding.code_count - 1)}
    levels = tuple(sorted(words.values()))
    places = [
        levels.index(words[code]) if code in words else np.nan for code in range(finding.code_count)
    ]
    return Variable(finding.name, np.take(places, codes), levels)


def read_variable(
    name: str, column: Column, questionnaire: Questionnaire, missing_codes: Collection[str]
) -> tuple[Variable, Mask]:
    """Return the variable, and the rows that hold something else in a column of numbers."""
    words, unknown = Words.usual(questionnaire), questionnaire.unknown_words
    truth = words.truth
    counts = {
        text: count
        for text, count in column.counts().items()
        if squash_name(text) not in unknown
        and not any(matches(code, text, truth) for code in missing_codes)
    }
    values: dict[str, float]
    levels: tuple[str, ...] | None = None
    if all(squash_name(text) in truth and "-" not in text for text in counts):
        values, levels = {text: truth[squash_name(text)] == YES for text in counts}, YES_NO
    elif not (values := _read_numbers(name, counts)):
        spellings = {
            _simplify(text): " ".join(text.split())
            for text in sorted(counts, key=counts.__getitem__)
        }
        places = {key: place for place, key in enumerate(sorted(spellings))}
        values = {text: places[_simplify(text)] for text in counts}
        levels = tuple(spellings[key] for key in places)
    by_text = np.array([values.get(text, np.nan) for text in column.texts], np.float64)
    slips = column.where(
        lambda text: text in counts and text not in values and not words.is_unknown(text)
    )
    return Variable(name, column.mapped(by_text), levels), slips


def split_pressures(name: str, column: Column) -> dict[str, Column]:
    """Split a column of readings such as 151/94 in two. Any other is returned as it is."""
    readings = [PRESSURE.fullmatch(text) for text in column.texts]
    if sum(int(match[1]) > int(match[2]) for match in readings if match) <= len(readings) / 2:
        return {name: column}
    parts = {}
    for n, part in enumerate(("systolic", "diastolic"), 1):
        texts = [m[n] if m else text for m, text in zip(readings, column.texts, strict=True)]
        parts[f"{name} {part}"] = Column(pl.Series(texts), column.index)
    return parts


def find_stray_code(variable: Variable) -> float | None:
    """Return a repeated -9 or 999 that lies far from all the other values, if there is one."""
    values, counts = np.unique(variable.values[variable.known], return_counts=True)
    if variable.levels or len(values) <= 2:
        return None
    for end, rest in ((0, values[1:]), (-1, values[:-1])):
        is_far = np.abs(rest - values[end]).min() > np.ptp(rest) or values[end] < 0 <= rest.min()
        if is_far and counts[end] > 1 and MISSING_CODE.fullmatch(variable.write(values[end])):
            return float(values[end])
    return None


def _read_numbers(name: str, counts: dict[str, int]) -> dict[str, float]:
    """Return each text's number, or nothing if most are no numbers. They may share a unit."""
    parts = {text: match for text in counts if (match := QUANTITY.fullmatch(normalize_text(text)))}
    units: Counter[str | None] = Counter()
    for text, match in parts.items():
        units[match[2]] += counts[text]
    usual = [None, *(unit for unit, _ in units.most_common(1))]
    digits = {text: match[1] for text, match in parts.items() if match[2] in usual}
    share = sum(map(counts.__getitem__, digits)) / sum(counts.values())
    if share < (0.5 if len(counts) > MOST_LEVELS else 0.9):
        return {}
    with_comma = [number for number in digits.values() if "," in number]
    if with_comma and all(map(GROUPED.fullmatch, with_comma)):
        if not any("." in number or number.count(",") > 1 for number in digits.values()):
            raise InputError(
                f"in column {quote(name)} the comma of {quote(with_comma[0])} may mark "
                "thousands or decimals; save it without a thousands separator or a decimal comma"
            )
        digits = {text: number.replace(",", "") for text, number in digits.items()}
    numbers = {text: read_number(number) for text, number in digits.items()}
    return {text: n for text, n in numbers.items() if n is not None and abs(n) < LARGEST}


def _simplify(text: str) -> str:
    return " ".join(normalize_text(text).replace("_", " ").split())
