"""Works out the report's first page, which claims no more than the counts allow."""

import math
from datetime import date, timedelta

import numpy as np

from microstroke.auditing.audit import Audit
from microstroke.auditing.figures import COMPARISONS, Gate
from microstroke.auditing.sites import mark_other_sites
from microstroke.auditing.statistics import NOT_EVALUABLE, TOO_FEW, Estimate
from microstroke.errors import format_count
from microstroke.frozen import frozen
from microstroke.knowledge.stroke_types import HEMORRHAGIC
from microstroke.reports.figure_words import format_figure_name, format_with_counts

MOST_SITES_NAMED = 8
# These fates' reasons are a file's own details. For any other fate, the reasons are given.
PLAIN_FATES = {
    "outside_types": "TIA or another diagnosis",
    "duplicate": "entered twice",
    "unreadable": "unreadable",
}
PLAIN_FIGURES = {
    "bleeds_found": "Share of bleeds found",
    "bleeds_warned": "Share of bleeds that raised a warning",
    "infarcts_warned": "Share of infarcts that raised a warning",
    "false_alarms": "Share of infarcts with a false alarm",
    "bleed_sensitivity": "Share of bleeds put at 50% or more",
    "bleed_auc": "Telling bleeds from infarcts (AUC)",
    "overall_accuracy": "Share with the right leading type",
    "overall_gain": "Gain over a constant answer",
    "accuracy": "Share with the right one of the five types",
}
PLAIN_COMPARISONS = {">=": "at least", ">": "above", "<=": "at most", "<": "below"}
NOT_MEASURED = {TOO_FEW: "not enough cases", NOT_EVALUABLE: "findings not recorded"}
PLAIN_PARTS = {"value": "", "low": ", lower limit", "high": ", upper limit"}


@frozen
class Standard:
    """One gate in a committee's words, with its result."""

    demand: str
    result: str
    verdict: str
    is_met: bool


@frozen
class Crowd:
    """One kind of patient in the picture, with its number of icons."""

    kind: str
    label: str
    patients: int
    icons: int
    amount: str  # of a hundred, or of all if they are fewer


def describe_sites(audit: Audit) -> str:
    """Name the audit's hospitals or, if they are many, count them."""
    if audit.site:
        return audit.site
    if audit.sites is None:
        return "not recorded"
    counts = audit.sites.counts()
    unnamed = counts.pop("", 0)
    words = (
        ", ".join(sorted(counts)) if len(counts) <= MOST_SITES_NAMED else f"{len(counts):,} sites"
    )
    if unnamed:
        return (
            f"{words}; not recorded for {format_count(unnamed, 'patient')}"
            if counts
            else "not recorded"
        )
    return words


def describe_period(audit: Audit) -> str:
    """Give the period that was asked for. An open end is a month, as a day may identify someone."""
    if audit.days is None or not len(days := audit.days[~np.isnat(audit.days)]):
        return "admission dates not recorded"
    since, before = audit.period.since, audit.period.before
    last_day = before and before - timedelta(days=1)
    if any(end and end.day != 1 for end in (since, before)):
        ends = {"from": since, "to": last_day} if since else {"up to": last_day}
        return " ".join(f"{word} {format_day(day)}" for word, day in ends.items() if day)
    first, last = f"{since or days.min().item():%B %Y}", f"{last_day or days.max().item():%B %Y}"
    words = first if first == last else f"{first} to {last}"
    undated = audit.scored - len(days)
    return f"{words}; no date for {format_count(undated, 'patient')}" if undated else words


def describe_set_aside(audit: Audit) -> str:
    """Account for every row that the figures do not rest on."""
    parts = []
    for fate, reasons in audit.table.flow.reasons().items():
        counts = {fate: sum(reasons.values())} if fate in PLAIN_FATES else reasons
        parts += [f"{PLAIN_FATES.get(why, why)} ({count:,})" for why, count in counts.items()]
    total = audit.rows - audit.scored
    return (
        f"{total:,} of {format_count(audit.rows, 'row')}: {'; '.join(parts)}" if total else "none"
    )


def describe_tables(audit: Audit) -> str:
    """Name the tables, because the same patients give other figures under other ones."""
    knowledge, prior = audit.setting.knowledge, audit.setting.prior
    learned = "nothing learned from local cases"
    if knowledge.learned:
        learned = f"with learned tables {knowledge.learned}, so earlier reports may differ"
    return f"{knowledge}, {learned}; prior {prior.name}"


def format_day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def write_conclusion(audit: Audit) -> list[str]:
    """Return three paragraphs: on the bleeds, on the false alarms, and on the type."""
    if not audit.replay.either.any():
        return [
            "These patients were selected to have only bleeds or only infarcts, so this audit "
            "cannot show whether the tool finds bleeds.",
            "So false alarms were not measured either, and only imaging can exclude a bleed.",
            _judge_type(audit),
        ]
    found, alarms = audit.figures["bleeds_found"], audit.figures["false_alarms"]
    hits, raised = found.count or 0, alarms.count or 0
    bleeds = (
        f"The tool found {hits:,} of {format_count(found.n, 'bleed')} and missed {found.n - hits:,}"
    )
    if not found.n:
        bleeds = "No bleed was scored, so this audit cannot show whether the tool finds them."
    elif found.value is None:
        bleeds += "; so few cannot show how well it finds them."
    else:
        bleeds += f"; in patients like these it can be expected to find {_format_range(found)}."
    bleeds += _describe_unscored_bleeds(audit) + _describe_at_the_time(audit)
    bleeds += _describe_other_sites(audit)
    false = f"It raised a false alarm in {raised:,} of {format_count(alarms.n, 'infarct')}"
    if not alarms.n:
        false = "No infarct was scored, so false alarms were not measured"
    elif alarms.value is None:
        false += " (too few to give a rate)"
    else:
        false += f" ({_format_range(alarms)})"
    return [bleeds, f"{false}, and only imaging can exclude a bleed.", _judge_type(audit)]


