"""Reads the cells of one column as a finding: by a profile's values, then by the usual words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.patterns import DATE_SPAN, SPAN, is_wildcard, matches, read_number
from microstroke.cohorts.vocabulary import load_vocabulary
from microstroke.errors import InputError
from microstroke.knowledge.cases import UNKNOWN, Mask
from microstroke.knowledge.findings import LONGEST_VALUE, Choice, Finding, Measure, squash_name
from microstroke.knowledge.questionnaire import Questionnaire

YES, NO = 1, 2
UNREADABLE, UNDECIDED = -1, -2
CODE_AFTER_LABEL = re.compile(r".*\(([A-Z]{2,4})\)\s*")  # "Not asked (NASK)"
NOT_ALPHANUMERIC = "[^a-z0-9]+"


@dataclass(frozen=True)
class Words:
    """The words for yes, no and unknown in one table, folded."""

    truth: dict[str, int]
    unknown: frozenset[str]

    @classmethod
    def usual(cls, questionnaire: Questionnaire) -> "Words":
        """Return the words that hold without a profile."""
        more = load_vocabulary().words
        truth = {
            squash_name(w): code for key, code in (("yes", YES), ("no", NO)) for w in more[key]
        }
        unknown = questionnaire.unknown_words.union(map(squash_name, more["unknown"]))
        return cls(truth | questionnaire.truth_words, unknown)

    def add_truth(self, own: dict[str, int]) -> "Words":
        """Add a profile's words. Once one is a number, 1 and 0 lose their usual meaning."""
        numbers = {f"{n:.1f}": code for w, code in own.items() if (n := read_number(w)) is not None}
        usual = {w: c for w, c in self.truth.items() if not numbers or read_number(w) is None}
        return replace(self, truth=usual | numbers | {squash_name(w): c for w, c in own.items()})

    def read_truth(self, text: str) -> int | None:
        # A minus sign would fold away, and -1 is a common code for missing.
        if text.strip().startswith("-"):
            return None
        number = read_number(text)
        return self.truth.get(squash_name(text) if number is None else f"{number:g}")

    def is_unknown(self, text: str) -> bool:
        match = CODE_AFTER_LABEL.fullmatch(text[:LONGEST_VALUE])
        return squash_name(match[1] if match else text) in self.unknown


