"""Reads `confirmed_by`, which says how a diagnosis was established."""

import re

from microstroke.cohorts.vocabulary import (
    UNLISTED,
    load_phrases,
    load_vocabulary,
    plain,
    split_words,
)
from microstroke.frozen import frozen
from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.findings import Finding

CLAUSE_END = re.compile(r"[,;+()]|\bbut\b", re.IGNORECASE)
PLACE = re.compile(r"\s(?:at|in)\s.*", re.IGNORECASE)  # "MRI at Mayo Clinic"


@frozen
class Method(Finding):
    """Reads a method like a finding. A code is a method's place in the vocabulary, from 1."""

    @property
    def code_count(self) -> int:
        return len(_list_methods()) + 1

    @property
    def accepted(self) -> str:
        return ", ".join(_list_methods()) + ", or words such as 'CT head' and 'no imaging'"

    def _read(self, text: str) -> int | None:
        """Take the first test that was done. Without one, the diagnosis is only clinical."""
        if "?" in text:
            return None
        methods, phrases = _list_methods(), load_phrases("method_words", "methods")
        done, is_clinical, is_denied = [], False, False
        for clause in CLAUSE_END.split(text):
            denies = "not_done" in phrases.find_kinds(clause)
            words = split_words(clause if denies else PLACE.sub("", clause))
            kinds = [kind for kind, _ in phrases.find(words)]
            tests = [kind for kind in kinds if kind in (*methods, "scan") and kind != "clinical"]
            # In "no CT, MRI or LP" the denial may reach the later tests.
            if UNLISTED in kinds or (is_denied and tests and not denies):
                return None
            is_denied |= denies
            is_clinical |= denies or "clinical" in kinds
            done += [] if denies else tests
        if named := [test for test in done if test != "scan"]:
            return methods.index(named[0]) + 1
        if done:
            return UNKNOWN  # scanned, but it does not say how
        return methods.index("clinical") + 1 if is_clinical else None

    def _write(self, code: int) -> str:
        return _list_methods()[code - 1]


def make_method_reader(unknown_words: frozenset[str] = frozenset()) -> Method:
    """Return the reader. In a table, "not done" says that there was no scan."""
    return Method("confirmed_by", "confirmed by", unknown_words - {"notdone"})


def is_method_column(name: str) -> bool:
    """Say whether a column is named like `How confirmed` or `Basis of diagnosis`."""
    if plain(name) in load_vocabulary().method_columns:
        return True
    kinds = load_phrases("column_words").find_kinds(name)
    is_about_it = bool(kinds & {"diagnosis", "confirmed"})
    return "how" in kinds and is_about_it and kinds <= {"how", "diagnosis", "confirmed", "filler"}


def get_clinical_code() -> int:
    """Return the code of a diagnosis that no test confirmed. It may echo the tool's own guess."""
    return make_method_reader().read("clinical")


def _list_methods() -> list[str]:
    return list(load_vocabulary().groups["methods"])
