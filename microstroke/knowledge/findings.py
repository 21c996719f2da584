"""Defines findings, and turns a typed value into its code. Nothing else does that.

Code 0 is unknown. A choice has one bit per option, so `alert|drowsy` is the two bits together. A
measure counts steps up from the bottom of its range, starting at 1.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache
from unicodedata import normalize

import numpy as np

from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN, Codes, Floats
from microstroke.knowledge.wording import Wording

LONGEST_VALUE = 200
FEWEST_DAYS_SAID = 5  # a shorter span is said in hours
NUMBER = r"([0-9]+(?:[.,][0-9]*)?(?:e[+-]?[0-9]{1,2})?|[.,][0-9]+)"
AMOUNT = re.compile(rf"{NUMBER}\s*([a-z][a-z/ ]*(?:1[.,]73 ?m)?\^?2?)?")
# A time or a glucose, such as 14:10, 10h or 6 mmol, whose first number is no child's age.
ANOTHER_VALUE = re.compile(r"[0-9]:|[0-9] ?(?:h|[ap]m|mmol|mg)(?![a-z])")
LEADING_AMOUNT = re.compile(rf"(<|under)?\s*{NUMBER}\s*([a-z]*)")
BAND = re.compile(rf"{NUMBER}\s*(?:-|\u2013|to)\s*{NUMBER}\s*([a-z]*)")
OPEN_BAND = re.compile(
    rf"(?:>=?|\u2265|over)\s*{NUMBER}|{NUMBER}\s*(?:\+|(?:or|and) (?:over|older))"
)
DURATION = re.compile(
    rf"(?:{NUMBER} ?(?:d|days?) ?)?(?:{NUMBER} ?(?:h|hrs?|hours?) ?)?"
    rf"(?:{NUMBER} ?(?:m|mins?|minutes?)|(?<=h)([0-5][0-9]))?(?: ?ago)?"
)
CLOCK_TIME = re.compile(r"0[0-9]{3}")
SEPARATORS = re.compile(r"[\s_/-]+")


def normalize_text(text: str) -> str:
    """Return a text in lower case and ordinary letter forms, without outer spaces or a last dot.

    Its inner spaces and signs stay, so a number or a time can still be read from it.
    """
    return normalize("NFKC", text).casefold().strip().removesuffix(".")


@lru_cache(maxsize=4096)  # loading the knowledge looks up the same few words thousands of times
def squash_name(text: str) -> str:
    """Return a name or word normalized, and without any spaces, dashes, slashes or underscores.

    It is for looking a word up: `Atrial fibrillation` and `atrial_fibrillation` come out the same.
    """
    return SEPARATORS.sub("", normalize_text(text))


def read_hours(text: str) -> float | None:
    """Read a span that names its units, such as 3h, 70m, 1h10 or 2 days, as hours or else None."""
    if not (match := DURATION.fullmatch(normalize_text(text))) or not any(match.groups()):
        return None
    days, hours, minutes, bare_minutes = (read_decimal(part or "0") for part in match.groups())
    return 24 * days + hours + (minutes + bare_minutes) / 60


def describe_hours(hours: float) -> str:
    """Put a span of time into hours and minutes."""
    whole, minutes = divmod(int(hours * 60 + 1e-6), 60)
    if not whole:
        return f"{minutes} min"
    return f"{whole} h {minutes} min" if minutes else f"{whole} h"


class UnderRangeError(InputError):
    """A value lies under a finding's range and calls for advice, as a child's age does."""

    def __init__(self, message: str, field: str = "", advice: str = "") -> None:
        super().__init__(message, field)
        self.advice = advice


@frozen
class UnderRange:
    """What to say of a value under a number's range, and the words and units that mean one."""

    message: str
    words: frozenset[str]
    units: frozenset[str]


