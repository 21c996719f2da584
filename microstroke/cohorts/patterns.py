"""Matches cells against the patterns by which a profile names values."""

import math
import re
from fnmatch import fnmatchcase

from microstroke.knowledge.findings import read_decimal, squash_name

SPAN = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?)\.\.(-?[0-9]+(?:\.[0-9]+)?)")
DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
DATE_SPAN = re.compile(rf"({DATE.pattern})\.\.({DATE.pattern})")
LONG_NUMBER = re.compile(r"[0-9][0-9 /-]{6,}[0-9]")  # a date or a record number


def read_number(text: str) -> float | None:
    """Return the finite number that a text is, if it is one."""
    try:
        number = read_decimal(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def matches(pattern: str, text: str, truth_words: dict[str, int]) -> bool:
    """Say whether a cell matches a pattern. `yes` and `no` also match their other spellings.

    A pattern is a text, a number, a span of numbers (3..8) or ISO dates, or a wildcard (250*).
    """
    pattern, text = pattern.strip().casefold(), text.strip().casefold()
    number = read_number(text)
    if span := SPAN.fullmatch(pattern):
        return number is not None and float(span[1]) <= number <= float(span[2])
    if span := DATE_SPAN.fullmatch(pattern):
        return bool(DATE.match(text)) and span[1] <= text[:10] <= span[2]
    if number is not None and read_number(pattern) is not None:
        return number == read_number(pattern)
    if pattern in ("yes", "no") and not text.startswith("-"):
        return truth_words.get(squash_name(text)) == truth_words[pattern]
    if pattern == text or not text:
        return pattern == text
    if is_wildcard(pattern):
        return fnmatchcase(text, pattern)
    return squash_name(pattern) == squash_name(text)


def is_wildcard(pattern: str) -> bool:
    return not set(pattern).isdisjoint("*?[")


def is_comparable(pattern: str, text: str) -> bool:
    """Say whether a cell is a number or a date, where the pattern is a span of them."""
    if SPAN.fullmatch(pattern):
        return read_number(text) is not None
    return not DATE_SPAN.fullmatch(pattern) or bool(DATE.match(text.strip()))


def is_backwards(pattern: str) -> bool:
    if span := SPAN.fullmatch(pattern):
        return float(span[1]) > float(span[2])
    return bool((span := DATE_SPAN.fullmatch(pattern)) and span[1] > span[2])