@dataclass(frozen=True)
class Recoding:
    """Reads one column's texts as a finding's codes."""

    target: Finding
    words: Words
    missing: Iterable[str] = ()
    values: dict[str, int] = field(default_factory=dict)
    no_may_be_missing: bool = False
    numbers_of_labels: dict[str, str] = field(default_factory=dict)  # in Stata and SPSS

    @property
    def accepted(self) -> str:
        listed = ", ".join(pattern for pattern in self.values if pattern)
        if re.search(r"\b[0-9]+ ?- ?[0-9]+\b", listed):
            listed += " (a span is written 3..8)"
        return f"{listed}, or {self.target.accepted}" if listed else self.target.accepted

    @property
    def is_one_sided(self) -> bool:
        """Whether the column is known to give only some answers, so that the others are unknown."""
        hides_some = any(
            code == UNKNOWN and (is_wildcard(pattern) or self.words.read_truth(pattern))
            for pattern, code in self.values.items()
        )
        if hides_some and isinstance(self.target, Choice):
            # `{Y: yes, N: no, "*": unknown}` hides no answer.
            codes = [*self.values.values(), *map(self.read, self.target.options)]
            hides_some = int(np.bitwise_or.reduce(codes)) < self.target.code_count - 1
        return self.no_may_be_missing or hides_some

    def read(self, text: str) -> int:
        code = self.read_listed(text)
        code = self._read_usual(text) if code is None else code
        return UNKNOWN if self.no_may_be_missing and code == NO else code

    def is_blank(self, text: str) -> bool:
        """Say whether a cell is empty, or says in the usual words or the profile's that it is."""
        return self.words.is_unknown(text) or self.read_listed(text) == UNKNOWN

    def read_listed(self, text: str) -> int | None:
        """Return what the profile says of a value, or of the number behind its label."""
        for spelling in dict.fromkeys([text, self.numbers_of_labels.get(text, text)]):
            for pattern, code in self._listed:
                if matches(pattern, spelling, self.words.truth):
                    return code
        return None

    def sift(self, texts: pl.Series) -> NDArray[np.int32]:
        """Read many texts at once where that is simple, and leave the rest UNDECIDED for `read`.

        What is decided here is a plain number, or a text that cannot be any accepted spelling.
        """
        codes = np.full(len(texts), UNDECIDED, np.int32)
        patterns = [pattern for pattern, _ in self._listed]
        is_simple = not any(is_wildcard(p) or DATE_SPAN.fullmatch(p) for p in patterns)
        if not (is_simple and isinstance(self.target, Choice | Measure)) or self.numbers_of_labels:
            return codes
        is_plain = texts.str.contains(r"^[0-9]{1,20}(?:[.,][0-9]{1,20})?$").to_numpy()
        with_points = texts.str.replace(",", ".", literal=True)
        numbers = with_points.cast(pl.Float64, strict=False).to_numpy()
        if isinstance(self.target, Measure):
            codes[is_plain] = _code_numbers(self.target, numbers[is_plain])
            may_be_read = r"(?i)^\s*(?:[0-9.,>]|over)"
        else:
            codes[is_plain] = UNREADABLE
            may_be_read = r"\||^\s*\+?[0-9.,_eE+-]+\s*$"
        is_odd = texts.str.contains(rf"[^ -~]|\([A-Z]+\)|^\s+[-+]|^[-+].*[\s_]|{may_be_read}")
        others = np.flatnonzero(~(is_plain | is_odd.to_numpy()))
        codes[others[~self._find_spellings(texts.gather(others))]] = UNREADABLE
        for pattern in [*patterns, *self._number_spellings]:
            ends = span.groups() if (span := SPAN.fullmatch(pattern)) else (pattern, pattern)
            low, high = map(read_number, ends)
            if low is not None and high is not None:
                codes[(low <= numbers) & (numbers <= high)] = UNDECIDED
        return codes

    @cached_property
    def _listed(self) -> list[tuple[str, int]]:
        return [*((pattern, UNKNOWN) for pattern in self.missing), *self.values.items()]

    @cached_property
    def _all_spellings(self) -> list[str]:
        own = self.target.spellings if isinstance(self.target, Choice) else ()
        return [
            *own,
            *_list_other_spellings(self.target.name),
            *self.words.truth,
            *self.words.unknown,
            *(squash_name(p) for p, _ in self._listed),
        ]

    def _find_spellings(self, texts: pl.Series) -> Mask:
        """Say which ASCII texts have the letters and digits of some accepted spelling."""
        known = {re.sub(NOT_ALPHANUMERIC, "", word) for word in self._all_spellings}
        found = np.ones(len(texts), np.bool_)
        if all(word.isalpha() or word.isdigit() for word in known if word):
            found = ~texts.str.contains("[A-Za-z].*[0-9]|[0-9].*[A-Za-z]").to_numpy()  # quicker
        keys = texts.filter(found).str.to_lowercase().str.replace_all(NOT_ALPHANUMERIC, "")
        found[found] = keys.is_in(list(known)).to_numpy()
        return found

    @property
    def _number_spellings(self) -> list[str]:
        return [word for word in self._all_spellings if word[:1].isdigit()]

    def _read_usual(self, text: str) -> int:
        """Read a value that the profile does not list."""
        target, is_number = self.target, read_number(text) is not None
        # Once a profile gives numbers a meaning, 1 and 0 no longer mean yes and no.
        if is_number and self._lists_numbers and not isinstance(target, Measure):
            raise InputError("an unlisted code")
        if isinstance(target, Choice) and target.is_yes_no:
            if truth := self.words.read_truth(text):
                return truth
            if is_number and not self.words.is_unknown(text):
                raise InputError("an unlisted code")
        try:
            return target.read(text)
        except InputError:
            if self.words.is_unknown(text):
                return UNKNOWN
            if answer := _list_other_spellings(target.name).get(squash_name(text)):
                return target.read(answer)
            # The ends of a scale often have labels, such as "No symptoms" for an NIHSS of 0.
            number = self.numbers_of_labels.get(text, "")
            if isinstance(target, Measure) and read_number(number) in (target.low, target.high):
                return target.read(number)
            raise

    @cached_property
    def _lists_numbers(self) -> bool:
        patterns = (pattern for pattern, code in self.values.items() if code)
        return any(read_number(pattern.partition("..")[0]) is not None for pattern in patterns)


@cache
def _list_other_spellings(finding: str) -> dict[str, str]:
    answers = load_vocabulary().finding_values.get(finding, {})
    return {squash_name(word): answer for answer, words in answers.items() for word in words}


def _code_numbers(measure: Measure, numbers: NDArray[np.float64]) -> NDArray[np.int32]:
    """Return the codes of many plain numbers at once, as `Measure.read` would give them."""
    fits = (measure.low <= numbers) & (numbers <= measure.high)
    if measure.whole:
        fits &= numbers % 1 == 0
    steps = np.floor((numbers - measure.low) / measure.step + 1e-6)
    return np.where(fits, steps + 1, UNREADABLE).astype(np.int32)
