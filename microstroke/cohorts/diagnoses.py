"""Reads a diagnosis from its name, its TOAST class or its ICD code."""

import re
from collections.abc import Iterable
from functools import cache

from microstroke.cohorts.vocabulary import UNLISTED, Phrases, load_vocabulary, plain, split_words
from microstroke.frozen import frozen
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


@frozen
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
        """Read a name, or else codes with any words that agree with them."""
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
        if label is None:
            return _read_condition_codes(text) or _read_names(split_words(text))
        if not words:
            return label
        if (named := load_vocabulary().diagnoses.get("".join(words))) is not None:
            return label if named in (label, UNKNOWN) else (label or named) & named or None
        if all(kind != UNLISTED for kind, _ in _load_title_words(label).find(words)):
            return label if "or" not in (words[0], words[-1]) else None
        return label & (_read_names(words) or UNKNOWN) or None

    def _write(self, code: int) -> str:
        return LABEL_NAMES[code]


def is_only_a_condition(text: str) -> bool:
    """Say whether a mimic is named by its condition, which a patient with a stroke may have too."""
    return plain(text) not in load_vocabulary().diagnoses


def names_untyped_stroke(text: str) -> bool:
    """Say whether a text has a word for a stroke of either kind, such as CVA or POCS."""
    return "stroke" in _load_names().find_kinds(text[:LONGEST_VALUE])


def _read_names(words: list[str]) -> int | None:
    """Read names among words that change nothing, as in `L MCA infarct, cardioembolic`."""
    kinds = {kind for kind, _ in _load_names().find(words)} - {"filler"}
    if not kinds or UNLISTED in kinds:
        return None
    labels = {LABEL_CODES["mimic" if kind == "condition" else kind] for kind in kinds - {"stroke"}}
    if labels <= {UNKNOWN}:
        return UNKNOWN
    # "ICH, to be confirmed" and "TIA/stroke" are both still open.
    label = None if UNKNOWN in labels else _find_common_label(labels)
    return None if label and "stroke" in kinds and not label & ANY_TYPE else label


def _read_condition_codes(text: str) -> int | None:
    """Read the code of a condition such as migraine as a mimic, if no stroke's is beside it."""
    pattern, mimic = ICD10_CODE if ICD10_CODE.search(text) else ICD9_CODE, LABEL_CODES["mimic"]
    codes, words = list(pattern.finditer(text)), split_words(pattern.sub(" ", text))
    first = "".join(codes[0].groups("")) if codes else ""
    is_condition = first.startswith(tuple(load_vocabulary().condition_codes))
    if not is_condition or any(_read_icd_code(code) is not None for code in codes):
        return None
    return mimic if words in ([], ["g"]) or _read_names(words) == mimic else None


def find_mentioned_types(text: str) -> int:
    """Return the stroke types that a text names or codes anywhere, unless it denies something."""
    text, known = normalize_text(text[:LONGEST_VALUE]), load_vocabulary()
    words, mentioned = split_words(text), UNKNOWN
    if set(words).isdisjoint(known.groups["method_words"]["not_done"]):
        coded = map(_read_icd_code, _choose_pattern(text).finditer(text))
        for label in [*map(known.diagnoses.get, words), *coded]:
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
def _load_names() -> Phrases:
    known = load_vocabulary()
    names = {label: [label, *own] for label, own in known.groups["diagnoses"].items()}
    return Phrases(names | known.groups["beside_names"])


@cache
def _load_title_words(label: int) -> Phrases:
    families = load_vocabulary().groups["beside_codes"]
    family = next((n for n in COARSE_TYPES if label & LABEL_CODES[n]), LABEL_NAMES[label])
    return Phrases({"title": families["any"] + families.get(family, [])})
