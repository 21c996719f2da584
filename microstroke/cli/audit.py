"""Holds the command that audits a table or the registry."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from microstroke.cli import options
from microstroke.cli.outputs import Force, check_outputs, make_csv_option
from microstroke.errors import InputError, make_printable
from microstroke.files import replace_output, write_output
from microstroke.terminal.remedies import add_remedy

if TYPE_CHECKING:
    from microstroke.auditing.audit import Audit
    from microstroke.auditing.figures import Gate
    from microstroke.auditing.statistics import Estimate
    from microstroke.care.audit import CareAudit
    from microstroke.cohorts.case_table import CaseTable
    from microstroke.cohorts.dates import DateOrder
    from microstroke.file_formats.table_file import TableFile
    from microstroke.workspace.audits import AuditOptions

GATE_FAILED = 1


def audit(
    file: Annotated[
        Path | None, typer.Argument(help=f"{options.TABLE_FORMATS}; without it, the registry.")
    ] = None,
    care: Annotated[
        bool, typer.Option("--care", help="Measure instead the minutes to scan and treatment.")
    ] = False,
    scheme: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose care measures: angels, aha or ssnap.")
    ] = None,
    profile: options.Profile = None,
    sheet: options.SheetName = None,
    draft_profile: options.DraftProfile = False,
    reading: Annotated[
        bool,
        typer.Option("--reading", help="Show instead how each column and value was read."),
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Any fault is an error.")] = False,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="Subgroups: month, quarter, year, site, or any column."
        ),
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Admitted then or later, as in 2026-04-01.")
    ] = None,
    before: Annotated[str | None, typer.Option(metavar="DATE", help="Admitted earlier.")] = None,
    site: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this hospital, beside the others.")
    ] = None,
    date_order: options.DateOrder = None,
    against: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Compare with this knowledge, paired.")
    ] = None,
    require: Annotated[
        list[str] | None, typer.Option(metavar="GATE", help="Exit 1 unless, say, 'bleed_auc>=0.9'.")
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="Every figure and fault; with --reading, more values.")
    ] = False,
    explain: Annotated[
        str | None, typer.Option(metavar="ID", help="Show one case's reasoning instead.")
    ] = None,
    cases: Annotated[Path | None, make_csv_option("Write the scored cases.")] = None,
    faults: Annotated[Path | None, make_csv_option("Write every fault.")] = None,
    missed: Annotated[
        Path | None,
        typer.Option(metavar="OUT.xlsx", help="Write the missed bleeds to review; or as .csv."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help="Write a report for a committee.")
    ] = None,
    tripod: Annotated[
        bool, typer.Option("--tripod", help="Add the TRIPOD+AI and STARD detail to the report.")
    ] = False,
    authors: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The report's title, your actions and other text."),
    ] = None,
    identify: Annotated[
        bool,
        typer.Option(
            "--identify", help="Add the missed bleeds and errors, with ids, to the report."
        ),
    ] = False,
    no_learned: Annotated[
        bool, typer.Option("--no-learned", help="Audit the tables without what they learned.")
    ] = False,
    force: Force = False,
    as_json: options.Json = False,
    bleed_excluded: options.BleedExcluded = False,
    prior: options.PriorName = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Measure the system against a table of diagnosed cases, or the care."""
    from microstroke.file_formats.table_file import TableFile

    source = TableFile(file, sheet) if file else None
    if source is None and (profile or sheet or draft_profile or date_order):
        raise InputError("--profile, --sheet, --date-order and --draft-profile need a FILE")
    if (authors or identify or tripod) and not report:
        raise InputError("--authors, --identify and --tripod are for a --report")
    if scheme and not (care or report):
        raise InputError("--scheme is for --care or a --report")
    if care and any([against, explain, cases, missed, tripod, identify, bleed_excluded]):
        raise InputError(
            "--against, --bleed-excluded, --cases, --explain, --identify, --missed and --tripod "
            "are about the odds, so they cannot be combined with --care"
        )
    if missed and missed.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{missed}: end the worksheet's name in .xlsx or .csv")
    if source is None and reading:
        raise InputError(
            "--reading needs a FILE. The registry holds findings that have been read already, and "
            "`registry show ID` gives one case's."
        )
    if reading and (draft_profile or explain is not None):
        raise InputError("--reading cannot be combined with --draft-profile or --explain")

    from microstroke.auditing.figures import Gate
    from microstroke.auditing.periods import Period
    from microstroke.file_formats.csv_writer import write_csv
    from microstroke.reports.authors import AuthorsText, read_authors_text
    from microstroke.workspace.audits import AuditOptions

    if source and draft_profile:
        questionnaire = options.load_chosen_knowledge(knowledge, learned=False).questionnaire
        options.print_draft("audit", source, questionnaire)
        return
    gates = [Gate.parse(text) for text in require or []]
    own_text = read_authors_text(authors) if authors else AuthorsText()
    inputs = [file, authors, Path(profile) if profile else None]
    check_outputs([cases, faults, missed, report], inputs, force, may_ask=not as_json)
    chosen = AuditOptions(
        profile=profile,
        prior=prior,
        knowledge=knowledge,
        against=against,
        learned=not no_learned,
        bleed_excluded=bleed_excluded,
        by=by,
        strict=strict,
        period=Period.parse(since, before),
        site=site,
        date_order=(date_order or "auto").lower(),
        reads_dates=bool(report or faults or missed),
        scheme=scheme,
    )
    if care:
        measured = _show_care(source, chosen, date_order, gates, reading, details, as_json)
        if faults:
            write_csv(measured.faults, faults)
        measured.require_cases()
        if report:
            from microstroke.reports.audit import render_care_report

            write_output(render_care_report(measured, gates, own_text), report)
        _exit_unless_met(gates, measured.figures)
        return
    if source and reading:
        result = _show_reading(source, chosen, details, as_json)
    elif source:
        result = options.settle_date_order(
            lambda own, order: _run(own, replace(chosen, date_order=order)),
            source,
            date_order,
            not as_json,
        )
    else:
        result = _run(None, chosen)
    if file and file.is_file() and (reading or strict):  # a pipe cannot be read again
        _predict_import(TableFile(file, sheet), chosen, result.table)
    _list_failures(gates, result.figures)  # a misnamed figure stops it before anything is printed
    if not reading:
        _print(result, explain, details, as_json)
    if faults:
        write_csv(result.table.faults, faults)
    result.require_cases()
    if cases:
        write_csv(result.scored_cases(), cases)
    if missed:
        _write_worksheet(result, missed)
    if report:
        from microstroke.reports.audit import render_audit_report
        from microstroke.workspace.care import add_care

        reopen = partial(TableFile, file, sheet) if file else None
        timed, why_not = add_care(result, reopen, chosen)
        write_output(render_audit_report(result, identify, gates, own_text, tripod, timed), report)
        if why_not:
            print(why_not, file=sys.stderr)
    _exit_unless_met(gates, result.figures)