@frozen
class Finding:
    """Something that can be known about a patient. Its answer is held as a small code."""

    name: str
    label: str
    unknown_words: frozenset[str]
    wording: Wording = field(default=Wording({}), kw_only=True, compare=False, repr=False)

    @property
    def code_count(self) -> int:
        raise NotImplementedError

    @property
    def accepted(self) -> str:
        """Say in words which values it takes."""
        raise NotImplementedError

    @property
    def dtype(self) -> np.dtype[np.unsignedinteger]:
        return np.dtype(np.uint8) if self.code_count <= 256 else np.dtype(np.uint16)

    def read(self, text: str) -> int:
        """Return the code of a typed value, or raise an error that names this finding."""
        code = None
        if len(text) <= LONGEST_VALUE:
            code = UNKNOWN if squash_name(text) in self.unknown_words else self._read(text)
        if code is None:
            raise self._refuse(text)
        return code

    def write(self, code: int) -> str:
        """Return the canonical text of a code, which `read` turns back into it."""
        return "unknown" if code == UNKNOWN else self._write(code)

    def describe(self, code: int) -> str:
        """Put a known answer as a physician would note it."""
        raise NotImplementedError

    def denies(self, code: int) -> bool:
        """Say whether an answer is a no."""
        return False

    def describe_value(self, code: int) -> str:
        """Put a known answer without the finding's name, to stand in a sentence."""
        raise NotImplementedError

    def _refuse(self, text: str) -> InputError:
        """Return the error for a value that cannot be read."""
        cause = f"{quote(text)} is not accepted; give {self.accepted}"
        return InputError.about(self.name, self.label, cause)

    def _read(self, text: str) -> int | None:
        raise NotImplementedError

    def _write(self, code: int) -> str:
        raise NotImplementedError


@frozen
class Choice(Finding):
    """A finding whose answer is one of some options, or a set of them."""

    options: dict[str, str]  # name -> label
    spellings: dict[str, int]
    one_option: bool
    # How an option reads in a note, where its label would read badly.
    noted: dict[str, str] = field(default_factory=dict)

    @property
    def code_count(self) -> int:
        return 1 << len(self.options)

    @property
    def is_yes_no(self) -> bool:
        return list(self.options) == ["yes", "no"]

    @property
    def accepted(self) -> str:
        return ", ".join(self.options) + " or unknown"

    def list_options(self, code: int) -> list[str]:
        return [name for bit, name in enumerate(self.options) if code >> bit & 1]

    def describe(self, code: int) -> str:
        if noted := self.noted.get(self._write(code)):
            return noted
        if not self.is_yes_no:
            return self.wording.say(
                "forms.valued", label=self.label, value=self.describe_value(code)
            )
        return (
            self.wording.say("forms.denied", label=self.label) if self.denies(code) else self.label
        )

    def denies(self, code: int) -> bool:
        return self._write(code) == "no"

    def describe_value(self, code: int) -> str:
        return self.wording.join(map(self.options.__getitem__, self.list_options(code)), "either")

    def _read(self, text: str) -> int | None:
        parts = text.split("|")
        if self.one_option and len(parts) > 1:
            return None
        code = 0
        for part in parts:
            # A minus sign would be squashed away, and -1 is a common code for missing.
            bit = self.spellings.get(squash_name(part))
            if bit is None or part.strip().startswith("-"):
                return None
            code |= bit
        return UNKNOWN if code == self.code_count - 1 else code

    def _write(self, code: int) -> str:
        return "|".join(self.list_options(code))


