"""Joins the rows of a REDCap export or another long table, with the bedside's findings only."""

from collections import Counter

import numpy as np
import polars as pl

from microstroke.cohorts.context import NEVER, find_objection, read_context
from microstroke.cohorts.dates import Days
from microstroke.cohorts.flow import NO_ROWS
from microstroke.cohorts.layout import find_agreement
from microstroke.cohorts.redcap_events import LAST_RANK, MOST_EVENTS, names_episode, rank_events
from microstroke.cohorts.vocabulary import UNLISTED, load_vocabulary, plain
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import Finding

RULED_OUT = LAST_RANK + 1
ROWS_DISAGREE = "this patient's rows disagree"


class SingleRows:
    """Stands for a table in which each row is a case, so that there is nothing to join."""

    def __init__(self, count: int) -> None:
        self.of_this_stroke: Mask = np.ones(count, np.bool_)
        self.unclear: Mask = NO_ROWS  # the rows of a patient whose strokes cannot be told apart
        self.used: Counter[str] = Counter()
        self.set_aside: Counter[str] = Counter()
        self.rows_set_aside: dict[str, Mask] = {}  # by finding

    def find_bedside_rows(self, finding: Finding) -> Mask:
        return self.of_this_stroke

    def join_finding(self, finding: Finding, codes: Codes, kept: Mask) -> tuple[Codes, Mask]:
        return codes, NO_ROWS

    def join_diagnosis(self, target: Finding, codes: Codes, kept: Mask) -> tuple[Codes, Mask]:
        return codes, NO_ROWS

    def join_methods(self, codes: Codes, clinical: int) -> Codes:
        return codes

    def join_texts(self, texts: pl.Series) -> pl.Series:
        return texts

    def join_days(self, days: Days) -> Days:
        return days

    def widen_to_cases(self, rows: Mask) -> Mask:
        return rows

    def widen_to_patients(self, rows: Mask) -> Mask:
        return rows

    def find_later_rows(self, kept: Mask) -> Mask:
        return NO_ROWS