def _show_care(
    source: "TableFile | None",
    chosen: "AuditOptions",
    date_order: str | None,
    gates: list["Gate"],
    reading: bool,
    details: bool,
    as_json: bool,
) -> "CareAudit":
    from microstroke.terminal.pages.care import lay_out_care
    from microstroke.terminal.progress import progress
    from microstroke.workspace.care import audit_care

    def run(file: "TableFile | None", order: str) -> "CareAudit":
        return audit_care(file, replace(chosen, date_order=order), progress)

    result = (
        options.settle_date_order(run, source, date_order, not as_json) if source else run(None, "")
    )
    _list_failures(gates, result.figures)
    if reading:
        _print_reading(result.table, [], details, as_json)
    elif as_json:
        options.print_json(result.to_dict())
    else:
        options.print_page(lay_out_care(result, details))
    return result


def _list_failures(gates: list["Gate"], figures: dict[str, "Estimate"]) -> list[str]:
    return [failure for gate in gates if (failure := gate.describe_failure(figures))]


def _exit_unless_met(gates: list["Gate"], figures: dict[str, "Estimate"]) -> None:
    if failures := _list_failures(gates, figures):
        print("\n".join(failures), file=sys.stderr)
        raise typer.Exit(GATE_FAILED)


def _run(source: "TableFile | None", chosen: "AuditOptions") -> "Audit":
    from microstroke.auditing.inputs import PartlyReadError
    from microstroke.learning.learned_tables import describe_unused_tables
    from microstroke.terminal.progress import progress
    from microstroke.workspace.audits import audit_file, audit_registry

    try:
        result = (
            audit_file(source, chosen, progress) if source else audit_registry(chosen, progress)
        )
    except PartlyReadError as error:
        raise InputError(add_remedy(str(error), error.field), "reading") from None
    if note := describe_unused_tables(result.setting.knowledge):
        print(add_remedy(note, "learned"), file=sys.stderr)
    return result


