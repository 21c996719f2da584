"""Finds the columns of a REDCap export: checkboxes, forms, and those that mark repeated rows."""

import re
from collections import defaultdict
from collections.abc import Collection

import numpy as np
import polars as pl

from microstroke.cohorts.recoding import Words
from microstroke.cohorts.vocabulary import load_vocabulary, plain, split_words
from microstroke.file_formats.columns import Column
from microstroke.file_formats.sheet import Heading, Sheet
from microstroke.frozen import frozen
from microstroke.knowledge.cases import Mask

CHECKBOX = re.compile(r"(.+?)___(.+)|(.+?)\s*\(choice=(.+)\)", re.DOTALL | re.IGNORECASE)
ROW_MARKS = {
    "event": ("redcapeventname", "eventname"),
    "form": ("redcaprepeatinstrument", "repeatinstrument"),
    "instance": ("redcaprepeatinstance", "repeatinstance"),
}
UNTICKED = ("", "0", "0.0", "unchecked", "false", "no")
NOT_OPENED, UNVERIFIED = {"", "0", "0.0", "incomplete"}, {"1", "1.0"}
STATUSES = {*NOT_OPENED, *UNVERIFIED, "2", "2.0", "unverified", "complete"}


@frozen
class RedcapForm:
    name: str  # empty in an export of labels
    fields: range
    status: int


def split_checkbox(column: str) -> tuple[str, str] | None:
    """Return the question and the choice, from `field___code` or `Question (choice=Label)`."""
    match = CHECKBOX.fullmatch(column) if len(column) < 1000 else None
    return (match[1] or match[3], match[2] or match[4]) if match else None


def find_row_marks(header: list[str]) -> dict[str, int]:
    """Return the columns of the event, form and instance, which give a patient many rows."""
    names = [plain(name) for name in header]
    return {
        mark: names.index(name)
        for mark, spellings in ROW_MARKS.items()
        for name in reversed(spellings)
        if name in names
    }


def is_export(header: list[str]) -> bool:
    """Say whether the columns are REDCap's."""
    is_own = (name.lower().startswith("redcap_") or split_checkbox(name) for name in header)
    return bool(find_row_marks(header) or any(is_own) or _is_named_like_a_status(header[-1]))


def mark_forms(sheet: Sheet) -> list[RedcapForm]:
    """Return the forms, and put each one's name over its fields.

    A form ends at its status, which its values tell from a yes-or-no field.
    """
    named = [n for n, name in enumerate(sheet.header) if _is_named_like_a_status(name)]
    if not named:
        return []
    distinct = pl.col(map(str, named)).str.strip_chars().str.to_lowercase().drop_nulls().unique()
    forms: list[RedcapForm] = []
    for position, texts in zip(
        named, sheet.cells.select(distinct.implode()).collect().row(0), strict=True
    ):
        values = set(texts) - {sheet.header[position].lower()}  # the header may be repeated
        is_yes_no = values & UNVERIFIED and values <= UNVERIFIED | NOT_OPENED
        if values <= STATUSES and (not is_yes_no or position == len(sheet.header) - 1):
            name = sheet.header[position].rpartition("_")[0]
            forms.append(
                RedcapForm(name, range(forms[-1].status + 1 if forms else 0, position), position)
            )
    for form in forms[1:]:  # the first may be several, if statuses were cut
        for position in form.fields if form.name else ():
            sheet.headings.setdefault(position, []).insert(0, Heading(form.name))
    return forms


class Checkboxes:
    """Finds the unticked boxes that do not mean no, among the questions that are in use."""

    def __init__(self, header: list[str], forms: list[RedcapForm], used: Collection[int]) -> None:
        parts = {n: found for n, name in enumerate(header) if (found := split_checkbox(name))}
        self._choices = {position: choice for position, (_, choice) in parts.items()}
        questions: dict[tuple[str, int], list[int]] = defaultdict(list)
        for position, (question, _) in parts.items():
            questions[question, sum(form.status < position for form in forms)].append(position)
        self._questions = [own for own in questions.values() if any(n in used for n in own)]
        by_form = {form.status: [n for n in form.fields if n in parts] for form in forms}
        self._forms = {n: own for n, own in by_form.items() if any(box in used for box in own)}

    @property
    def positions(self) -> set[int]:
        return set(self._forms).union(*self._forms.values(), *self._questions)

    def fill_blanks(self, columns: dict[int, Column]) -> None:
        """Untick the blank boxes of an answered question, in an export that leaves them blank."""
        for boxes in self._questions:
            texts = {text.strip().lower() for box in boxes for text in columns[box].texts}
            if not texts.isdisjoint(UNTICKED[1:]):
                continue
            statuses = [status for status, own in self._forms.items() if boxes[0] in own]
            signs = (columns[n].where(_is_touched) for n in [*boxes, *statuses])
            is_answered = np.any(list(signs), axis=0)
            for box in boxes:
                own, rows = columns[box], is_answered & ~columns[box].where(_is_touched)
                columns[box] = Column.of(own.cells().set(pl.Series(rows), "Unchecked"))

    def find_unanswered(
        self, columns: dict[int, Column], words: Words, missing: Collection[str]
    ) -> dict[int, Mask]:
        """Return, for each box, the rows in which its being unticked says nothing."""
        unticked = {
            box: columns[box].where(lambda text: text.strip().lower() in UNTICKED)
            for box in self.positions & self._choices.keys()
        }
        unanswered = {box: np.zeros_like(rows) for box, rows in unticked.items()}
        # The boxes of a form that nobody opened are exported as unticked.
        for status, boxes in self._forms.items():
            untouched = ~columns[status].where(_is_touched)
            untouched &= np.all([unticked[box] for box in boxes], axis=0)
            for box in boxes:
                unanswered[box] |= untouched
        for boxes in self._questions:
            doubts = [
                ~unticked[n] for n in boxes if _means_unknown(self._choices[n], words, missing)
            ]
            if any(plain(self._choices[box]) in load_vocabulary().none_boxes for box in boxes):
                doubts.append(np.all([unticked[box] for box in boxes], axis=0))
            for box in boxes if doubts else ():
                unanswered[box] |= unticked[box] & np.any(doubts, axis=0)
        return unanswered


def _is_touched(text: str) -> bool:
    return text.strip().lower() not in NOT_OPENED


def _is_named_like_a_status(name: str) -> bool:
    return name.lower().endswith("_complete") or plain(name) == "complete"


def _means_unknown(choice: str, words: Words, missing: Collection[str]) -> bool:
    """Say whether a box stands for "not known". A code of -99 is exported as `_99`."""
    if plain(choice) in ("other", "oth"):
        return False
    known = load_vocabulary()
    is_code = choice.startswith("_") or plain(choice) in known.unknown_boxes
    is_said = not set(split_words(choice)).isdisjoint(known.unknown_box_words)
    return is_code or is_said or choice in missing or words.is_unknown(choice)
