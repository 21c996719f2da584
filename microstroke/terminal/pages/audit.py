"""Draws an audit on one screen, and its details on request."""

from collections.abc import Iterator
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.auditing.audit import Audit
from microstroke.auditing.inputs import is_registry
from microstroke.auditing.statistics import NOT_EVALUABLE, Estimate
from microstroke.cohorts.flow import MOST_FAULTS_LISTED, write_fault_lines
from microstroke.errors import make_printable
from microstroke.knowledge.stroke_types import TYPES, format_type
from microstroke.reports.figure_words import (
    format_figure_name,
    format_interval,
    format_with_counts,
    judge_gain,
)
from microstroke.terminal.console import make_grid
from microstroke.terminal.pages.table_lines import (
    draw_first_faults,
    draw_names,
    draw_rows,
    draw_titled,
)
from microstroke.terminal.remedies import add_remedy

Parts = Iterator[RenderableType]


def draw_audit(audit: Audit, in_full: bool) -> RenderableType:
    parts = [*draw_opening(audit, in_full), *_draw_headline(audit), *_draw_bleeds(audit)]
    parts += [*_draw_types(audit), *_draw_comparisons(audit)]
    parts += _draw_details(audit) if in_full else _draw_loose_ends(audit)
    return Group(*parts)


def draw_opening(audit: Audit, in_full: bool) -> Parts:
    """Yield what became of the rows, and what the audit used."""
    table, setting, sheets = audit.table, audit.setting, audit.table.reading.origin.sheets
    yield from draw_rows(table.flow, in_full)
    used = [
        f"{table.name} ({table.sha256[:8]})" if table.sha256 else table.name,
        f"sheet {next(iter(sheets))}" if len(sheets) == 1 else None,
        table.layout.name and f"profile {table.layout.name}",
        *(f"{end} {day}" for end, day in vars(audit.period).items() if day),
        f"prior {setting.prior.name}",
    ]
    yield Text(make_printable(", ".join(filter(None, [*used, str(setting.knowledge)]))), "dim")


def _draw_headline(audit: Audit) -> Parts:
    ours, baseline, gain = (audit.figures[f"overall_{n}"] for n in ("accuracy", "baseline", "gain"))
    yield draw_titled("Overall accuracy: ", f"{format_with_counts(ours)}   [95% intervals]")
    yield Text(
        f"  baseline (constant answer) {format_interval(baseline)}; gain {format_interval(gain, 3)}"
    )
    if caution := judge_gain(gain):
        yield Text(f"  {caution}")


def _draw_types(audit: Audit) -> Parts:
    figures = audit.figures
    if figures["accuracy"].n:
        top_two = format_interval(figures["top_two_accuracy"])
        yield draw_titled(
            "Five types: ", f"{format_with_counts(figures['accuracy'])}; top two {top_two}"
        )
        if audit.accuracy_caveat:
            yield Text(f"  {audit.accuracy_caveat}")
    grid = make_grid("true/leading", "thr", "emb", "lac", "ICH", "SAH", "sensitivity", "AUC")
    grid.box = None
    for column in grid.columns[1 : len(TYPES) + 1]:
        column.justify = "right"
    for label, counts in audit.confusion.items():
        own = [figures.get(f"{label}_{name}") for name in ("sensitivity", "auc")]
        if any(counts.values()):
            grid.add_row(
                format_type(label),
                *map(str, counts.values()),
                *(format_interval(e) if e else "" for e in own),
            )
    if grid.rows:
        yield grid


def _draw_bleeds(audit: Audit) -> Parts:
    figures = audit.figures
    if "bleed_auc" in figures and figures["bleeds_warned"].n:
        slope = format_interval(figures["bleed_calibration_slope"])
        yield draw_titled(
            "Bleed or infarct: ",
            f"AUC {format_interval(figures['bleed_auc'])}, calibration slope {slope}",
        )
        yield draw_titled(
            "Bleeds put at 50% or more: ", format_with_counts(figures["bleed_sensitivity"])
        )
        yield draw_titled("Bleeds warned of: ", format_with_counts(figures["bleeds_warned"]))
    yield draw_titled("Infarcts warned: ", format_with_counts(figures["infarcts_warned"]))
    for name, score in audit.setting.knowledge.rival_scores.items():
        if (auc := figures.get(f"{name}_auc")) and auc.reason != NOT_EVALUABLE:
            ours = format_interval(figures[f"{name}_rows_bleed_auc"])
            yield draw_titled(
                f"{score.label}, on {auc.n:,} of the cases: ",
                f"AUC {format_interval(auc)}; ours {ours}",
            )


