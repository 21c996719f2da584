"""Reads a diagnosis from its name, its TOAST class or its ICD code."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from microstroke.cohorts.vocabulary import UNLISTED, Phrases, load_vocabulary, plain, split_words
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.findings import LONGEST_VALUE, Finding, normalize_text
from microstroke.knowledge.stroke_types import (
    ANY_TYPE,
    COARSE_TYPES,
    HEMORRHAGIC,
    ISCHEMIC,
    LABEL_CODES,
    LABEL_NAMES,
    OUTSIDE_TYPES,
    TYPES,
)

# I63.4, I634, I63.X or I61.-; 434.11, 43411, or 43411.0 from a column of numbers.
CODE_END = r"(?:\.?([0-9]{1,4}))?(?:\.0|\.?x+)?(?![0-9]|[a-z]{3})"
ICD10_CODE = re.compile(rf"(?<![\w.])([a-z][0-9]{{2}}){CODE_END}")
ICD9_CODE = re.compile(rf"(?<![\w.])([0-9]{{3}}|v[0-9]{{2}}){CODE_END}")
ICD_NAME = re.compile(r"icd\W?(?:10|9)\b")
# I60-I69 is a chapter of the classification, and no diagnosis.
CODE_RANGE = re.compile(
    r"\b([a-z0-9])[0-9]{2}(?:\.?[0-9x]{1,2})?\s*(?:[-\u2010-\u2015]|\.\.+|to)\s*\1[0-9]{2}"
)


@dataclass(frozen=True)
class Diagnosis(Finding):
    """Reads a diagnosis like a finding. Its codes are those of `LABEL_CODES`."""

    @property
    def code_count(self) -> int:
        return 256

    @property
    def accepted(self) -> str:
        names = ", ".join([*TYPES, *COARSE_TYPES, *OUTSIDE_TYPES])
        return f"{names}, a TOAST name, or an ICD code with no words but its title"

    def _read(self, text: str) -> int | None:
        if "?" in text:
            return None
        if (named := load_vocabulary().diagnoses.get(plain(text))) is not None:
            return named
        text = ICD_NAME.sub(" ", normalize_text(text))
        if CODE_RANGE.search(text):
            return None
        pattern = _choose_pattern(text)
        # Other conditions may be coded beside the stroke.
        codes = map(_read_icd_code, pattern.finditer(text))
        label = _find_common_label(code for code in codes if code is not None)
        words = split_words(pattern.sub(" ", text))
        if label is None or not words:
            return label
        if (named := load_vocabulary().diagnoses.get("".join(words))) is not None:
            return label if named in (label, UNKNOWN) else (label or named) & named or None
        is_title = all(kind != UNLISTED for kind, _ in _load_title_words(label).find(words))
        return label if is_title and words[-1] != "or" and words[0] != "or" else None

    def _write(self, code: int) -> str:
        return LABEL_NAMES[code]


def find_mentioned_types(text: str) -> int:
    """Return the stroke types that a text names or codes anywhere, unless it denies something."""
    text, known = normalize_text(text[:LONGEST_VALUE]), load_vocabulary()
    words, mentioned = split_words(text), UNKNOWN
    if set(words).isdisjoint(known.method_words["not_done"]):
        for label in map(known.diagnoses.get, words):
            mentioned |= label or UNKNOWN
        for label in map(_read_icd_code, _choose_pattern(text).finditer(text)):
            mentioned |= label or UNKNOWN
    return mentioned & ANY_TYPE


def _choose_pattern(text: str) -> re.Pattern[str]:
    return ICD10_CODE if re.search(r"\b[ig][0-9]{2}", text) else ICD9_CODE


def _read_icd_code(match: re.Match[str]) -> int | None:
    code, known = match[1] + (match[2] or ""), load_vocabulary().icd_codes
    prefixes = (code[:length] for length in range(len(code), 2, -1))
    return next((known[prefix] for prefix in prefixes if prefix in known), None)


def _find_common_label(labels: Iterable[int]) -> int | None:
    """Return what the labels have in common, or None if they disagree or there are none."""
    given = set(labels)
    if given <= {UNKNOWN}:
        return UNKNOWN if given else None
    common, either = 255, 0
    for label in given - {UNKNOWN}:
        common, either = common & label, either | label
    # Two causes of an infarct still agree that it is an infarct.
    return common or next((c for c in (ISCHEMIC, HEMORRHAGIC) if either | c == c), None)


@cache
def _load_title_words(label: int) -> Phrases:
    families = load_vocabulary().beside_codes
    family = next((n for n in COARSE_TYPES if label & LABEL_CODES[n]), LABEL_NAMES[label])
    return Phrases({"title": families["any"] + families.get(family, [])})
