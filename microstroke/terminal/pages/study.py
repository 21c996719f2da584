"""Lays out a study for the terminal."""

from collections.abc import Iterator
from typing import Any

from microstroke.blocks import Block, Grid, Text, entitle_each
from microstroke.reports.figure_words import add_up_rows, format_figure_name, format_interval
from microstroke.reports.study_words import describe_comparisons, describe_method, describe_rule
from microstroke.studying.leaks import describe_leaks
from microstroke.studying.study import Study
from microstroke.studying.tree_rules import TreeRule
from microstroke.terminal.pages.table_lines import list_first_faults, list_names

# Three to a table, so that each keeps its interval on an 80-column screen.
TABLES = [
    ("auc", "accuracy", "g_mean"),
    ("sensitivity", "specificity", "false_negative_rate"),
    ("precision", "f1", "calibration_slope"),
]
EFFECTS_ON_SCREEN = 12


def lay_out_study(
    study: Study, person: dict[str, Any] | None, rules: list[TreeRule]
) -> Iterator[Block]:
    yield from _describe_data(study)
    for names in TABLES:
        yield from (Text(), _tabulate_figures(study, names))
    yield from (Text(), *_describe_verdict(study))
    if rules:
        yield Text("The tree's rules, counted on rows that it was not grown on", "heading")
        yield from (Text(f"  {describe_rule(rule)}") for rule in rules)
    if person:
        yield from (Text(), *_describe_person(person))


def _describe_data(study: Study) -> Iterator[Text]:
    data = study.data
    yield Text(add_up_rows(data.flow, "used"), title="Rows")
    classes = ", ".join(f"{name} {count:,}" for name, count in data.outcome.counts.items())
    yield Text(f"{data.outcome.name}: {classes}", title="Classes")
    yield from list_names(f"Predictors ({len(data.blocks)})", list(data.blocks), 160)
    left_out = [f"{name} ({why})" for name, why in data.left_out.items()]
    yield from list_names("Left out (--columns overrides)", left_out, 320)
    yield from list_first_faults(data.faults)
    yield from entitle_each("Note", data.notes)
    yield Text(describe_method(study), title="Method")


def _tabulate_figures(study: Study, names: tuple[str, ...]) -> Grid:
    grid = Grid(("95% intervals", *map(format_figure_name, names)), is_compact=True)
    for model, own in study.models.items():
        cells = (format_interval(own.estimates[name], 3 if name == "auc" else 2) for name in names)
        grid.add_row(model, *cells)
    if "accuracy" in names:
        grid.add_row("majority", "0.5", format_interval(study.baseline[1]), "0")
    return grid


def _describe_verdict(study: Study) -> Iterator[Text]:
    yield from map(Text, describe_comparisons(study))
    selected = [f"{name} {count}" for name, count in study.selected.items() if count]
    yield from list_names(f"Selected, in how many of {study.fold_count} folds", selected, 240)
    tuned = [f"{model} {next(iter(choices))}" for model, choices in study.tuned.items()]
    yield from list_names("Tuning most often chose", tuned, 240)
    yield from (Text(f"! LEAK: {leak}", "caution") for leak in describe_leaks(study.data.leaks))
    yield Text("More: --report OUT.html, --rules, --explain ID, --json", "source")


def _describe_person(person: dict[str, Any]) -> Iterator[Text]:
    yield Text(
        f"{person['id']} (row {person['row']}, truly {person['label']}): {person['model']} gave "
        f"{person['class']} {person['chance']:.1%}, from an average of {person['average']:.1%}.",
        title="Why",
    )
    for each in person["effects"][:EFFECTS_ON_SCREEN]:
        yield Text(f"  {100 * each['effect']:+6.1f} points  {each['column']} {each['value']}")