def _describe_unscored_bleeds(audit: Audit) -> str:
    """Count the bleeds among the rows set aside, but not those of other periods and sites."""
    table = audit.table
    rows = (table.labels & HEMORRHAGIC != 0) & ~table.flow.kept
    if audit.period and table.admitted is not None:
        rows &= audit.period.holds(table) | np.isnat(table.admitted)
    if audit.site:
        rows &= ~mark_other_sites(table, audit.site)
    if not (count := int(np.count_nonzero(rows))):
        return ""
    return f" The rows set aside include {count:,} with a bleed."


def _describe_at_the_time(audit: Audit) -> str:
    """Say how many bleeds were found at the bedside, where the registry has kept that."""
    figures = audit.at_the_time.figures.get("no_scan", {}) if audit.at_the_time else {}
    if not ((found := figures.get("bleeds_found")) and found.n):
        return ""
    bleeds = format_count(found.n, "bleed")
    return f" At the bedside, before a scan, it found {found.count:,} of {bleeds}."


def _describe_other_sites(audit: Audit) -> str:
    if not (audit.other_sites and (found := audit.other_sites[1]["bleeds_found"]).n):
        return ""
    return f" At the other sites together it found {found.count:,} of {found.n:,}."


def _judge_type(audit: Audit) -> str:
    right, gain = audit.figures["overall_accuracy"], audit.figures["overall_gain"]
    patients = format_count(right.n, "patient")
    words = f"Its leading type fitted the diagnosis in {right.count:,} of {patients}"
    if gain.low is None or gain.high is None:
        return f"{words}, too few to judge it by."
    verdict = "better" if gain.low > 0 else "worse" if gain.high < 0 else "not shown to be better"
    constant = audit.figures["overall_baseline"].count
    return (
        f"{words} ({_format_range(right)}), which is {verdict} than always giving the same answer "
        f"({constant:,} right)."
    )


def judge_standard(gate: Gate, figures: dict[str, Estimate]) -> Standard:
    """Say whether a gate holds, and whether chance alone could have decided that."""
    is_met, estimate = gate.describe_failure(figures) is None, figures[gate.figure]
    name = PLAIN_FIGURES.get(gate.figure) or format_figure_name(gate.figure)
    demand = f"{name}{PLAIN_PARTS[gate.part]}: {PLAIN_COMPARISONS[gate.comparison]} {gate.bound:g}"
    verdict = "Met" if is_met else "Not met"
    if estimate.low is None or estimate.high is None:
        why = NOT_MEASURED.get(estimate.reason or "", estimate.reason)
        counts = (
            f" ({estimate.count}/{estimate.n})" if estimate.count is not None and estimate.n else ""
        )
        return Standard(demand, f"{why}{counts}", "Not met, as not measured", False)
    ends = {COMPARISONS[gate.comparison](end, gate.bound) for end in (estimate.low, estimate.high)}
    if gate.part == "value" and len(ends) > 1:
        verdict += ", but not certainly"
    # Enough digits that a figure which just fails does not look like its bound.
    value = getattr(estimate, gate.part)
    digits = next((n for n in (2, 3) if round(value, n) != gate.bound or value == gate.bound), 4)
    return Standard(demand, format_with_counts(estimate, digits), verdict, is_met)


def count_crowds(audit: Audit) -> list[Crowd]:
    """Share out a hundred icons, or one each to fewer patients. No kind is rounded away."""
    replay = audit.replay.take(audit.replay.either)
    bleed, suspected = replay.is_bleed, replay.suspected
    kinds = {
        ("missed", "bleed, missed"): bleed & ~suspected,
        ("found", "bleed, found"): bleed & suspected,
        ("alarm", "infarct, false alarm"): ~bleed & suspected,
        ("quiet", "infarct, no alarm"): ~bleed & ~suspected,
    }
    counts = np.array([np.count_nonzero(rows) for rows in kinds.values()])
    if not counts.any():
        return []
    exact = counts * min(100 / counts.sum(), 1)
    icons = np.maximum(exact.round(), counts > 0).astype(int)
    icons[icons.argmax()] += min(counts.sum(), 100) - icons.sum()
    return [
        Crowd(*names, int(count), int(own), "under 1" if 0 < share < 1 else f"{own}")
        for names, count, own, share in zip(kinds, counts, icons, exact, strict=True)
    ]


def _format_range(share: Estimate) -> str:
    """Write a share's interval, rounded outward."""
    assert share.low is not None and share.high is not None
    low, high = math.floor(100 * share.low), math.ceil(round(100 * share.high, 9))
    return f"between {low} and {high} in 100"