def _predict_import(file: "TableFile", chosen: "AuditOptions", table: "CaseTable") -> None:
    """Say if an import, which reads more columns, would refuse the file. `strict` then stops."""
    from microstroke.workspace.imports import check_for_import

    order = cast("DateOrder", table.reading.date_order or chosen.date_order)
    try:
        check_for_import(file, chosen.profile, order, chosen.knowledge)
    except InputError as error:
        refusal = f"An import would refuse this file: {error}"
        if chosen.strict:
            raise InputError(refusal, "strict") from None
        print(refusal, file=sys.stderr)


def _write_worksheet(result: "Audit", path: Path) -> None:
    from microstroke.auditing.worksheet import list_missed_bleeds
    from microstroke.file_formats.csv_writer import write_csv
    from microstroke.file_formats.workbook_writer import write_workbook

    bleeds = list_missed_bleeds(result)
    if path.suffix.lower() == ".csv":
        write_csv(bleeds, path)
    else:
        with replace_output(path) as scratch:
            write_workbook([bleeds], scratch, ["hemorrhage"])


def _show_reading(
    source: "TableFile", chosen: "AuditOptions", details: bool, as_json: bool
) -> "Audit":
    """Print how a file was read. Then return its audit, or raise what stops that."""
    from microstroke.terminal.progress import progress
    from microstroke.workspace.audits import check_reading

    table, stops, result = check_reading(source, chosen, progress)
    _print_reading(table, stops.causes, details, as_json)
    if result is None:
        raise InputError("\n".join(["the audit stops here:", *stops.causes]), stops.field)
    return result


def _print_reading(table: "CaseTable", stops: list[str], details: bool, as_json: bool) -> None:
    from microstroke.reports import value_lists
    from microstroke.terminal.pages.reading import lay_out_reading

    most = value_lists.MANY_VALUES if details or as_json else value_lists.FEW_VALUES
    if as_json:
        options.print_json(value_lists.describe_reading(table, stops, most))
    else:
        options.print_page(lay_out_reading(table, bool(stops), most))


def _print(result: "Audit", explain: str | None, details: bool, as_json: bool) -> None:
    from microstroke.terminal.pages.audit import lay_out_audit

    if explain is not None:
        _explain_case(result, explain, as_json)
    elif as_json:
        options.print_json(result.to_dict())
    else:
        options.print_page(lay_out_audit(result, details))


def _explain_case(result: "Audit", explain: str, as_json: bool) -> None:
    from microstroke.result import Result
    from microstroke.terminal.console import make_console
    from microstroke.terminal.patient import draw_result

    label, assessment = result.assess_case(explain)
    case = Result.of(assessment)
    if as_json:
        options.print_json({"id": explain, "diagnosis": label, **case.to_dict()})
    else:
        answers = "; ".join(map(str, case.patient.answers.values()))
        heading = f"Case {make_printable(explain)}, confirmed {label}: {answers}."
        console = make_console()
        console.print(heading, draw_result(case.patient, console, in_full=True))
