"""Scores a table's cases against their diagnoses, and holds all that is reported about them."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from microstroke.auditing import comparison
from microstroke.auditing.figures import (
    Figures,
    compute_figures,
    compute_main_figures,
    count_confusion,
)
from microstroke.auditing.inputs import LEARNED_FROM, ONLY_CLINICAL, set_aside_unscorable
from microstroke.auditing.periods import ALL_TIME, Period
from microstroke.auditing.replay import Replay, Setting
from microstroke.auditing.selection import (
    NO_SITE,
    UNDATED,
    Selection,
    refuse_faults,
    require_rows,
    select_rows,
)
from microstroke.auditing.sites import find_site, mark_other_sites
from microstroke.auditing.statistics import NOT_EVALUABLE, Estimate
from microstroke.auditing.subgroups import group_cases
from microstroke.cohorts import same_patient
from microstroke.cohorts.case_table import CaseTable, write_labels
from microstroke.cohorts.flow import list_faults
from microstroke.cohorts.recordable import find_recordable_types, list_recordable_types
from microstroke.cohorts.same_patient import explain_unsought_duplicates
from microstroke.errors import InputError, quote
from microstroke.frozen import frozen
from microstroke.inference.assessment import Assessment
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import Cases, Codes, Floats, Mask
from microstroke.knowledge.priors import Prior
from microstroke.knowledge.stroke_types import (
    HEMORRHAGIC,
    INFARCTS,
    LABEL_CODES,
    LABEL_NAMES,
    TYPES,
    encode_types,
)

MOST_LISTED = 20
# A reason for filtering rows: what a reader must know of it, and the option that it is about.
FILTER_NOTES = {
    ONLY_CLINICAL: ("the diagnosis is only clinical, and may echo the tool", ""),
    LEARNED_FROM: ("the tables learned from them", "no_learned"),
    UNDATED: ("they have no admission date, so they are in no period", ""),
    NO_SITE: ("they have no site, so they count neither here nor among the others", ""),
}

Group = tuple[int, dict[str, Estimate]]  # a number of cases, and their main figures


@frozen
class AtTheTime:
    """Holds the figures for predictions as they were shown, by what imaging had shown by then."""

    cases: dict[str, int]
    figures: dict[str, dict[str, Estimate]]
    consulted: Mask  # the rows that have a prediction
    missed: Mask  # the rows of the bleeds that were not suspected before imaging


@frozen
class Audit(Selection):
    """Holds one audit. Each part is computed when it is first asked for."""

    setting: Setting
    against: Setting | None = None
    learned_from: Mask | None = None
    at_the_time: AtTheTime | None = None
    # The rows that the tables learned from, and what tables that did not make of them.
    held_out: tuple[Mask, Replay] | None = None
    separated: frozenset[tuple[str, str]] = frozenset()  # ids that are known to be two strokes

    def __repr__(self) -> str:
        return f"Audit(rows={self.rows}, scored={self.scored})"

    @cached_property
    def cases(self) -> Cases:
        """The scored cases."""
        rows = self.table.flow.kept
        return self.table.cases if rows.all() else self.table.cases.take(rows)

    @cached_property
    def ids(self) -> pl.Series:
        return self.table.ids.filter(self.table.flow.kept)

    @cached_property
    def own_ids(self) -> pl.Series:
        return self.table.own_ids.filter(self.table.flow.kept)

    @cached_property
    def recordable_types(self) -> Codes:
        """For each scored case, the types that its source can record, as a label's code."""
        return find_recordable_types(self.table)[self.table.flow.kept]

    @cached_property
    def replay(self) -> Replay:
        kept = self.table.flow.kept
        replay = self.setting.replay(self.cases, self.table.labels[kept])
        replay = replay.restrict_types(self.recordable_types)
        if not self.held_out:
            return replay
        rows, held_out = self.held_out
        return replay.put(rows[kept], held_out.take(kept[rows]))

    @property
    def cross_validated(self) -> int:
        """How many of the scored cases the tables learned from."""
        return int(np.sum(self.held_out[0] & self.table.flow.kept)) if self.held_out else 0

    @cached_property
    def whole(self) -> "Audit":
        """The same audit of every day and site, to set this one beside."""
        if not (self.period or self.site):
            return self
        table = set_aside_unscorable(self.source, self.setting, self.learned_from)
        return replace(self, table=table, period=ALL_TIME, site=None)

    @cached_property
    def other_sites(self) -> Group | None:
        """The period's cases at all the other sites, if this audit is of one."""
        if self.site is None:
            return None
        rows = self.period.holds(self.table) & mark_other_sites(self.table, self.site)
        return self.whole.measure_group(rows)

    def measure_group(self, rows: Mask) -> Group:
        """Return the main figures of the scored cases among some of the table's rows."""
        return self._measure(self.replay.take(rows[self.table.flow.kept]))

    @property
    def figures(self) -> dict[str, Estimate]:
        return self._figures.estimates

    @property
    def curves(self) -> dict[str, list[dict[str, Any]]]:
        return self._figures.curves

    @cached_property
    def confusion(self) -> dict[str, dict[str, int]]:
        return count_confusion(self.replay)

    @cached_property
    def coverage(self) -> dict[str, int]:
        """For each finding, how many scored cases record it."""
        names = self.setting.knowledge.tables
        return {name: int(np.count_nonzero(self.cases[name])) for name in names}

    @property
    def uncovered_findings(self) -> list[str]:
        return [name for name, count in self.coverage.items() if not count]

    @cached_property
    def likely_duplicates(self) -> list[list[str]]:
        """The ids of each pair of scored cases that may be one stroke."""
        table, questionnaire = self.table, self.setting.knowledge.questionnaire
        days, kept = table.admitted, table.flow.kept
        if not same_patient.can_seek_duplicates(table.cases.columns, days is not None, self.scored):
            return []
        keys = {name: table.cases[name] for name in same_patient.COMPARED_FIRST}
        rows = pl.DataFrame(keys if days is None else keys | {"day": days}).filter(kept)
        places = np.flatnonzero(kept)[rows.is_duplicated().to_numpy()].tolist()

        def read_stay(row: int) -> same_patient.Stay:
            day = None if days is None or np.isnat(days[row]) else str(days[row])
            codes = {name: int(own[row]) for name, own in table.cases.columns.items() if own[row]}
            label = LABEL_NAMES.get(int(table.labels[row]))
            return same_patient.Stay(day, label, questionnaire.write(codes))

        pairs = same_patient.pair_likely_duplicates(
            ((n, read_stay(n)) for n in places), self.scored
        )
        named = ((table.ids[earlier], table.ids[later]) for later, earlier in pairs)
        return [list(pair) for pair in named if pair not in self.separated]

    @cached_property
    def missed_bleeds(self) -> tuple[int, list[dict[str, Any]]]:
        """How many bleeds were neither warned of nor called one, and the least suspected."""
        return self._list_first(self.replay.missed_bleed, self.replay.bleed_chance)

    @cached_property
    def confident_errors(self) -> tuple[int, list[dict[str, Any]]]:
        """How many leading types were wrong, and the most confident of those errors."""
        return self._list_first(~self.replay.right, -self.replay.top_chance)

    @cached_property
    def subgroups(self) -> dict[str, Group]:
        """Each subgroup's number of cases and its main figures."""
        if self.by is None:
            return {}
        groups = group_cases(self.table, self.setting.knowledge.questionnaire, self.by)
        return {name: self._measure(self.replay.take(rows)) for name, rows in groups.items()}

    @cached_property
    def differences(self) -> dict[str, Estimate]:
        """The figures of this knowledge minus those of the one that it is set against."""
        if self.against is None:
            return {}
        ours, theirs = (s.knowledge.questionnaire for s in (self.setting, self.against))
        other = self.against.replay(
            comparison.recode_cases(self.cases, ours, theirs), self.replay.labels
        )
        return comparison.compare_replays(self.replay, other.restrict_types(self.recordable_types))

    @property
    def accuracy_caveat(self) -> str:
        """Say which cases the five-type accuracy covers, if coarse labels leave some out."""
        exact = np.count_nonzero(self.replay.exact)
        bleeds = np.count_nonzero(self.replay.exact & self.replay.is_bleed)
        if exact in (0, self.scored):
            return ""
        kinds = f"{bleeds:,} bleeds and {exact - bleeds:,} infarcts"
        return f"only for the {kinds} whose label names one type"

    @property
    def notes(self) -> list[str]:
        """What a reader must know beside the figures."""
        return list(self.fields_by_note)

    @property
    def fields_by_note(self) -> dict[str, str]:
        """Each note, with the option that it is about, if any. A front end says how to set that."""
        notes = {} if self.scored else {"No case could be scored, so nothing was measured.": ""}
        if (
            "bleed_auc" in self.figures
            and self.scored
            and not (self.table.labels & HEMORRHAGIC).any()
        ):
            note = "All are infarcts. If imaging selected them, audit them with a bleed excluded."
            notes[note] = "bleed_excluded"
        notes |= dict.fromkeys(self.table.notes, "")
        is_dated = self.table.admitted is not None
        if note := explain_unsought_duplicates(self.table.cases.columns, is_dated, self.scored):
            notes[note] = ""
        if self.setting.types != TYPES:
            notes[f"The odds are among {', '.join(self.setting.types)} only."] = ""
        if fewer := np.count_nonzero(~self.recordable_types & encode_types(self.setting.types)):
            notes[f"For {fewer:,}, the odds are among the types that their source records."] = ""
        for reason, (words, field) in FILTER_NOTES.items():
            if count := self.table.flow.set_aside["filtered"].get(reason):
                notes[f"{count:,} filtered: {words}."] = field
        if count := self.cross_validated:
            note = (
                f"Cross-validated: the tables learned from {count:,} of these cases, so each of "
                "those was scored by tables that learned from the others only."
            )
            notes[note] = ""
        if self.at_the_time and any(self.at_the_time.cases.values()):
            note = "The main figures replay today's knowledge without the scan result."
            if count := self.at_the_time.cases["bleed_shown"]:
                note += f" {count:,} had no prediction at the time, as the scan had shown a bleed."
            notes[note] = ""
        return notes

    def require_cases(self) -> None:
        """Raise InputError if nothing was scored, as that must not pass for a result."""
        if not self.scored:
            flow = self.table.flow
            raise InputError(
                f"no case of {self.table.name} could be scored: {'; '.join(flow.reason_words())}",
                "no_learned" if LEARNED_FROM in flow.set_aside["filtered"] else "",
            )

    def assess_case(self, case_id: str) -> tuple[str, Assessment]:
        """Return one scored case's diagnosis, and the reasoning about it."""
        row = self._find_row(case_id)
        types = tuple(t for t in self.setting.types if self.recordable_types[row] & LABEL_CODES[t])
        prior = replace(self.setting.prior, among=types)
        setting = replace(self.setting, bleed_excluded=set(types) <= set(INFARCTS))
        case = setting.prepare_cases(self.cases.take(slice(row, row + 1)))
        label = LABEL_NAMES[int(self.replay.labels[row])]
        return label, Assessment(self.setting.knowledge, prior, case.answers())

    def scored_cases(self, rows: Mask | np.ndarray | None = None) -> pl.DataFrame:
        """Return the scored cases in input order, each with what the system says of it."""
        replay = self.replay if rows is None else self.replay.take(rows)
        sites = {"site": self.sites.cells(rows).replace("", None)} if self.sites else {}
        return pl.DataFrame(
            {
                "id": self.ids if rows is None else self.ids.gather(rows),
                "diagnosis": write_labels(replay.labels),
                "predicted": pl.Series(TYPES).gather(replay.predicted),
                **{f"p_{name}": row for name, row in zip(TYPES, replay.chances, strict=True)},
            }
        ).with_columns(
            warnings=_list_warnings(replay),
            hemorrhage=pl.Series(replay.bleed_chance),
            **sites,
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the whole audit as plain data for JSON."""
        table, setting = self.table, self.setting
        return {
            **self.describe_selection(),
            "scored": self.scored,
            "flow": table.flow.totals(),
            "knowledge": setting.knowledge.identity,
            "prior": setting.prior.name,
            "bleed_excluded": setting.bleed_excluded,
            "other_sites": self.other_sites and _write_group(self.other_sites),
            "cross_validated": self.cross_validated,
            "notes": self.notes,
            "figures": write_estimates(self.figures),
            "confusion": self.confusion,
            "missed_bleeds": dict(zip(("count", "cases"), self.missed_bleeds, strict=True)),
            "likely_duplicates": self.likely_duplicates,
            "confident_errors": dict(zip(("count", "cases"), self.confident_errors, strict=True)),
            "subgroups": self.by and {name: _write_group(g) for name, g in self.subgroups.items()},
            "against": self.against
            and {
                "knowledge": self.against.knowledge.identity,
                "differences": write_estimates(self.differences),
            },
            "at_the_time": self.at_the_time
            and {
                "cases": self.at_the_time.cases,
                **{
                    stage: write_estimates(figures)
                    for stage, figures in self.at_the_time.figures.items()
                },
            },
            **list_faults(table.faults),
            "unused_columns": table.unused_columns,
            "uncovered_findings": self.uncovered_findings,
            "coverage": self.coverage,
            "curves": self.curves,
        }

    @cached_property
    def _figures(self) -> Figures:
        return compute_figures(self.setting, self.cases, self.replay)

    def _measure(self, replay: Replay) -> Group:
        can_warn = self.figures["bleeds_warned"].reason != NOT_EVALUABLE
        return len(replay.labels), compute_main_figures(replay, can_warn)

    def _find_row(self, case_id: str) -> int:
        if (row := self.ids.index_of(case_id)) is not None:
            return row
        if len(shared := self.ids.filter(self.ids.str.ends_with(f"/{case_id}"))):
            names = ", ".join(map(quote, shared.head(MOST_LISTED)))
            raise InputError(f"the id {quote(case_id)} needs its site: give one of {names}", "id")
        if self.table.ids.index_of(case_id) is None:
            raise InputError(f"case {quote(case_id)} is not in the table", "id")
        raise InputError(f"case {quote(case_id)} was set aside", "id")

    def _list_first(self, marked: Mask, order: Floats) -> tuple[int, list[dict[str, Any]]]:
        """Return how many cases are marked, and those that come first in `order`."""
        keys = order.compress(marked)
        if (count := len(keys)) > MOST_LISTED:
            keys.partition(MOST_LISTED)
            marked = marked & (order <= keys[MOST_LISTED])
        rows = np.flatnonzero(marked)
        first = rows[order[rows].argsort(kind="stable")[:MOST_LISTED]]
        return count, self.scored_cases(first).to_dicts()


def _list_warnings(replay: Replay) -> pl.Series:
    """Return each case's rule ids, between spaces. Each combination is spelled only once."""
    places, texts = np.zeros(len(replay.labels), np.intp), [""]
    for name, fired in replay.fired.items():
        rows = np.flatnonzero(fired)
        earlier, new = np.unique(places[rows], return_inverse=True)
        places[rows] = len(texts) + new
        texts += [f"{texts[place]} {name}".lstrip() for place in earlier.tolist()]
    return pl.Series(texts).gather(places)


def _write_group(group: Group) -> dict[str, Any]:
    count, figures = group
    return {"cases": count, **write_estimates(figures)}


def write_estimates(estimates: dict[str, Estimate]) -> dict[str, Any]:
    return {name: estimate.to_dict() for name, estimate in estimates.items()}


def audit_table(
    table: CaseTable,
    knowledge: Knowledge,
    prior: Prior,
    *,
    bleed_excluded: bool = False,
    by: str | None = None,
    against: Knowledge | None = None,
    strict: bool = False,
    period: Period = ALL_TIME,
    site: str | None = None,
    learned_from: Mask | None = None,
) -> Audit:
    """Set aside the rows that cannot be scored, and return the audit of the rest.

    Knowledge with learned tables needs `learned_from`, which marks the rows that taught them.
    """
    if knowledge.learned is not None and learned_from is None:
        raise InputError(
            "learned tables can be audited only where their own cases can be left out", "knowledge"
        )
    require_rows(table)
    if strict:
        refuse_faults(table, table.faults)
    types = tuple(t for t in list_recordable_types(table) if t in INFARCTS or not bleed_excluded)
    if len(types) < 2:
        message = "with a bleed excluded, this profile leaves no types to tell apart"
        raise InputError(message, "bleed_excluded")
    setting = Setting(knowledge, replace(prior, among=types), bleed_excluded)
    other = None
    if against:
        other = setting.swap_knowledge(against, against.prior(prior.replaces or prior.name))
    site = find_site(table, site)
    scored = set_aside_unscorable(select_rows(table, period, site), setting, learned_from)
    return Audit(table, scored, by, period, site, setting, other, learned_from)
