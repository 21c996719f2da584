"""An audit on one screen, and its details on request."""

from collections.abc import Iterator
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.auditing.audit import Audit
from microstroke.auditing.statistics import NOT_EVALUABLE, Estimate
from microstroke.cohorts.flow import MOST_FAULTS_LISTED, Flow, fault_lines
from microstroke.errors import make_printable
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.reports.figure_words import (
    FATE_WORDS,
    describe_rows,
    figure_title,
    interval,
    judge_gain,
    with_counts,
)
from microstroke.reports.table_words import first_faults, names_that_fit, titled
from microstroke.terminal.console import plain_grid

Parts = Iterator[RenderableType]


def audit_summary(audit: Audit, in_full: bool) -> RenderableType:
    parts = [*opening(audit, in_full), *_headline(audit), *_bleeds(audit)]
    parts += [*_types(audit), *_additions(audit)]
    parts += _details(audit) if in_full else _loose_ends(audit)
    return Group(*parts)


def opening(audit: Audit, in_full: bool) -> Parts:
    """Yield what became of the rows, and what the audit used."""
    table, setting, sheets = audit.table, audit.setting, audit.table.reading.origin.sheets
    yield from describe_flow(table.flow, in_full)
    used = [
        f"{table.name} ({table.sha256[:8]})" if table.sha256 else table.name,
        f"sheet {next(iter(sheets))}" if len(sheets) == 1 else None,
        table.layout.name and f"profile {table.layout.name}",
        f"prior {setting.prior.name}",
    ]
    yield Text(make_printable(", ".join(filter(None, [*used, str(setting.knowledge)]))), "dim")


def describe_flow(flow: Flow, in_full: bool) -> Parts:
    yield titled("Rows: ", describe_rows(flow))
    for fate, reasons in flow.set_aside.items() if in_full else ():
        yield from (titled("", f"  {n:,} {FATE_WORDS[fate]}: {why}") for why, n in reasons.items())


def _headline(audit: Audit) -> Parts:
    ours, baseline, gain = (audit.figures[f"overall_{n}"] for n in ("accuracy", "baseline", "gain"))
    yield titled("Overall accuracy: ", f"{with_counts(ours)}   [95% intervals]")
    yield Text(f"  baseline (constant answer) {interval(baseline)}; gain {interval(gain, 3)}")
    if caution := judge_gain(gain):
        yield Text(f"  {caution}")


def _types(audit: Audit) -> Parts:
    figures = audit.figures
    if figures["accuracy"].n:
        top_two = interval(figures["top_two_accuracy"])
        yield titled("Five types: ", f"{with_counts(figures['accuracy'])}; top two {top_two}")
        if audit.accuracy_caveat:
            yield Text(f"  {audit.accuracy_caveat}")
    grid = plain_grid("true/leading", "thr", "emb", "lac", "ICH", "SAH", "sensitivity", "AUC")
    grid.box = None
    for column in grid.columns[1 : len(TYPES) + 1]:
        column.justify = "right"
    for label, counts in audit.confusion.items():
        own = [figures.get(f"{label}_{name}") for name in ("sensitivity", "auc")]
        if any(counts.values()):
            grid.add_row(
                format_type(label),
                *map(str, counts.values()),
                *(interval(e) if e else "" for e in own),
            )
    if grid.rows:
        yield grid


def _bleeds(audit: Audit) -> Parts:
    figures = audit.figures
    if "bleed_auc" in figures and figures["bleeds_warned"].n:
        slope = interval(figures["bleed_calibration_slope"])
        yield titled(
            "Bleed or infarct: ", f"AUC {interval(figures['bleed_auc'])}, calibration slope {slope}"
        )
        yield titled("Bleeds put at 50% or more: ", with_counts(figures["bleed_sensitivity"]))
        yield titled("Bleeds warned of: ", with_counts(figures["bleeds_warned"]))
    yield titled("Infarcts warned: ", with_counts(figures["infarcts_warned"]))
    for name, score in audit.setting.knowledge.rival_scores.items():
        if (auc := figures.get(f"{name}_auc")) and auc.reason != NOT_EVALUABLE:
            ours = interval(figures[f"{name}_rows_bleed_auc"])
            yield titled(
                f"{score.label}, on {auc.n:,} of the cases: ", f"AUC {interval(auc)}; ours {ours}"
            )


def _additions(audit: Audit) -> Parts:
    if audit.by:
        names = ["overall_accuracy", "overall_baseline", "bleed_auc", "bleeds_warned"]
        grid = plain_grid(make_printable(audit.by), "cases", *map(figure_title, names))
        for group, (count, figures) in audit.subgroups.items():
            cells = {name: interval(figures[name]) for name in names}
            cells["overall_baseline"] = cells["overall_baseline"].partition(" (")[0]  # for room
            grid.add_row(make_printable(group), f"{count:,}", *cells.values())
        yield from (Text(), grid)
    for title, estimates in audit.comparisons.items():
        yield titled(f"{title}:", "")
        shown = (
            f"{figure_title(name)} {with_counts(e, 3)}" for name, e in estimates.items() if e.n
        )
        yield from (Text(f"  {line}") for line in shown)


def _estimates(title: str, estimates: dict[str, Estimate]) -> Parts:
    grid = plain_grid(title, "")
    for name, estimate in estimates.items():
        grid.add_row(name, with_counts(estimate, 3))
    yield from (Text(), grid)


def _loose_ends(audit: Audit) -> Parts:
    count, cases = audit.missed_bleeds
    yield from names_that_fit(
        f"Bleeds missed by odds and warnings ({count:,}): ", [case["id"] for case in cases]
    )
    yield from names_that_fit(
        f"Errors ({audit.confident_errors[0]:,}), most confident first: ",
        [case["id"] for case in audit.confident_errors[1]],
    )
    yield from first_faults(audit.table.faults)
    yield from names_that_fit(
        f"Unused columns ({len(audit.table.unused_columns)}): ", audit.table.unused_columns
    )
    yield from names_that_fit(
        f"Findings not recorded ({len(audit.uncovered_findings)}): ", audit.uncovered_findings
    )
    yield from (titled("Note: ", note) for note in audit.notes)
    reading = "--reading, " if audit.table.sha256 else ""
    yield Text(f"More: {reading}--details, --report OUT.html, --explain ID", "dim")


def _details(audit: Audit) -> Parts:
    yield from _estimates("Every figure, by its name for --require", audit.figures)
    yield from _cases("Bleeds missed by odds and warnings", *audit.missed_bleeds)
    yield from _cases("Errors, most confident first", *audit.confident_errors)
    yield Text()
    yield from (
        titled("Fault: ", line) for line in fault_lines(audit.table.faults, MOST_FAULTS_LISTED)
    )
    yield from names_that_fit("Unused columns: ", audit.table.unused_columns, 10**6)
    yield from names_that_fit("Findings not recorded: ", audit.uncovered_findings, 10**6)
    yield from (titled("Note: ", note) for note in audit.notes)


def _cases(title: str, count: int, cases: list[dict[str, Any]]) -> Parts:
    grid = plain_grid("id", "true", "led", "its chance", "bleed")
    for case in cases:
        chances = (case[f"p_{case['predicted']}"], case["hemorrhage"])
        labels = map(format_type, (case["diagnosis"], case["predicted"]))
        grid.add_row(make_printable(case["id"]), *labels, *(f"{chance:.0%}" for chance in chances))
    if cases:
        yield from (Text(f"\n{title} ({len(cases)} of {count:,})", "bold"), grid)
