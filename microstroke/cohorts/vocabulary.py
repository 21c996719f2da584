"""Loads registry/vocabulary.yaml: how tables spell their column names, values and diagnoses."""

import re
from dataclasses import fields
from functools import cache, lru_cache
from typing import Any
from unicodedata import combining, normalize

from microstroke.document import Node, parse_document, read_texts
from microstroke.files import find_shipped
from microstroke.frozen import frozen
from microstroke.knowledge.findings import normalize_text
from microstroke.knowledge.stroke_types import LABEL_CODES

UNLISTED = "unlisted"  # the kind of a word that is in no list
PUNCTUATION = re.compile(r"[\W_]+")
WORD = re.compile(r"[^\W\d_]+|\d+")
CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


@lru_cache(maxsize=20_000)
def plain(name: str) -> str:
    """Return a column name or diagnosis without letter case, spacing or punctuation."""
    return PUNCTUATION.sub("", normalize_text(name))


def split_words(text: str) -> list[str]:
    """Return the words and numbers of a text, in lower case and without accents."""
    letters = normalize("NFKD", CAMEL_CASE.sub(" ", text)).casefold()
    return WORD.findall(
        letters if letters.isascii() else "".join(c for c in letters if not combining(c))
    )


class Phrases:
    """Finds listed phrases among a text's words. Each has a kind, and the longest is taken."""

    def __init__(self, kinds: dict[str, list[str]]) -> None:
        self._kinds = {
            (" ".join(split_words(phrase)), phrase.endswith("*")): kind
            for kind, phrases in kinds.items()
            for phrase in phrases
        }
        self._longest = max(phrase.count(" ") for phrase, _ in self._kinds) + 1

    def find(self, words: list[str]) -> list[tuple[str, str]]:
        """Return each phrase after its kind, and each other word after UNLISTED."""
        found, start = [], 0
        while start < len(words):
            for end in range(min(start + self._longest, len(words)), start, -1):
                phrase = " ".join(words[start:end])
                stems = ((phrase[: len(phrase) - cut], True) for cut in range(len(words[end - 1])))
                kinds = map(self._kinds.get, [(phrase, False), *stems])
                if kind := next(filter(None, kinds), None):
                    break
            found.append((kind or UNLISTED, phrase))
            start = end
        return found

    def find_kinds(self, text: str) -> set[str]:
        return {kind for kind, _ in self.find(split_words(text))}


@frozen
class TableVocabulary:
    """The file's entries. Names in its plain lists are passed through `plain`."""

    id_columns: list[str]
    national_id_columns: list[str]
    doubtful_id_columns: list[str]
    more_site_columns: list[str]
    more_diagnosis_columns: list[str]
    summary_ids: list[str]
    site_columns: list[str]
    admitted_columns: list[str]
    birth_columns: list[str]
    unit_words: list[str]
    units: list[str]
    condition_codes: list[str]
    timepoint_columns: list[str]
    date_fillers: list[str]
    diagnosis_columns: list[str]
    subtype_columns: list[str]
    code_columns: list[str]
    undetermined_causes: list[str]
    other_diagnosis_words: list[str]
    cause_columns: list[str]
    method_columns: list[str]
    time_units: list[str]
    number_words: list[str]
    lasting_findings: list[str]
    personal_findings: list[str]
    earlier_stroke_findings: list[str]
    defined_findings: list[str]
    denying_words: list[str]
    stroke_drugs: list[str]
    preventive_drugs: list[str]
    looking_back_words: list[str]
    before_words: list[str]
    numbering_words: list[str]
    first_contact_words: list[str]
    admission_words: list[str]
    unknown_box_words: list[str]
    none_boxes: list[str]
    episode_words: list[str]
    episode_fillers: list[str]
    unknown_boxes: list[str]
    side_sheets: list[str]
    period_words: list[str]
    identifying_columns: list[str]
    patient_columns: list[str]
    counter_columns: list[str]
    not_id_endings: list[str]
    care_findings: list[str]
    words: dict[str, list[str]]
    finding_columns: dict[str, list[str]]
    finding_values: dict[str, dict[str, list[str]]]
    beside_names: dict[str, list[str]]
    time_columns: dict[str, list[str]]
    time_names: dict[str, list[str]]
    months: dict[str, list[str]]
    contexts: dict[str, list[str]]
    title_words: dict[str, list[str]]
    column_words: dict[str, list[str]]
    beside_codes: dict[str, list[str]]
    methods: dict[str, list[str]]
    method_words: dict[str, list[str]]
    coma_columns: dict[str, list[str]]
    diagnosis_names: dict[str, list[str]]
    diagnoses: dict[str, int]
    icd_codes: dict[str, int]

    @property
    def label_columns(self) -> list[str]:
        """The names of all the columns that give a diagnosis."""
        refining = self.subtype_columns + self.code_columns + self.cause_columns
        return self.diagnosis_columns + refining


def find_column_words(name: str) -> set[str]:
    """Return the kinds of `column_words` that a name holds."""
    return _load_column_words().find_kinds(name)


@cache
def _load_column_words() -> Phrases:
    return Phrases(load_vocabulary().column_words)


@cache
def load_vocabulary() -> TableVocabulary:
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
    kinds = (own.name for own in fields(TableVocabulary) if own.type == dict[str, list[str]])
    entries: dict[str, Any] = lists | {key: read_lists(top[key]) for key in kinds if key in top}
    entries |= {
        "finding_values": {k: read_lists(n) for k, n in top["finding_values"].mapping().items()},
        "diagnosis_names": read_lists(top["diagnoses"]),
        "diagnoses": LABEL_CODES | read_labels("diagnoses"),
        "icd_codes": read_labels("icd_codes"),
    }
    return TableVocabulary(**entries)
