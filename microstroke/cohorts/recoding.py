"""Reads the cells of one column as a finding: by a profile's values, then by the usual words."""

import re
from collections.abc import Iterable
from dataclasses import field, replace
from functools import cache, cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.patterns import is_wildcard, matches, read_number
from microstroke.cohorts.vocabulary import load_vocabulary
from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.findings import LONGEST_VALUE, Choice, Finding, Measure, squash_name
from microstroke.knowledge.questionnaire import Questionnaire

YES, NO = 1, 2
UNREADABLE, UNDECIDED = -1, -2
CODE_AFTER_LABEL = re.compile(r".*\(([A-Z]{2,4})\)\s*")  # "Not asked (NASK)"


@frozen
class Words:
    """The words for yes, no and unknown in one table, folded."""

    truth: dict[str, int]
    unknown: frozenset[str]

    @classmethod
    def usual(cls, questionnaire: Questionnaire) -> "Words":
        """Return the words that hold without a profile."""
        more = load_vocabulary().groups["words"]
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

    def is_unknown_or_no(self, text: str) -> bool:
        return self.is_unknown(text) or self.read_truth(text) == NO


@frozen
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
        """Settle a measure's plain numbers, and words that mean nothing, in one quick pass.

        The rest is left UNDECIDED for `read`, and so is all of a column with listed values.
        """
        target, codes = self.target, np.full(len(texts), UNDECIDED, np.int32)
        if self._listed or self.numbers_of_labels or not isinstance(target, Choice | Measure):
            return codes
        own = target.spellings if isinstance(target, Choice) else ()
        known = [*own, *_list_other_spellings(target.name), *self.words.truth, *self.words.unknown]
        keys = texts.str.to_lowercase().str.replace_many(list(" _/-"), [""])
        is_word = keys.str.contains("^[a-z][a-z0-9]*$") & ~keys.str.starts_with("over")
        codes[(is_word & ~keys.is_in(known)).to_numpy()] = UNREADABLE
        if isinstance(target, Measure) and not target.is_duration:
            is_plain = texts.str.contains(r"^[0-9]{1,20}(?:[.,][0-9]{1,20})?$").to_numpy()
            numbers = texts.filter(is_plain).str.replace(",", ".", literal=True).cast(pl.Float64)
            codes[is_plain] = _code_numbers(target, numbers.to_numpy())
        return codes

    @cached_property
    def _listed(self) -> list[tuple[str, int]]:
        return [*((pattern, UNKNOWN) for pattern in self.missing), *self.values.items()]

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