def _draw_comparisons(audit: Audit) -> Parts:
    """Yield the subgroups, the stored predictions and the other knowledge, where there are any."""
    if audit.by:
        names = ["overall_accuracy", "overall_baseline", "bleed_auc", "bleeds_warned"]
        grid = make_grid(make_printable(audit.by), "cases", *map(format_figure_name, names))
        for group, (count, figures) in audit.subgroups.items():
            cells = {name: format_interval(figures[name]) for name in names}
            cells["overall_baseline"] = cells["overall_baseline"].partition(" (")[0]  # for room
            grid.add_row(make_printable(group), f"{count:,}", *cells.values())
        yield from (Text(), grid)
    for title, estimates in audit.comparisons.items():
        yield draw_titled(f"{title}:", "")
        shown = (
            f"{format_figure_name(name)} {format_with_counts(e, 3)}"
            for name, e in estimates.items()
            if e.n
        )
        yield from (Text(f"  {line}") for line in shown)


def _draw_estimates(title: str, estimates: dict[str, Estimate]) -> Parts:
    grid = make_grid(title, "")
    for name, estimate in estimates.items():
        grid.add_row(name, format_with_counts(estimate, 3))
    yield from (Text(), grid)


def _draw_loose_ends(audit: Audit) -> Parts:
    """Yield a line each for the errors, the faults and what was not used, and the notes."""
    count, cases = audit.missed_bleeds
    yield from draw_names(
        f"Bleeds missed by odds and warnings ({count:,}): ", [case["id"] for case in cases]
    )
    yield from draw_names(
        f"Errors ({audit.confident_errors[0]:,}), most confident first: ",
        [case["id"] for case in audit.confident_errors[1]],
    )
    yield from draw_first_faults(audit.table.faults)
    yield from draw_names(
        f"Unused columns ({len(audit.table.unused_columns)}): ", audit.table.unused_columns
    )
    if audit.scored:
        missing = audit.uncovered_findings
        yield from draw_names(f"Findings not recorded ({len(missing)}): ", missing)
    yield from _draw_notes(audit)
    reading = "" if is_registry(audit.table) else "--reading, "
    yield Text(f"More: {reading}--details, --report OUT.html, --explain ID", "dim")


def _draw_details(audit: Audit) -> Parts:
    yield from _draw_estimates("Every figure, by its name for --require", audit.figures)
    yield from _draw_cases("Bleeds missed by odds and warnings", *audit.missed_bleeds)
    yield from _draw_cases("Errors, most confident first", *audit.confident_errors)
    yield Text()
    yield from (
        draw_titled("Fault: ", line)
        for line in write_fault_lines(audit.table.faults, MOST_FAULTS_LISTED)
    )
    yield from draw_names("Unused columns: ", audit.table.unused_columns, 10**6)
    yield from draw_names("Findings not recorded: ", audit.uncovered_findings, 10**6)
    yield from _draw_notes(audit)


def _draw_notes(audit: Audit) -> Parts:
    for note, field in audit.fields_by_note.items():
        yield draw_titled("Note: ", add_remedy(note, field))


def _draw_cases(title: str, count: int, cases: list[dict[str, Any]]) -> Parts:
    grid = make_grid("id", "true", "led", "its chance", "bleed")
    for case in cases:
        chances = (case[f"p_{case['predicted']}"], case["hemorrhage"])
        labels = map(format_type, (case["diagnosis"], case["predicted"]))
        grid.add_row(make_printable(case["id"]), *labels, *(f"{chance:.0%}" for chance in chances))
    if cases:
        yield from (Text(f"\n{title} ({len(cases)} of {count:,})", "bold"), grid)
