"""What is particular to REDCap exports: checkboxes, form status, and several rows per patient."""

import re
from collections.abc import Collection

import numpy as np
import polars as pl

from microstroke.cohorts.columns import Column
from microstroke.cohorts.sheet import Rows
from microstroke.cohorts.sources import agreed
from microstroke.cohorts.vocabulary import plain, vocabulary
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import Finding

CHECKBOX = re.compile(r"(.+?)___(.+)|(.+?)\s*\(choice=(.+)\)", re.DOTALL)
ARM = re.compile("arm[0-9]+")
EVENT = ("redcapeventname", "eventname")
REPEATS = (
    *EVENT,
    "redcaprepeatinstrument",
    "repeatinstrument",
    "redcaprepeatinstance",
    "repeatinstance",
)
UNTICKED = ("", "0", "0.0", "unchecked")
NOT_COMPLETE = ("", "0", "0.0", "incomplete")


def checkbox_parts(column: str) -> tuple[str, str] | None:
    """The field and the choice, from `field___code` or `Question (choice=Label)`."""
    match = CHECKBOX.fullmatch(column) if len(column) < 1000 else None
    return (match[1] or match[3], match[2] or match[4]) if match else None


def is_repeating(header: list[str]) -> bool:
    return any(plain(column) in REPEATS for column in header)


def event_position(header: list[str]) -> int | None:
    return next((n for n, column in enumerate(header) if plain(column) in EVENT), None)


def forms(header: list[str], used: Collection[int]) -> dict[int, list[int]]:
    """Status column -> its form's checkboxes, if one is in use. A form ends at its status."""
    found: dict[int, list[int]] = {}
    boxes: list[int] = []
    for position, column in enumerate(header):
        if checkbox_parts(column):
            boxes.append(position)
        elif column.lower().endswith("_complete") or plain(column) == "complete":
            if any(box in used for box in boxes):
                found[position] = boxes
            boxes = []
    return found


def without_untouched(
    columns: dict[int, Column], status: int, boxes: list[int]
) -> dict[int, Column]:
    """REDCap exports the boxes of a form that nobody opened as unchecked; they become empty."""
    untouched = columns[status].where(lambda text: text.strip().lower() in NOT_COMPLETE)
    for box in boxes:
        untouched &= columns[box].where(lambda text: text.strip().lower() in UNTICKED)
    return {box: Column(columns[box].texts, columns[box].index * ~untouched) for box in boxes}


def bedside_rows(events: Column, codes: Codes, rows: Mask) -> Mask:
    """The rows of each arm's earliest event that records a finding, unless that is a follow-up."""
    indices, firsts = np.unique(events.index[rows], return_index=True)
    recording = set(np.unique(events.index[rows & (codes != UNKNOWN)]).tolist())
    seen: set[str] = set()
    home: dict[str, int] = {}
    for index in indices[firsts.argsort()].tolist():
        name = plain(events.texts[index])
        arm = match[0] if (match := ARM.search(name)) else ""
        is_later = arm in seen and any(word in name for word in vocabulary().later_events)
        seen.add(arm)
        if index in recording and not is_later:
            home.setdefault(arm, index)
    return np.isin(events.index, list(home.values()))


def any_row_of_patient(ids: pl.Series, rows: Mask) -> Mask:
    return ids.is_in(ids.filter(rows).implode()).to_numpy()


def first_filled(ids: pl.Series, texts: pl.Series) -> pl.Series:
    """For every row, its patient's first text that is not empty."""
    filled = pl.col("text").filter(pl.col("text") != "").first().over("id").fill_null("")
    return pl.DataFrame({"id": ids, "text": texts}).select(filled).to_series()


class Patients:
    """Joins the rows that share an id into the first of them."""

    def __init__(self, ids: pl.Series, rows: Mask, events: Column | None) -> None:
        frame = pl.DataFrame({"id": ids}).with_row_index("row").filter(rows)
        first = frame.select(pl.col("row").min().over("id")).to_series().to_numpy()
        self._order: Rows = np.flatnonzero(rows)[first.argsort(kind="stable")]
        self._first, self._starts = np.unique(np.sort(first), return_index=True)
        self._events, self._rows = events, rows
        self.later = rows.copy()
        self.later[self._first] = False

    def first_known(self, codes: Codes) -> Codes:
        if self._events:
            codes = codes * bedside_rows(self._events, codes, self._rows)
        usable = np.r_[codes[self._order], UNKNOWN]
        places = np.where(usable != UNKNOWN, np.arange(len(usable)), len(usable) - 1)
        return self._placed(usable[np.minimum.reduceat(places, self._starts)], codes)

    def agreed(self, target: Finding, codes: Codes) -> tuple[Codes, Mask]:
        common, conflicts = agreed(
            target, codes[self._order], lambda join, part: join.reduceat(part, self._starts)
        )
        return self._placed(common, codes), self._placed(conflicts, np.zeros(len(codes), np.bool_))

    def _placed(self, joined: np.ndarray, column: np.ndarray) -> np.ndarray:
        result = column.copy()
        result[self._first] = joined
        return result
