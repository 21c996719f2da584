"""Joins the rows of a REDCap export into cases, taking findings only from the bedside's rows."""

from collections import Counter
from functools import partial

import numpy as np
import polars as pl

from microstroke.cohorts.columns import Column
from microstroke.cohorts.context import find_objection, read_context
from microstroke.cohorts.redcap_events import LAST_RANK, MOST_EVENTS, rank_events, without_arm
from microstroke.cohorts.sources import agreed
from microstroke.cohorts.vocabulary import plain, vocabulary, words_in
from microstroke.errors import InputError
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import Finding

RULED_OUT = LAST_RANK + 1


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
        recording = rows.filter("findings").select("patient", "event")
        self._ranked = rank_events(self._events.texts, recording, chosen)
        arms = np.unique([event.arm for event in self._ranked], return_inverse=True)[1]
        self._arms = self._events.mapped(arms)
        self._find_strokes(rows.with_columns(kept=kept & ~self.repeated))
        self.used: Counter[str] = Counter()
        self.set_aside: Counter[str] = Counter()
        self.rows_set_aside: dict[str, Mask] = {}  # by finding

    def bedside_rows(self, finding: Finding) -> Mask:
        """Return the rows that could give this finding."""
        return (self._rank_rows(finding) < RULED_OUT) & ~self._is_repeat

    def join_finding(self, finding: Finding, codes: Codes, kept: Mask) -> tuple[Codes, Mask]:
        """Give each case its first value from the best event that records the finding.

        Also returns the rows that contradict it: a repeated form may list a lasting finding twice.
        """
        known, ranks = kept & (codes != UNKNOWN), self._rank_rows(finding)
        arms = self._arms
        best = np.full(arms.max(initial=0) + 1, LAST_RANK)
        np.minimum.at(best, arms[known & ~self._is_repeat], ranks[known & ~self._is_repeat])
        counts = known & (ranks == best[arms])
        rows = np.flatnonzero(counts & ~self._is_repeat)
        rows = rows[np.unique(self._cases[rows], return_index=True)[1]]
        by_case = np.zeros(len(codes), codes.dtype)
        by_case[self._cases[rows]] = codes[rows]
        self._count(self.used, rows)
        unused = self.rows_set_aside[finding.name] = known.copy()
        unused[rows] = False
        self._count(self.set_aside, np.flatnonzero(unused))

        conflicts = np.zeros(len(codes), np.bool_)
        if plain(finding.name) in vocabulary().lasting_findings:
            first = by_case[self._cases]
            conflicts = counts & self._is_repeat & (first != UNKNOWN) & (first != codes)
            by_case[self._cases[conflicts]] = UNKNOWN
        joined = by_case[self._cases]
        if finding.name == "sex":  # it is recorded once for all of a patient's strokes
            by_patient = np.zeros_like(by_case)
            by_patient[self._patients[rows]] = joined[rows]
            joined = np.where(joined == UNKNOWN, by_patient[self._patients], joined)
        return joined, conflicts

    def join_diagnosis(self, target: Finding, codes: Codes, kept: Mask) -> tuple[Codes, Mask]:
        """Give each case the diagnosis that its rows agree on. Also returns where they do not."""

        def gather(join: np.ufunc, own: Codes) -> Codes:
            joined = np.zeros(len(own), own.dtype)
            joined[self._cases] = own
            join.at(joined, self._cases, own)
            return joined[self._cases]

        is_own = self._forms.where(lambda name: read_context(name) != "relative")
        # Two causes in two rows may be two strokes.
        return agreed(target, codes * (kept & is_own), gather, exactly=True)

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
        is_named = self._find_episodes(strictly=False) & holds_diagnosis
        is_named |= self._find_episodes(strictly=True)
        is_stroke = instance.is_not_null() & pl.lit(pl.Series(is_named))
        rows = rows.with_columns(repeats=repeats & pl.col("kept"), is_stroke=is_stroke)
        repeats, is_stroke = pl.col("repeats"), pl.col("is_stroke")
        has_several = (repeats & is_stroke).any().over(patient)
        # Which stroke a diagnosis belongs to is unclear outside such a form, and so is whether
        # several assessments with a diagnosis each are one stroke.
        assessed = (diagnosis & pl.col("findings") & ~is_stroke).sum().over(patient, *group)
        is_reassessed = (assessed > 1) & pl.lit(pl.Series(~self._is_later()))
        unclear = diagnosis & ((has_several & ~is_stroke) | is_reassessed)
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
        # Each row's case and patient, as numbers from 0.
        self._cases = Column.of(self.ids).index - 1
        self._patients = Column.of(rows["patient"]).index - 1

    def _find_episodes(self, strictly: bool) -> Mask:
        """Return the rows whose repeating form, or else event, is named like a stroke."""
        test = partial(_names_an_episode, strictly=strictly)
        return np.where(self._forms.index, self._forms.where(test), self._events.where(test))

    def _is_later(self) -> Mask:
        events = np.array([event.kind == "later" for event in self._ranked])
        forms = self._forms.where(lambda name: read_context(name) == "later")
        return np.asarray(self._events.mapped(events) | forms)

    def _rank_rows(self, finding: Finding) -> np.ndarray:
        events = [
            RULED_OUT if find_objection(event.kind, finding) else event.rank
            for event in self._ranked
        ]
        # A form's name need not be understood: its event has placed it.
        ruled_out = self._forms.where(
            lambda name: bool(find_objection(read_context(name) or "bedside", finding))
        )
        return np.where(ruled_out, RULED_OUT, self._events.mapped(np.array(events)))

    def _count(self, counts: Counter[str], rows: np.ndarray) -> None:
        places = pl.DataFrame(
            [self._events.index[rows], self._forms.index[rows], self._is_repeat[rows]], orient="col"
        )
        for event, form, is_repeat, count in (
            places.group_by(pl.all(), maintain_order=True).len().rows()
        ):
            name = " / ".join(filter(None, [self._events.texts[event], self._forms.texts[form]]))
            counts[f"repeats of {name}" if is_repeat else name or "the main row"] += count


def _names_an_episode(name: str, strictly: bool) -> bool:
    known, words = vocabulary(), set(words_in(without_arm(name)))
    if words.isdisjoint(known.episode_words) or read_context(name) in ("later", "relative", "past"):
        return False
    return not strictly or words <= {*known.episode_words, *known.episode_fillers}
