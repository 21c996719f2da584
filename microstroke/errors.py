"""Defines the one error that a user should see, and helps to word it."""

import re
from collections.abc import Iterable, Sequence
from typing import Self

LONGEST_QUOTE = 60
# Control codes but tab and new line, marks that reorder text, and a name's undecodable bytes.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class InputError(ValueError):
    """Bad input. The message names the cause, and `field` the finding or argument at fault.

    A message names no flag, key or command. Each front end adds its own remedy for the field.
    `in_words` is for someone who chose the field by its label, and never typed its name.
    """

    def __init__(self, message: str, field: str = "", in_words: str = "") -> None:
        super().__init__(message)
        self.field, self.in_words = field, in_words or message

    @classmethod
    def about(cls, field: str, label: str, cause: str) -> Self:
        """Make the error for a field's value, which names the field before the cause."""
        return cls(f"{field}: {cause}", field, f"{label}: {cause}")


def make_printable(text: str) -> str:
    """Spell out a text's control characters, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def spell_out_controls(text: str) -> str:
    """Spell out the control codes in finished output, and leave its tabs and spacing alone."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def quote(text: str) -> str:
    """Put a user's text in quotes for a message: shortened, printable and on one line."""
    short = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."
    return "'" + make_printable(short).replace("\n", "\\n") + "'"


def find_nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that this one is probably a misspelling of, if there is one."""
    from difflib import get_close_matches

    by_lower = {name.lower(): name for name in known}
    matches = get_close_matches(word[:LONGEST_QUOTE].lower(), by_lower, n=1)
    return by_lower[matches[0]] if matches else None


def describe_unknown(word: str, what: str, known: Iterable[str]) -> str:
    """Say that `word` is no known `what`, with the likely one or, if they are few, all of them."""
    names = list(known)
    message = f"unknown {what} {quote(word)}"
    if match := find_nearest(word, names):
        return f"{message}; did you mean {match}?"
    return f"{message}; accepted: {', '.join(names)}" if 0 < len(names) <= 12 else message


def describe_without_patient_data(error: Exception) -> str:
    """Give only an exception's kind and place, as its message may quote a patient's values."""
    from pathlib import Path
    from traceback import extract_tb

    from microstroke import __version__

    frames = [
        f
        for f in extract_tb(error.__traceback__)
        if Path(f.filename).is_relative_to(Path(__file__).parent)
    ]
    place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else "a library"
    return f"Internal error in microstroke {__version__}: {type(error).__name__} at {place}"


def format_count(number: int, noun: str) -> str:
    """Write a number with its noun, in the plural unless it is 1."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def list_some(names: Sequence[str], most: int = 5) -> str:
    """Join the first few names, and say how many more there are."""
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if names[most:] else shown
