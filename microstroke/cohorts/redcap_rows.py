"""Joins the rows of a REDCap export into cases, taking findings only from the bedside's rows."""

import re
from collections import Counter
from functools import partial

import numpy as np
import polars as pl

from microstroke.cohorts.columns import Column
from microstroke.cohorts.context import find_objection, read_context
from microstroke.cohorts.sources import agreed
from microstroke.cohorts.vocabulary import plain, vocabulary, words_in
from microstroke.errors import InputError, quoted
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import Finding

ARM = re.compile(r"(?<![a-z])arm[ _]?([0-9]+).*", re.IGNORECASE | re.DOTALL)
MOST_EVENTS = 1_000
# The lower, the better an event stands for the bedside. None is an event that is not understood.
RANKS = {"arrival": 0, None: 2}
USUAL_RANK, NEVER = 1, 9


class Visits:
    """Says of every row which case it belongs to, and whether its findings count.

    `marks` holds the event, form and instance columns that the table has. `chosen` says that a
    profile has picked the events, which are then taken on trust.
    """

    def __init__(
        self, ids: pl.Series, marks: dict[str, Column], kept: Mask, has_findings: Mask,
        has_diagnosis: Mask, chosen: bool,
    ) -> None:  # fmt: skip
        nothing = Column(pl.Series([""]), np.zeros(len(ids), np.uint8))
        self._events, self._forms = marks.get("event", nothing), marks.get("form", nothing)
        if max(len(self._events.distinct), len(self._forms.distinct)) > MOST_EVENTS:
            raise InputError(f"has more than the limit of {MOST_EVENTS:,} REDCap events or forms")
        instances = marks.get("instance", nothing).cells().str.strip_chars()
        rows = pl.DataFrame({
            "patient": ids, "event": self._events.index, "form": self._forms.index, "kept": kept,
            "instance": instances.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False),
            "findings": has_findings & kept, "diagnosis": has_diagnosis & kept,
        })  # fmt: skip
        own = rows.select(pl.struct("patient", "event", "form", "instance", "kept")).to_series()
        self.repeated: Mask = ~own.is_first_distinct().to_numpy() & kept
        self._kinds = self._judge_events(rows, chosen)
        self._find_strokes(rows.with_columns(kept=kept & ~self.repeated))
        self.used: Counter[str] = Counter()
        self.set_aside: Counter[str] = Counter()

    def bedside_rows(self, finding: Finding) -> Mask:
        """Return the rows that could give this finding."""
        return (self._rank_rows(finding) < NEVER) & ~self._is_repeat

    def join_finding(self, finding: Finding, codes: Codes, kept: Mask) -> tuple[Codes, Mask]:
        """Give each case its first value from the best event that records the finding.

        Also returns the rows that contradict it: a repeated form may list a lasting finding twice.
        """
        known, ranks = kept & (codes != UNKNOWN), self._rank_rows(finding)
        arms = self._events.mapped(
            np.unique(list(map(_arm_of, self._events.texts)), return_inverse=True)[1]
        )
        best = np.full(arms.max(initial=0) + 1, NEVER - 1)
        np.minimum.at(best, arms[known & ~self._is_repeat], ranks[known & ~self._is_repeat])
        counts = known & (ranks == best[arms])
        rows = np.flatnonzero(counts & ~self._is_repeat)
        rows = rows[np.unique(self._cases[rows], return_index=True)[1]]
        by_case = np.zeros(len(codes), codes.dtype)
        by_case[self._cases[rows]] = codes[rows]
        self._count(self.used, rows)
        self._count(self.set_aside, np.setdiff1d(np.flatnonzero(known), rows, assume_unique=True))

        conflicts = np.zeros(len(codes), np.bool_)
        if plain(finding.name) in vocabulary().lasting_findings:
            first = by_case[self._cases]
            conflicts = counts & self._is_repeat & (first != UNKNOWN) & (first != codes)
            by_case[self._cases[conflicts]] = UNKNOWN
        if finding.name == "sex":  # it is recorded once for all of a patient's strokes
            by_patient = np.zeros_like(by_case)
            by_patient[self._patients[rows]] = by_case[self._cases[rows]]
            return np.where(
                by_case[self._cases], by_case[self._cases], by_patient[self._patients]
            ), conflicts
        return by_case[self._cases], conflicts

    def join_diagnosis(self, target: Finding, codes: Codes, kept: Mask) -> tuple[Codes, Mask]:
        """Give each case the diagnosis that its rows agree on. Also returns where they do not."""

        def gather(join: np.ufunc, own: Codes) -> Codes:
            joined = np.zeros(len(own), own.dtype)
            joined[self._cases] = own
            join.at(joined, self._cases, own)
            return joined[self._cases]

        is_own = self._forms.where(lambda name: read_context(name) != "relative")
        return agreed(target, codes * (kept & is_own), gather)

    def join_methods(self, codes: Codes, clinical: int) -> Codes:
        """Give each case its first test, which outweighs an earlier clinical diagnosis."""
        by_case = np.zeros_like(codes)
        for rows in (codes == clinical, (codes != clinical) & (codes != UNKNOWN)):
            cases, firsts = np.unique(self._cases[rows], return_index=True)
            by_case[cases] = codes[rows][firsts]
        return by_case[self._cases]

    def join_texts(self, texts: pl.Series) -> pl.Series:
        """Give each row its case's first text that is not empty, or else its patient's."""
        first = pl.col("text").filter(pl.col("text") != "").first()
        rows = pl.DataFrame({"case": self._cases, "patient": self._patients, "text": texts})
        return rows.select(
            pl.coalesce(first.over("case"), first.over("patient"), pl.lit(""))
        ).to_series()

    def whole_cases(self, rows: Mask) -> Mask:
        """Return all rows of the cases that have one of these rows."""
        return np.isin(self._cases, self._cases[rows])

    def whole_patients(self, rows: Mask) -> Mask:
        return np.isin(self._patients, self._patients[rows])

    def later_rows(self, kept: Mask) -> Mask:
        """Return every kept row but the first of each case."""
        later, rows = kept.copy(), np.flatnonzero(kept)
        later[rows[np.unique(self._cases[rows], return_index=True)[1]]] = False
        return later

    def _find_strokes(self, rows: pl.DataFrame) -> None:
        """Make a case of each further instance of a form or event that stands for a stroke."""
        group, patient = ["event", "form"], pl.col("patient")
        instance, diagnosis = pl.col("instance"), pl.col("diagnosis")
        repeats = (instance > instance.filter("kept").min().over(patient, *group)).fill_null(False)
        holds_diagnosis = rows.select(diagnosis.any().over(group)).to_series().to_numpy()
        is_named = self._find_episodes(strictly=True) | (
            self._find_episodes(strictly=False) & holds_diagnosis
        )
        is_stroke = instance.is_not_null() & pl.lit(pl.Series(is_named))
        rows = rows.with_columns(repeats=repeats & pl.col("kept"), is_stroke=is_stroke)
        repeats, is_stroke = pl.col("repeats"), pl.col("is_stroke")
        has_several = (repeats & is_stroke).any().over(patient)
        # Which stroke a diagnosis belongs to is unclear outside such a form, and so is whether
        # several assessments with a diagnosis each are one stroke.
        assessed = (diagnosis & pl.col("findings") & ~is_stroke).sum().over(patient, *group)
        unclear = (has_several & diagnosis & ~is_stroke) | (
            (assessed > 1) & diagnosis & pl.lit(pl.Series(~self._is_later()))
        )
        found = rows.select(
            id=pl.when(repeats & is_stroke)
            .then(pl.format("{}#{}", patient, instance))
            .otherwise(patient),
            is_repeat=~is_stroke & (repeats | (has_several & instance.is_not_null())),
            unclear=unclear,
        )
        self.ids = found["id"]
        self.unclear: Mask = found["unclear"].to_numpy()
        self._is_repeat: Mask = found["is_repeat"].to_numpy()
        self._cases, self._patients = (
            Column.of(self.ids).index - 1,
            Column.of(rows["patient"]).index - 1,
        )

    def _find_episodes(self, strictly: bool) -> Mask:
        """Return the rows whose repeating form, or else event, is named like a stroke."""
        test = partial(_names_an_episode, strictly=strictly)
        return np.where(self._forms.index, self._forms.where(test), self._events.where(test))

    def _is_later(self) -> Mask:
        events = np.array([kind == "later" for kind in self._kinds])
        forms = self._forms.where(lambda name: read_context(name) == "later")
        return np.asarray(self._events.mapped(events) | forms)

    def _judge_events(self, rows: pl.DataFrame, chosen: bool) -> list[str | None]:
        """Return each event's kind of context. Of unknown ones, an arm's first may count."""
        names = self._events.texts
        kinds = ["bedside" if chosen else read_context(ARM.sub("", name)) for name in names]
        recording = rows.filter("findings").select("patient", "event").unique(maintain_order=True)
        arms: dict[str, list[int]] = {}
        for event in recording["event"].unique(maintain_order=True):
            if not chosen and kinds[event] in (None, "arrival", "bedside", "past"):
                arms.setdefault(_arm_of(names[event]), []).append(event)
        for events in arms.values():
            # Of visit 1 and visit 2, the second is later.
            seen = set()
            for event in sorted(events, key=lambda event: _split_numbers(names[event])):
                stem, numbers = _split_numbers(names[event])
                if numbers and stem in seen:
                    kinds[event] = "later"
                seen.add(stem)
            unknown = [event for event in events if kinds[event] is None]
            if all(kinds[event] in (None, "later") for event in events):
                kinds[self._find_first(recording, unknown)] = "bedside"
        return kinds

    def _find_first(self, recording: pl.DataFrame, events: list[int]) -> int:
        """Return the one event that never follows another among a patient's rows."""
        own = recording.filter(pl.col("event").is_in(events))
        firsts = set(events) - set(own.filter(~pl.col("patient").is_first_distinct())["event"])
        if len(firsts) != 1:
            names = ", ".join(quoted(self._events.texts[event]) for event in events[:6])
            raise InputError(
                f"neither their names nor the rows show which of the events {names} was at the "
                "bedside. Name it under `keep` in a profile; --draft-profile writes one to edit."
            )
        return firsts.pop()

    def _rank_rows(self, finding: Finding) -> np.ndarray:
        events = [
            NEVER if find_objection(kind, finding) else RANKS.get(kind, USUAL_RANK)
            for kind in self._kinds
        ]
        # A form's name need not be understood: its event has placed it.
        ruled_out = self._forms.where(
            lambda name: bool(find_objection(read_context(name) or "bedside", finding))
        )
        return np.where(ruled_out, NEVER, self._events.mapped(np.array(events)))

    def _count(self, counts: Counter[str], rows: np.ndarray) -> None:
        places = pl.DataFrame(
            [self._events.index[rows], self._forms.index[rows], self._is_repeat[rows]], orient="col"
        )
        for event, form, is_repeat, count in (
            places.group_by(pl.all(), maintain_order=True).len().rows()
        ):
            name = " / ".join(filter(None, [self._events.texts[event], self._forms.texts[form]]))
            counts[f"repeats of {name}" if is_repeat else name or "the main row"] += count


def _arm_of(event: str) -> str:
    return match[1] if (match := ARM.search(event)) else ""


def _split_numbers(event: str) -> tuple[tuple[str, ...], list[int]]:
    words = words_in(ARM.sub("", event)[:200])
    return tuple(w for w in words if not w.isdecimal()), [int(w) for w in words if w.isdecimal()]


def _names_an_episode(name: str, strictly: bool) -> bool:
    known, words = vocabulary(), set(words_in(ARM.sub("", name)))
    if words.isdisjoint(known.episode_words) or read_context(name) in ("later", "relative", "past"):
        return False
    return not strictly or words <= {*known.episode_words, *known.episode_fillers}
