"""Ranks the events of a REDCap export by how well each stands for the bedside."""

import re
from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from microstroke.cohorts import redcap
from microstroke.cohorts.context import SAYING_NOTHING, Kinds, find_phrases, read_context, rule_out
from microstroke.cohorts.vocabulary import UNLISTED, load_vocabulary, plain, split_words
from microstroke.errors import InputError, quote
from microstroke.file_formats.sheet import Sheet

ARM = re.compile(r"(?<![a-z])arm[ _]?([0-9]+).*", re.IGNORECASE | re.DOTALL)
MOST_EVENTS = 1_000
MOST_TIMEPOINTS = 50
# An event's name gives it one of these tiers, and its place among the rows a rank within the tier.
FIRST_CONTACT, ADMISSION, BEDSIDE, BEFORE = range(4)
LAST_RANK = (BEFORE + 1) * (MOST_EVENTS + 1)
TRUSTED = frozenset(["bedside"])


@dataclass
class RedcapEvent:
    name: str
    arm: int
    kinds: Kinds  # of the words in its name
    tier: int | None  # None if its name does not place it
    rank: int = LAST_RANK  # within its arm, the lowest is the best


def rank_events(names: list[str], recording: pl.DataFrame, chosen: bool) -> list[RedcapEvent]:
    """Judge the events by their names, and then by their order among each patient's rows.

    `recording` has the `patient` and `event` of each row with a finding, and says if one is a
    `sign`, which changes by the hour. Events that a profile has `chosen` are taken on trust.
    """
    events = [_read_event(name, chosen) for name in names]
    numbers = recording["event"].unique(maintain_order=True).to_list()
    _mark_higher_numbers([events[number] for number in numbers])
    with_signs = {names[number] for number in recording.filter("sign")["event"].unique()}
    arms: dict[int, list[int]] = defaultdict(list)
    for number in numbers:
        if not rule_out(events[number].kinds):
            arms[events[number].arm].append(number)
    for own in arms.values():
        rows = recording.filter(pl.col("event").is_in(own)).drop("sign").unique(maintain_order=True)
        rows = rows.with_columns(place=pl.col("event").cum_count().over("patient"))
        places = dict(rows.group_by("event").agg(pl.col("place").max()).rows())
        _rank_arm([(events[number], places[number]) for number in own], with_signs)
    return events


def find_marks(sheet: Sheet) -> dict[str, int]:
    """Return the columns that may tell a patient's rows apart: REDCap's, or else a timepoint."""
    known = load_vocabulary().timepoint_columns
    timepoints = [n for n, name in enumerate(sheet.header) if plain(name) in known]
    marks = redcap.find_row_marks(sheet.header)
    return {"timepoint": timepoints[0]} if timepoints and not marks else marks


def holds_timepoints(values: list[str], ids_repeat: bool) -> bool:
    """Say whether a column such as `visit` tells when each row's findings were recorded."""
    is_elsewhen = any(
        not read_context(v).isdisjoint(["later", "past"]) for v in values[:MOST_EVENTS]
    )
    return is_elsewhen or (ids_repeat and len(values) <= MOST_TIMEPOINTS)


def strip_arm(name: str) -> str:
    return ARM.sub("", name)


def _read_event(name: str, is_chosen: bool) -> RedcapEvent:
    """Place an event by its name. Words that say nothing do not place it, as they do a column."""
    arm = int(match[1][:9]) if (match := ARM.search(name)) else 0
    if is_chosen or not name.strip():
        return RedcapEvent(name, arm, TRUSTED, BEDSIDE)
    kinds, known = read_context(strip_arm(name)), load_vocabulary()
    phrases = {plain(phrase) for _, phrase in find_phrases(strip_arm(name))}
    if UNLISTED in kinds or kinds <= SAYING_NOTHING:
        return RedcapEvent(name, arm, kinds | {UNLISTED}, None)
    if "past" in kinds or "background" in kinds:
        return RedcapEvent(name, arm, kinds, BEFORE)
    if not phrases.isdisjoint(known.first_contact_words):
        return RedcapEvent(name, arm, kinds, FIRST_CONTACT)
    return RedcapEvent(
        name, arm, kinds, BEDSIDE if phrases.isdisjoint(known.admission_words) else ADMISSION
    )


def _rank_arm(placed: list[tuple[RedcapEvent, int]], with_signs: set[str]) -> None:
    """Rank one arm's events, each given with the latest place that it has for any patient."""
    firsts = [event for event, place in placed if event.tier is None and place == 1]
    named = [(event, place) for event, place in placed if event.tier is not None]
    arrivals = [
        place for event, place in named if "arrival" in event.kinds and event.tier != BEFORE
    ]
    if any(event.tier == FIRST_CONTACT for event, _ in named):
        is_unclear = False
    elif arrivals:
        # An event that is not understood, and comes before the admission, may be the first contact.
        is_unclear = any(
            event.tier is None and event.name in with_signs and place < min(arrivals)
            for event, place in placed
        )
    else:
        is_unclear = len(firsts) > 1 or not (firsts or named)
        for event in firsts:
            event.kinds, event.tier = event.kinds - {UNLISTED}, BEDSIDE
    if is_unclear:
        names = ", ".join(quote(event.name) for event, _ in placed[:6])
        raise InputError(
            f"neither their names nor the rows show which of the events {names} was at the "
            "bedside. Name it under `keep` in a profile.",
            "profile",
        )
    for event, place in placed:
        if event.tier is not None:
            event.rank = event.tier * (MOST_EVENTS + 1) + place


def _mark_higher_numbers(events: list[RedcapEvent]) -> None:
    """Mark visit 2 as later than visit 1, and admission 2 as another stroke than admission 1."""

    def split_numbers(event: RedcapEvent) -> tuple[tuple[object, ...], list[int]]:
        words = split_words(strip_arm(event.name)[:200])
        stem = (event.arm, *(word for word in words if not word.isdecimal()))
        return stem, [int(word) for word in words if word.isdecimal()]

    seen, known = set(), load_vocabulary()
    for event in sorted(events, key=split_numbers):
        stem, numbers = split_numbers(event)
        if numbers and stem in seen:
            is_stroke = names_episode(event.name, {*known.episode_fillers, *map(str, numbers)})
            event.kinds |= {"another" if is_stroke else "later"}
        seen.add(stem)


def names_episode(name: str, fillers: set[str] | None = None) -> bool:
    """Say whether a name has a word for a stroke or a stay and, given `fillers`, no other."""
    episodes, words = load_vocabulary().episode_words, set(split_words(strip_arm(name)))
    return not words.isdisjoint(episodes) and (fillers is None or words <= fillers.union(episodes))
