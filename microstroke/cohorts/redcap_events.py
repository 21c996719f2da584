"""Ranks the events of a REDCap export by how well each stands for the bedside."""

import re
from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from microstroke.cohorts.context import NEVER, read_context
from microstroke.cohorts.vocabulary import words_in
from microstroke.errors import InputError, quote

ARM = re.compile(r"(?<![a-z])arm[ _]?([0-9]+).*", re.IGNORECASE | re.DOTALL)
MOST_EVENTS = 1_000
LAST_RANK = MOST_EVENTS + 1


@dataclass
class Event:
    name: str
    arm: int
    kind: str | None  # of context; None if it is not understood
    rank: int = LAST_RANK  # within its arm, the lowest is the best


def rank_events(names: list[str], recording: pl.DataFrame, chosen: bool) -> list[Event]:
    """Judge the events by their names, and then by their order among each patient's rows.

    `recording` has the `patient` and `event` of each row with a finding. Events that a profile has
    `chosen` are taken on trust.
    """
    events = [
        Event(name, _read_arm(name), "bedside" if chosen else _read_kind(name)) for name in names
    ]
    numbers = recording["event"].unique(maintain_order=True).to_list()
    _mark_higher_numbers([events[number] for number in numbers])
    arms: dict[int, list[int]] = defaultdict(list)
    for number in numbers:
        if events[number].kind not in NEVER:
            arms[events[number].arm].append(number)
    for own in arms.values():
        rows = recording.filter(pl.col("event").is_in(own)).unique(maintain_order=True)
        rows = rows.with_columns(place=pl.col("event").cum_count().over("patient"))
        places = dict(rows.group_by("event").agg(pl.col("place").max()).rows())
        _rank_arm([(events[number], places[number]) for number in own])
    return events


def without_arm(name: str) -> str:
    return ARM.sub("", name)


def _rank_arm(placed: list[tuple[Event, int]]) -> None:
    """Rank one arm's events, each given with the latest place that it has for any patient."""
    if all(event.kind != "arrival" for event, _ in placed):
        firsts = [event for event, place in placed if event.kind is None and place == 1]
        if len(firsts) > 1 or not (firsts or any(event.kind for event, _ in placed)):
            names = ", ".join(quote(event.name) for event, _ in placed[:6])
            raise InputError(
                f"neither their names nor the rows show which of the events {names} was at the "
                "bedside. Name it under `keep` in a profile; --draft-profile writes one to edit."
            )
        for event in firsts:
            event.kind = "bedside"
    for event, place in placed:
        if event.kind:
            event.rank = 0 if event.kind == "arrival" else place


def _mark_higher_numbers(events: list[Event]) -> None:
    """Of visit 1 and visit 2, mark the second as later."""

    def split_numbers(event: Event) -> tuple[tuple[object, ...], list[int]]:
        words = words_in(without_arm(event.name)[:200])
        stem = (event.arm, *(word for word in words if not word.isdecimal()))
        return stem, [int(word) for word in words if word.isdecimal()]

    seen = set()
    for event in sorted(events, key=split_numbers):
        stem, numbers = split_numbers(event)
        if numbers and stem in seen:
            event.kind = "later"
        seen.add(stem)


def _read_kind(name: str) -> str | None:
    """Return an event's context. Words that say nothing do not place it, as they do a column."""
    kind = read_context(without_arm(name))
    return None if kind == "neutral" else kind


def _read_arm(name: str) -> int:
    return int(match[1][:9]) if (match := ARM.search(name)) else 0