@frozen
class Measure(Finding):
    """A finding whose answer is a number within a range."""

    low: float
    high: float
    step: float = 1
    whole: bool = False
    unit: str = ""
    unit_spellings: frozenset[str] = frozenset()
    note: str = ""
    widest_band: float = 0
    open_band_from: float = math.inf
    is_duration: bool = False  # in hours
    under_range: UnderRange | None = None

    @property
    def code_count(self) -> int:
        return self.code(self.high) + 1

    @property
    def accepted(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        span = f"{kind} from {self.low:g} to {self.high:g} {self.unit}".strip()
        return f"{span} ({self.note})" if self.note else span

    def code(self, value: float) -> int:
        """Return the code of a number."""
        # Rounding down keeps "under 60" true of 59.6.
        return math.floor((value - self.low) / self.step + 1e-6) + 1

    def value(self, code: int) -> float:
        """Return the number that a known code stands for."""
        return round(self.low + (code - 1) * self.step, 6)

    def values(self) -> Floats:
        """Return the number of every code from 1 up."""
        return self.low + np.arange(self.code_count - 1, dtype=np.float64) * self.step

    def decode(self, codes: Codes) -> Floats:
        """Return the numbers that codes stand for, with NaN for an unknown."""
        return np.where(codes == UNKNOWN, np.nan, self.low + (codes - 1.0) * self.step)

    def describe(self, code: int) -> str:
        value = self.describe_value(code)
        value = self.wording.say("forms.ago", span=value) if self.is_duration else value
        return self.wording.say("forms.valued", label=self.label, value=value)

    def describe_value(self, code: int) -> str:
        if self.is_duration and self.value(code) >= 24 * FEWEST_DAYS_SAID:
            return f"{self.value(code) // 24:g} days"
        if self.is_duration:
            return describe_hours(round(self.value(code) * 60) / 60)
        return f"{self._write(code)} {self.unit}".strip()

    def _read(self, text: str) -> int | None:
        value = self._read_number(normalize_text(text))
        if value is None or not self.low <= value <= self.high or (self.whole and value % 1):
            return None
        return self.code(value)

    def _refuse(self, text: str) -> InputError:
        refusal = super()._refuse(text)
        typed = normalize_text(text[:LONGEST_VALUE])
        if self.under_range and self._is_under_range(typed, self.under_range):
            advice = self.under_range.message
            return UnderRangeError(f"{refusal}. {advice}", self.name, advice)
        if self.is_duration and CLOCK_TIME.fullmatch(typed):
            cause = f"{quote(text)} is not accepted; give {self.accepted}, or a span such as 90m"
            return InputError.about(self.name, self.label, f"{cause}, and no time of day")
        return refusal

    def _is_under_range(self, text: str, under: UnderRange) -> bool:
        if not (match := LEADING_AMOUNT.match(text)):
            return squash_name(text) in under.words
        if ANOTHER_VALUE.search(text):
            return False
        value = read_decimal(match[2])
        limit = self.low + 1 if match[1] else self.low  # "under 18" is under a range from 18
        return value < limit or match[3] in under.units

    def _read_number(self, text: str) -> float | None:
        """Read a number with its unit, a narrow band as its middle, or an open one as its start."""
        if self.is_duration:
            if CLOCK_TIME.fullmatch(text):  # 0230 is half past two, and never 230 hours
                return None
            if (hours := read_hours(text)) is not None:
                return hours
        if (match := AMOUNT.fullmatch(text)) and self._is_own_unit(match[2]):
            return read_decimal(match[1])
        if (match := BAND.fullmatch(text)) and self._is_own_unit(match[3]):
            start, end = read_decimal(match[1]), read_decimal(match[2])
            narrow = start >= self.low and 0 < end - start <= self.widest_band
            return (start + end) / 2 if narrow else None
        if match := OPEN_BAND.fullmatch(text):
            start = read_decimal(match[1] or match[2])
            return start if start >= self.open_band_from else None
        return None

    def _is_own_unit(self, unit: str | None) -> bool:
        return not unit or squash_name(unit) in self.unit_spellings

    def _write(self, code: int) -> str:
        return f"{self.value(code):g}"


def select_measures(findings: Mapping[str, Finding]) -> dict[str, Measure]:
    return {name: f for name, f in findings.items() if isinstance(f, Measure)}


def select_yes_no(findings: Mapping[str, Finding]) -> dict[str, Choice]:
    return {name: f for name, f in findings.items() if isinstance(f, Choice) and f.is_yes_no}


def read_decimal(text: str) -> float:
    """Read a number that has a decimal point or a decimal comma."""
    return float(text.replace(",", "."))
