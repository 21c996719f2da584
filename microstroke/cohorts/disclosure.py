"""Decides which of a table's values may be quoted in something that is passed on to others.

Any cell may hold a name or a record number, above all one that could not be read. So a value is
quoted only when there is a reason to think that it holds neither.
"""

import re
from functools import cache
from typing import Any

import polars as pl

from microstroke.cohorts.methods import Method
from microstroke.cohorts.reading import KEEP, ValuesRead
from microstroke.cohorts.vocabulary import load_vocabulary, plain, split_words
from microstroke.knowledge.findings import LONGEST_VALUE

LONG_NUMBER = re.compile(r"[0-9][0-9 /-]{6,}[0-9]")  # a date or a record number
ERROR_CELL = re.compile(r"#(?:REF|VALUE|NAME|NUM|NULL|DIV/0)[!?]")
FEWEST_IN_A_CATEGORY = 5


def is_named_as_identifying(column: str) -> bool:
    known, name = load_vocabulary(), plain(column)
    return name in known.id_columns or any(word in name for word in known.identifying_columns)


def holds_categories(values: pl.DataFrame) -> bool:
    """Say whether nearly all filled cells have a value that many share, unlike free text."""
    counts = values.filter(pl.col("value") != "")["count"].to_numpy()
    return bool(counts[counts >= FEWEST_IN_A_CATEGORY].sum() >= 0.9 * counts.sum())


def may_quote(read: ValuesRead, entry: dict[str, Any], has_categories: bool) -> bool:
    """Say whether one of a column's counted values can identify nobody."""
    text, meaning = entry["value"], entry["read_as"]
    if not text.strip():
        return True
    if read.finding is KEEP or len(text) > LONGEST_VALUE or LONG_NUMBER.search(text):
        return False
    if not entry["wildcard"]:
        # An answer is a known spelling, but any words may stand beside a test or "(NASK)".
        is_answer = meaning not in ("unreadable", "unknown")
        is_listed = read.recoding is not None and read.recoding.read_listed(text) is not None
        if is_listed or (is_answer and not isinstance(read.finding, Method)):
            return True
    if is_named_as_identifying(read.column):
        return False
    if entry["wildcard"] and has_categories and entry["count"] >= FEWEST_IN_A_CATEGORY:
        return True
    return bool(ERROR_CELL.fullmatch(text)) or _has_only_known_words(read, text)


def _has_only_known_words(read: ValuesRead, text: str) -> bool:
    """Say whether a text has only the vocabulary's words, one letter and two short numbers."""
    words = split_words(text)
    numbers = [word for word in words if word.isdigit() and len(word) <= 3]
    letters = [word for word in words if re.fullmatch("[a-z]", word)]
    known = _list_words(read.finding.name) | read.finding.unknown_words
    is_known = known.union(numbers, letters).issuperset(words)
    is_short = len(numbers) <= 2 and len("".join(numbers)) <= 5 and len(letters) <= 1
    return (is_known and is_short) or plain(text) in read.finding.unknown_words - {""}


@cache
def _list_words(finding: str) -> frozenset[str]:
    known = load_vocabulary()
    groups = [known.words]
    if finding == "diagnosis":
        groups += [known.diagnosis_names, known.beside_codes, known.beside_names]
    elif finding == "confirmed_by":
        groups += [known.methods, known.method_words]
    phrases = [phrase for group in groups for key, own in group.items() for phrase in (key, *own)]
    return frozenset(split_words(" ".join(phrases)))
