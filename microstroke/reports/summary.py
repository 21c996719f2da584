"""Summarizes an audit in words, once, for the terminal, the web page and the report to draw."""

from collections.abc import Iterator

from microstroke.auditing.audit import Audit, Group
from microstroke.auditing.selection import Selection
from microstroke.auditing.statistics import FEWEST, NOT_EVALUABLE, Estimate
from microstroke.blocks import Grid, Text
from microstroke.errors import format_count
from microstroke.reports.figure_words import (
    format_figure_name,
    format_in_cell,
    format_interval,
    format_with_counts,
)

MOMENTS = {"no_scan": "before imaging", "clear_scan": "after a clear scan"}
OTHER_SITES = "Other sites"
NO_WARNING_POSSIBLE = "None of the findings that raise a warning was recorded."


def describe_inputs(audit: Audit) -> str:
    """Say which cases, prior and knowledge the audit used."""
    setting, sheets = audit.setting, audit.table.reading.origin.sheets
    sheet = f"sheet {next(iter(sheets))}" if len(sheets) == 1 else ""
    return describe_selection(audit, sheet, f"prior {setting.prior.name}, {setting.knowledge}")


def describe_selection(audit: Selection, reading: str, knowledge: str) -> str:
    """Name the table and the choice of its rows, with words on its `reading` and the knowledge."""
    table = audit.table
    used = [
        f"{table.name} ({table.sha256[:8]})" if table.sha256 else table.name,
        reading,
        table.layout.name and f"profile {table.layout.name}",
        audit.site and f"site {audit.site}",
        *(f"{end} {day}" for end, day in vars(audit.period).items() if day),
        knowledge,
    ]
    return ", ".join(filter(None, used))


def list_facts(audit: Audit) -> list[Text]:
    """List the main figures. One that has too few cases is given as counts, or left out.

    A line without a title continues the one before.
    """
    return [
        *_describe_accuracy(audit.figures),
        *_describe_bleeds(audit),
        *_describe_types(audit),
        *_describe_stored_predictions(audit),
    ]


def list_grids(audit: Audit, is_public: bool = False) -> list[Grid]:
    """List the comparisons that were asked for: with the other sites, subgroups and knowledge."""
    grids = []
    if audit.site and audit.other_sites and not is_public:  # the report has its own table of sites
        own = {
            audit.site: audit.measure_group(audit.table.flow.kept),
            OTHER_SITES: audit.other_sites,
        }
        grids.append(_tabulate_groups(audit, "site", own))
    if audit.by:
        # A small group is not even named in public: the column may be one that identifies patients.
        small = {name: n for name, (n, _) in audit.subgroups.items() if is_public and n < FEWEST}
        shown = {name: group for name, group in audit.subgroups.items() if name not in small}
        remark = (
            f"Groups of under {FEWEST} cases are not listed: {len(small):,}, with "
            f"{format_count(sum(small.values()), 'case')} in all."
        )
        grids.append(_tabulate_groups(audit, audit.by, shown, remark if small else ""))
    if audit.against:
        title = f"This knowledge minus that in {audit.against.knowledge.folder.name}, paired"
        grids.append(Grid(("figure", "difference"), title=title))
        for name, difference in audit.differences.items():
            if difference.n:
                grids[-1].add_row(format_figure_name(name), format_interval(difference, 3))
    return grids


def _choose_bleed_figures(figures: dict[str, Estimate]) -> tuple[str, str]:
    """Name the one figure to show for the bleeds, and the one for the infarcts.

    Where the odds allow only bleeds or only infarcts, the warnings alone can be judged.
    """
    if figures["bleeds_found"].n or figures["false_alarms"].n:
        return "bleeds_found", "false_alarms"
    return "bleeds_warned", "infarcts_warned"


def _describe_accuracy(figures: dict[str, Estimate]) -> Iterator[Text]:
    ours, baseline, gain = (figures[f"overall_{n}"] for n in ("accuracy", "baseline", "gain"))
    yield Text(f"{format_with_counts(ours)} [95% intervals]", title="Overall accuracy")
    if gain.low is None:
        return
    words = f"baseline (constant answer) {format_interval(baseline)}"
    yield Text(f"{words}; gain {format_interval(gain, 3)}")
    if gain.low <= 0:
        yield Text("The leading type is not shown to be better than always giving the same answer.")


def _describe_bleeds(audit: Audit) -> Iterator[Text]:
    figures = audit.figures
    for name in _choose_bleed_figures(figures):
        if figures[name].n:
            title = format_figure_name(name).capitalize()
            yield Text(format_with_counts(figures[name]), title=title)
    if figures["bleeds_warned"].reason == NOT_EVALUABLE and audit.scored:
        yield Text(NO_WARNING_POSSIBLE)
    if (auc := figures.get("bleed_auc")) and auc.value is not None:
        slope = format_interval(figures["bleed_calibration_slope"])
        words = f"AUC {format_interval(auc)}, calibration slope {slope}"
        yield Text(words, title="Bleed or infarct")
    for name, score in audit.setting.knowledge.rival_scores.items():
        if (auc := figures.get(f"{name}_auc")) and auc.value is not None:
            ours = format_interval(figures[f"{name}_rows_bleed_auc"])
            title = f"{score.label}, on {auc.n:,} of the cases"
            yield Text(f"AUC {format_interval(auc)}; ours {ours}", title=title)


def _describe_types(audit: Audit) -> Iterator[Text]:
    """Yield the five-type accuracy, unless it is the overall accuracy once more."""
    accuracy, top_two = audit.figures["accuracy"], audit.figures["top_two_accuracy"]
    if accuracy.value is not None and audit.accuracy_caveat:
        words = f"{format_with_counts(accuracy)}; top two {format_interval(top_two)}"
        yield Text(words, title="Five types")
        yield Text(audit.accuracy_caveat)
    elif accuracy.value is not None:
        yield Text(format_with_counts(top_two), title="Among the top two")


def _describe_stored_predictions(audit: Audit) -> Iterator[Text]:
    for stage, figures in audit.at_the_time.figures.items() if audit.at_the_time else ():
        names = [*_choose_bleed_figures(figures), "overall_accuracy"]
        counts = (
            f"{format_figure_name(name)} {figures[name].count:,}/{figures[name].n:,}"
            for name in names
            if figures[name].n
        )
        yield Text(", ".join(counts), title=f"Predicted at the time, {MOMENTS[stage]}")


def _tabulate_groups(audit: Audit, column: str, groups: dict[str, Group], remark: str = "") -> Grid:
    names = [name for name in _choose_bleed_figures(audit.figures) if audit.figures[name].n]
    if any(figures["bleed_auc"].value is not None for _, figures in groups.values()):
        names.append("bleed_auc")
    names.append("overall_accuracy")
    headings = (column, "cases", *map(format_figure_name, [*names, "overall_baseline"]))
    grid = Grid(headings, title=f"By {column}", remark=remark)
    for group, (count, figures) in groups.items():
        baseline = format_in_cell(figures["overall_baseline"]).partition(" (")[0]  # for room
        grid.add_row(group, f"{count:,}", *(format_in_cell(figures[n]) for n in names), baseline)
    return grid
