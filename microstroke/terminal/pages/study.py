"""A study on the terminal."""

from collections.abc import Iterator
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from microstroke.errors import make_printable
from microstroke.reports.figure_words import figure_title, interval
from microstroke.reports.study_words import comparison_sentences, method_sentence, rule_sentence
from microstroke.reports.table_words import first_faults, flow_line, names_that_fit, titled
from microstroke.studying.leaks import leak_sentences
from microstroke.studying.study import Study
from microstroke.studying.tree_rules import TreeRule
from microstroke.terminal.console import plain_grid

Parts = Iterator[RenderableType]

# Three to a table, so that each keeps its interval on an 80-column screen.
TABLES = [
    ("auc", "accuracy", "g_mean"),
    ("sensitivity", "specificity", "false_negative_rate"),
    ("precision", "f1", "calibration_slope"),
]
EFFECTS_ON_SCREEN = 12


def study_summary(
    study: Study, person: dict[str, Any] | None, rules: list[TreeRule]
) -> RenderableType:
    parts = [*_data(study), *_figures(study), Text(), *_verdict(study)]
    if rules:
        parts += [Text("\nThe tree's rules, counted on rows that it was not grown on", "bold")]
        parts += [titled("", f"  {rule_sentence(rule)}") for rule in rules]
    return Group(*parts, *(_person(person) if person else ()))


def _data(study: Study) -> Parts:
    data = study.data
    yield flow_line(data.flow, "used")
    classes = ", ".join(f"{name} {count:,}" for name, count in data.outcome.counts.items())
    yield titled("Classes: ", f"{data.outcome.name}: {classes}")
    yield from names_that_fit(f"Predictors ({len(data.blocks)}): ", list(data.blocks), 160)
    left_out = [f"{name} ({why})" for name, why in data.left_out.items()]
    yield from names_that_fit("Left out (--columns overrides): ", left_out, 320)
    yield from first_faults(data.faults)
    yield from (titled("Note: ", note) for note in data.notes)
    yield titled("Method: ", method_sentence(study))


def _figures(study: Study) -> Parts:
    for names in TABLES:
        grid = plain_grid("95% intervals", *map(figure_title, names))
        grid.box = None
        for model, own in study.models.items():
            grid.add_row(
                model, *(interval(own.estimates[n], 3 if n == "auc" else 2) for n in names)
            )
        if "accuracy" in names:
            grid.add_row("majority", "0.5", interval(study.baseline[1]), "0")
        yield from (Text(), grid)


def _verdict(study: Study) -> Parts:
    yield from (Text(sentence) for sentence in comparison_sentences(study))
    kept = [f"{name} {count}" for name, count in study.selected.items() if count]
    yield from names_that_fit(f"Selected, in how many of {study.fold_count} folds: ", kept, 240)
    tuned = [f"{model} {next(iter(choices))}" for model, choices in study.tuned.items()]
    yield from names_that_fit("Tuning most often chose: ", tuned, 240)
    yield from (
        Text(make_printable(f"! LEAK: {s}"), "yellow") for s in leak_sentences(study.data.leaks)
    )
    yield Text("More: --report OUT.html, --rules, --explain ID, --json", "dim")


def _person(person: dict[str, Any]) -> Parts:
    yield titled(
        "\nWhy: ",
        f"{person['id']} (row {person['row']}, truly {person['label']}): {person['model']} gave "
        f"{person['class']} {person['chance']:.1%}, from an average of {person['average']:.1%}.",
    )
    for effect in person["effects"][:EFFECTS_ON_SCREEN]:
        yield titled(
            "", f"  {100 * effect['effect']:+6.1f} points  {effect['column']} {effect['value']}"
        )
