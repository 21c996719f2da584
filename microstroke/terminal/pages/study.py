"""Draws a study on the terminal."""

from collections.abc import Iterator
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.errors import make_printable
from microstroke.reports.figure_words import add_up_rows, format_figure_name, format_interval
from microstroke.reports.study_words import describe_comparisons, describe_method, describe_rule
from microstroke.studying.leaks import describe_leaks
from microstroke.studying.study import Study
from microstroke.studying.tree_rules import TreeRule
from microstroke.terminal.console import make_grid
from microstroke.terminal.pages.table_lines import draw_first_faults, draw_names, draw_titled

Parts = Iterator[RenderableType]

# Three to a table, so that each keeps its interval on an 80-column screen.
TABLES = [
    ("auc", "accuracy", "g_mean"),
    ("sensitivity", "specificity", "false_negative_rate"),
    ("precision", "f1", "calibration_slope"),
]
EFFECTS_ON_SCREEN = 12


def draw_study(
    study: Study, person: dict[str, Any] | None, rules: list[TreeRule]
) -> RenderableType:
    parts = [*_draw_data(study), *_draw_figures(study), Text(), *_draw_verdict(study)]
    if rules:
        parts += [Text("\nThe tree's rules, counted on rows that it was not grown on", "bold")]
        parts += [draw_titled("", f"  {describe_rule(rule)}") for rule in rules]
    return Group(*parts, *(_draw_person(person) if person else ()))


def _draw_data(study: Study) -> Parts:
    data = study.data
    yield draw_titled("Rows: ", add_up_rows(data.flow, "used"))
    classes = ", ".join(f"{name} {count:,}" for name, count in data.outcome.counts.items())
    yield draw_titled("Classes: ", f"{data.outcome.name}: {classes}")
    yield from draw_names(f"Predictors ({len(data.blocks)}): ", list(data.blocks), 160)
    left_out = [f"{name} ({why})" for name, why in data.left_out.items()]
    yield from draw_names("Left out (--columns overrides): ", left_out, 320)
    yield from draw_first_faults(data.faults)
    yield from (draw_titled("Note: ", note) for note in data.notes)
    yield draw_titled("Method: ", describe_method(study))


def _draw_figures(study: Study) -> Parts:
    for names in TABLES:
        grid = make_grid("95% intervals", *map(format_figure_name, names))
        grid.box = None
        for model, own in study.models.items():
            grid.add_row(
                model, *(format_interval(own.estimates[n], 3 if n == "auc" else 2) for n in names)
            )
        if "accuracy" in names:
            grid.add_row("majority", "0.5", format_interval(study.baseline[1]), "0")
        yield from (Text(), grid)


def _draw_verdict(study: Study) -> Parts:
    yield from (Text(sentence) for sentence in describe_comparisons(study))
    selected = [f"{name} {count}" for name, count in study.selected.items() if count]
    yield from draw_names(f"Selected, in how many of {study.fold_count} folds: ", selected, 240)
    tuned = [f"{model} {next(iter(choices))}" for model, choices in study.tuned.items()]
    yield from draw_names("Tuning most often chose: ", tuned, 240)
    yield from (
        Text(make_printable(f"! LEAK: {s}"), "yellow") for s in describe_leaks(study.data.leaks)
    )
    yield Text("More: --report OUT.html, --rules, --explain ID, --json", "dim")


def _draw_person(person: dict[str, Any]) -> Parts:
    yield draw_titled(
        "\nWhy: ",
        f"{person['id']} (row {person['row']}, truly {person['label']}): {person['model']} gave "
        f"{person['class']} {person['chance']:.1%}, from an average of {person['average']:.1%}.",
    )
    for effect in person["effects"][:EFFECTS_ON_SCREEN]:
        yield draw_titled(
            "", f"  {100 * effect['effect']:+6.1f} points  {effect['column']} {effect['value']}"
        )