class Visits(SingleRows):
    """Says of every row which case it belongs to, and whether its findings count.

    `marks` holds the event, form and instance columns that the table has. `chosen` says that a
    profile has picked the events, which are then taken on trust. `filled` has the rows with any
    `findings`, with a `sign` among them, and with a `diagnosis`.
    """

    def __init__(
        self,
        ids: pl.Series,
        marks: dict[str, Column],
        kept: Mask,
        filled: dict[str, Mask],
        chosen: bool,
    ) -> None:
        super().__init__(len(ids))
        nothing = Column(pl.Series([""]), np.zeros(len(ids), np.uint8))
        self._events, self._forms = marks.get("event", nothing), marks.get("form", nothing)
        if max(len(self._events.distinct), len(self._forms.distinct)) > MOST_EVENTS:
            raise InputError(f"has more than the limit of {MOST_EVENTS:,} events or forms")
        instances = marks.get("instance", nothing).cells().str.strip_chars()
        rows = pl.DataFrame({name: own & kept for name, own in filled.items()}).with_columns(
            patient=ids,
            event=self._events.index,
            form=self._forms.index,
            kept=kept,
            instance=instances.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False),
        )
        own = rows.select(pl.struct("patient", "event", "form", "instance", "kept")).to_series()
        self.repeated: Mask = ~own.is_first_distinct().to_numpy() & kept
        recording = rows.filter("findings").select("patient", "event", "sign")
        self._ranked = rank_events(self._events.texts, recording, chosen)
        arms = np.unique([event.arm for event in self._ranked], return_inverse=True)[1]
        self._arms = self._events.mapped(arms)
        # The diagnosis of a relative or of a recurrence does not belong with these findings.
        self.of_this_stroke = ~self._find_rows("relative", "another")
        diagnosis = pl.col("diagnosis") & pl.Series(self.of_this_stroke)
        self._find_strokes(rows.with_columns(kept=kept & ~self.repeated, diagnosis=diagnosis))

    def find_bedside_rows(self, finding: Finding) -> Mask:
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
        if plain(finding.name) in load_vocabulary().lasting_findings:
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

        # Two causes in two rows may be two strokes.
        return find_agreement(target, codes * (kept & self.of_this_stroke), gather, exactly=True)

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

    def join_days(self, days: Days) -> Days:
        """Give each row its case's earliest day. A patient's other stroke says nothing of it."""
        by_case = np.full_like(days, np.datetime64("NaT", "D"))
        np.fmin.at(by_case, self._cases[self.of_this_stroke], days[self.of_this_stroke])
        return by_case[self._cases]

    def widen_to_cases(self, rows: Mask) -> Mask:
        """Return all rows of the cases that have one of these rows."""
        return np.isin(self._cases, self._cases[rows])

    def widen_to_patients(self, rows: Mask) -> Mask:
        """Return all rows of the patients who have one of these rows."""
        return np.isin(self._patients, self._patients[rows])

    def find_later_rows(self, kept: Mask) -> Mask:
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
        is_reassessed = (assessed > 1) & pl.lit(pl.Series(~self._find_rows("later")))
        unclear = diagnosis & ((has_several & ~is_stroke) | is_reassessed)
        found = rows.select(
            id=pl.when(repeats & is_stroke)
            .then(pl.format("{}#{}", patient, instance))
            .otherwise(patient),
            is_repeat=~is_stroke & (repeats | (has_several & instance.is_not_null())),
            unclear=unclear,
        )
        self.ids = found["id"]
        self.unclear = found["unclear"].to_numpy()
        self._is_repeat: Mask = found["is_repeat"].to_numpy()
        # Each row's case and patient, as numbers from 0.
        self._cases = Column.of(self.ids).index - 1
        self._patients = Column.of(rows["patient"]).index - 1

    def _find_episodes(self, strictly: bool) -> Mask:
        """Return the rows whose repeating form, or else event, is named like a stroke."""
        fillers = set(load_vocabulary().episode_fillers) if strictly else None

        def test(name: str) -> bool:
            is_elsewhere = not read_context(name).isdisjoint([*NEVER, "past", "background"])
            return names_episode(name, fillers) and not is_elsewhere

        return np.where(self._forms.index, self._forms.where(test), self._events.where(test))

    def _find_rows(self, *kinds: str) -> Mask:
        """Return the rows whose event or form has words of one of these kinds."""
        events = np.array([not event.kinds.isdisjoint(kinds) for event in self._ranked])
        forms = self._forms.where(lambda name: not read_context(name).isdisjoint(kinds))
        return np.asarray(self._events.mapped(events) | forms)

    def _rank_rows(self, finding: Finding) -> np.ndarray:
        """Return how well each row stands for the bedside, for this finding. The lowest is best."""
        events = [
            RULED_OUT if find_objection(event.kinds, finding) else event.rank
            for event in self._ranked
        ]
        # A form's name need not be understood: its event has placed it.
        ruled_out = self._forms.where(
            lambda name: bool(find_objection(read_context(name) - {UNLISTED, "drugs"}, finding))
        )
        return np.where(ruled_out, RULED_OUT, self._events.mapped(np.array(events)))

    def _count(self, counts: Counter[str], rows: np.ndarray) -> None:
        """Add these rows to the counts, under the names of their events and forms."""
        places = pl.DataFrame(
            [self._events.index[rows], self._forms.index[rows], self._is_repeat[rows]], orient="col"
        )
        for event, form, is_repeat, count in (
            places.group_by(pl.all(), maintain_order=True).len().rows()
        ):
            name = " / ".join(filter(None, [self._events.texts[event], self._forms.texts[form]]))
            counts[f"repeats of {name}" if is_repeat else name or "the main row"] += count
