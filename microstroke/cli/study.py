"""Holds the command that compares models on a table."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from microstroke.cli import options
from microstroke.cli.outputs import Force, check_outputs, make_csv_option
from microstroke.files import write_output
from microstroke.studying.design import BALANCES, MODELS, SELECTIONS, Design, require_extra

if TYPE_CHECKING:
    from microstroke.studying.study import Study


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def study(
    file: Annotated[Path, typer.Argument(help=f"Any cohort table: {options.TABLE_FORMATS}.")],
    target: Annotated[str, typer.Option(metavar="COLUMN", help="What to predict.")] = "diagnosis",
    models: Annotated[
        list[str] | None, _option("A,B", f"Of {', '.join(MODELS)}; by default all.")
    ] = None,
    balance: Annotated[str, typer.Option(metavar="HOW", help=f"{', '.join(BALANCES)}.")] = "none",
    where: Annotated[
        list[str] | None, _option("TEST", "Keep rows with, say, 'age>=10'; repeatable.")
    ] = None,
    complete_rows: Annotated[
        bool, typer.Option("--complete-rows", help="Drop rows with a gap.")
    ] = False,
    columns: Annotated[list[str] | None, _option("A,B", "Predict from just these.")] = None,
    drop: Annotated[list[str] | None, _option("A,B", "Never predict from these.")] = None,
    missing: Annotated[
        list[str] | None, _option("A,B", "Codes for a missing value, as -9.")
    ] = None,
    patient: Annotated[str | None, _option("COLUMN", "Rows that share it share a fold.")] = None,
    positive: Annotated[
        str | None, _option("CLASS", "Of two; by default yes, or the rarer.")
    ] = None,
    threshold: Annotated[
        float | None, _option("CHANCE", "Call it from here; by default its share.")
    ] = None,
    select: Annotated[
        str | None, _option("HOW", f"Select features: {', '.join(SELECTIONS)}.")
    ] = None,
    features: Annotated[
        int | None, _option("N", "How many --select keeps; by default half.")
    ] = None,
    tune: Annotated[bool, typer.Option("--tune", help="Tune each model in nested folds.")] = False,
    folds: Annotated[int, typer.Option(metavar="N", help="Of the cross-validation.")] = 10,
    seed: Annotated[int, typer.Option(metavar="N", help="For everything random.")] = 0,
    explain: Annotated[str | None, _option("ID", "Explain one person by SHAP.")] = None,
    rules: Annotated[bool, typer.Option("--rules", help="The tree's rules in words.")] = False,
    report: Annotated[Path | None, _option("OUT.html", "Write a report with SHAP plots.")] = None,
    cases: Annotated[Path | None, make_csv_option("Write the held-out predictions.")] = None,
    profile: options.Profile = None,
    sheet: options.SheetName = None,
    force: Force = False,
    as_json: options.Json = False,
    prior: options.PriorName = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Compare machine-learning models on a table, without leaks."""
    require_extra()
    design = Design(
        target=target,
        models=[name.lower() for name in _split_commas(models)] or MODELS,
        balance=balance.lower(),
        where=where or (),
        complete_rows=complete_rows,
        columns=_split_commas(columns),
        drop=_split_commas(drop),
        missing=_split_commas(missing),
        patient=patient,
        positive=positive,
        threshold=threshold,
        select=select,
        features=features,
        tune=tune,
        folds=folds,
        seed=seed,
    )
    check_outputs([report, cases], [file, Path(profile) if profile else None], force, not as_json)

    from microstroke.studying.dataset import read_dataset
    from microstroke.studying.study import run_study
    from microstroke.terminal.progress import progress

    # Never the learned tables: they may have seen these very cases.
    base = options.load_chosen_knowledge(knowledge, learned=False)
    chosen = options.find_chosen_prior(base, prior)
    with progress("Reading") as update:
        data = read_dataset(file, sheet, profile, base, chosen, design, update)
    if explain is not None:
        data.find_row(explain)
    with progress("Fitting") as update:
        result = run_study(data, design, base, chosen, update)
    _present(result, explain, rules, report, cases, as_json)


def _split_commas(values: list[str] | None) -> list[str]:
    return [part.strip() for value in values or [] for part in value.split(",") if part.strip()]


def _present(
    result: "Study",
    explain: str | None,
    rules: bool,
    report: Path | None,
    cases: Path | None,
    as_json: bool,
) -> None:
    from microstroke.file_formats.csv_writer import write_csv
    from microstroke.studying.explanation import explain_many, explain_one
    from microstroke.studying.tree_rules import list_tree_rules
    from microstroke.terminal.pages.study import lay_out_study

    person = None if explain is None else explain_one(result, explain)
    leaves = list_tree_rules(result) if rules or report else []
    if not as_json:
        options.print_page(lay_out_study(result, person, leaves if rules else []))
    attributions = explain_many(result) if report else None
    if as_json:
        extras = {
            "explanation": person,
            "rules": [asdict(rule) for rule in leaves],
            "importance": attributions and attributions.rank_predictors(),
        }
        options.print_json(result.to_dict() | {key: part for key, part in extras.items() if part})
    if cases:
        write_csv(result.scored_cases(), cases)
    if report and attributions:
        from microstroke.reports.study import render_study_report

        write_output(render_study_report(result, attributions, person, leaves), report)
