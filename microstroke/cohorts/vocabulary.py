"""Column names, values and diagnoses as tables spell them, from registry/vocabulary.yaml."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from unicodedata import combining, normalize

from microstroke.files import find_shipped
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.document import Node, parse_document, read_texts
from microstroke.knowledge.findings import Finding, normalize_text
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.stroke_types import (
    COARSE_TYPES,
    HEMORRHAGIC,
    ISCHEMIC,
    LABEL_CODES,
    LABEL_NAMES,
    OUTSIDE_TYPES,
    TYPES,
)

PUNCTUATION = re.compile(r"[\W_]+")
WORD = re.compile(r"[^\W\d_]+|\d+")
CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
# I63.4, I634, I63.X or I61.-; 434.11, 43411, or 43411.0 from a column of numbers.
CODE_END = r"(?:\.?([0-9]{1,4}))?(?:\.0|\.?x+)?(?![0-9]|[a-z]{3})"
ICD10_CODE = re.compile(rf"(?<![\w.])([a-z][0-9]{{2}}){CODE_END}")
ICD9_CODE = re.compile(rf"(?<![\w.])([0-9]{{3}}|v[0-9]{{2}}){CODE_END}")
ICD_NAME = re.compile(r"icd\W?(?:10|9)\b")


@lru_cache(maxsize=20_000)
def plain(name: str) -> str:
    """Return a column name or diagnosis without letter case, spacing or punctuation."""
    return PUNCTUATION.sub("", normalize_text(name))


def words_in(text: str) -> list[str]:
    """Return the words and numbers of a text, in lower case and without accents."""
    letters = normalize("NFKD", CAMEL_CASE.sub(" ", text)).casefold()
    return WORD.findall(
        letters if letters.isascii() else "".join(c for c in letters if not combining(c))
    )


class Phrases:
    """Finds listed phrases among a text's words. Each has a kind, and the longest is taken."""

    def __init__(self, kinds: dict[str, list[str]]) -> None:
        self._kinds = {
            (" ".join(words_in(phrase)), phrase.endswith("*")): kind
            for kind, phrases in kinds.items()
            for phrase in phrases
        }
        self._longest = max(phrase.count(" ") for phrase, _ in self._kinds) + 1

    def find(self, words: list[str]) -> list[tuple[str | None, str]]:
        """Return each phrase after its kind, and each other word after None."""
        found, start = [], 0
        while start < len(words):
            for end in range(min(start + self._longest, len(words)), start, -1):
                phrase = " ".join(words[start:end])
                stems = ((phrase[: len(phrase) - cut], True) for cut in range(len(words[end - 1])))
                if kind := next(
                    filter(None, map(self._kinds.get, [(phrase, False), *stems])), None
                ):
                    break
            found.append((kind, phrase))
            start = end
        return found


@dataclass(frozen=True)
class Diagnosis(Finding):
    """The one reader of a diagnosis. Its codes are those of knowledge/labels.py."""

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
        if (named := vocabulary().diagnoses.get(plain(text))) is not None:
            return named
        text = ICD_NAME.sub(" ", normalize_text(text))
        pattern = ICD10_CODE if re.search(r"\b[ig][0-9]{2}", text) else ICD9_CODE
        # Other conditions may be coded beside the stroke.
        codes = map(_read_icd_code, pattern.finditer(text))
        label = _common_label(code for code in codes if code is not None)
        words = words_in(pattern.sub(" ", text))
        if label is None or not words:
            return label
        if (named := vocabulary().diagnoses.get("".join(words))) is not None:
            return label if named in (label, UNKNOWN) else (label or named) & named or None
        is_title = all(kind for kind, _ in _title_words(label).find(words))
        return label if is_title and words[-1] != "or" and words[0] != "or" else None

    def _write(self, code: int) -> str:
        return LABEL_NAMES[code]


def _read_icd_code(match: re.Match[str]) -> int | None:
    code, known = match[1] + (match[2] or ""), vocabulary().icd_codes
    prefixes = (code[:length] for length in range(len(code), 2, -1))
    return next((known[prefix] for prefix in prefixes if prefix in known), None)


def _common_label(labels: Iterable[int]) -> int | None:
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
def _title_words(label: int) -> Phrases:
    families = vocabulary().beside_codes
    family = next((n for n in COARSE_TYPES if label & LABEL_CODES[n]), LABEL_NAMES[label])
    return Phrases({"title": families["any"] + families.get(family, [])})


@dataclass(frozen=True)
class Vocabulary:
    """The file's entries. Names in its plain lists are passed through `plain`."""

    id_columns: list[str]
    national_id_columns: list[str]
    summary_ids: list[str]
    site_columns: list[str]
    diagnosis_columns: list[str]
    code_columns: list[str]
    cause_columns: list[str]
    method_columns: list[str]
    time_units: list[str]
    number_words: list[str]
    lasting_findings: list[str]
    personal_findings: list[str]
    episode_words: list[str]
    episode_fillers: list[str]
    unknown_boxes: list[str]
    side_sheets: list[str]
    period_words: list[str]
    identifying_columns: list[str]
    patient_columns: list[str]
    counter_columns: list[str]
    not_id_endings: list[str]
    words: dict[str, list[str]]
    contexts: dict[str, list[str]]
    beside_codes: dict[str, list[str]]
    methods: dict[str, list[str]]
    method_words: dict[str, list[str]]
    coma_bands: dict[str, list[str]]
    coma_columns: dict[str, list[str]]
    diagnosis_names: dict[str, list[str]]
    diagnoses: dict[str, int]
    icd_codes: dict[str, int]

    @property
    def label_columns(self) -> list[str]:
        """The names of all the columns that give a diagnosis."""
        return [*self.diagnosis_columns, *self.code_columns, *self.cause_columns]


def diagnosis_reader(questionnaire: Questionnaire) -> Diagnosis:
    return Diagnosis("diagnosis", "diagnosis", questionnaire.unknown_words)


@cache
def vocabulary() -> Vocabulary:
    path = find_shipped("registry") / "vocabulary.yaml"
    top = parse_document(path.read_text("utf-8"), str(path)).mapping()

    def read_lists(node: Node) -> dict[str, list[str]]:
        return {key: read_texts(own) for key, own in node.mapping().items()}

    def read_labels(key: str) -> dict[str, int]:
        entries = top[key].keyed_by(LABEL_CODES, "diagnosis")
        return {
            plain(w): LABEL_CODES[name] for name, node in entries.items() for w in read_texts(node)
        }

    lists = {
        key: [plain(name) for name in read_texts(node)]
        for key, node in top.items()
        if isinstance(node.value, list)
    }
    return Vocabulary(
        **lists,
        words=read_lists(top["words"]),
        contexts=read_lists(top["contexts"]),
        beside_codes=read_lists(top["beside_codes"]),
        methods=read_lists(top["methods"]),
        method_words=read_lists(top["method_words"]),
        coma_bands=read_lists(top["coma_scale"].mapping()["bands"]),
        coma_columns=read_lists(top["coma_scale"].mapping()["columns"]),
        diagnosis_names=read_lists(top["diagnoses"]),
        diagnoses=LABEL_CODES | read_labels("diagnoses"),
        icd_codes=read_labels("icd_codes"),
    )
