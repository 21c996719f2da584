import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from microstroke.cli import options
from microstroke.cli.outputs import Force, check_outputs, make_csv_option
from microstroke.errors import InputError, make_printable
from microstroke.files import replace_output

if TYPE_CHECKING:
    from microstroke.auditing.audit import Audit
    from microstroke.cohorts.case_table import CaseTable
    from microstroke.knowledge.base import Knowledge
    from microstroke.knowledge.cases import Mask

GATE_FAILED = 1


def audit(
    file: Annotated[
        Path | None, typer.Argument(help=f"{options.TABLE_FORMATS}; without it, the registry.")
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
        str | None, typer.Option(metavar="COLUMN", help="Subgroups: a column, a finding or `site`.")
    ] = None,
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
    report: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help="Write a validation report.")
    ] = None,
    report_ids: Annotated[
        bool, typer.Option("--report-ids", help="Give the ids of the cases that the report lists.")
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
    """Measure the system against a table of diagnosed cases."""
    from microstroke.file_formats.table_file import TableFile

    # Once it has freed a block this large, glibc reuses memory and stops asking the system anew.
    bytes(30 << 20)
    source = TableFile(file, sheet) if file else None
    if source is None and (profile or sheet or draft_profile):
        raise InputError("--profile, --sheet and --draft-profile need a FILE")
    if source is None and reading:
        raise InputError(
            "--reading needs a FILE. The registry holds findings that have been read already, and "
            "`registry show ID` gives one case's."
        )
    if reading and (draft_profile or explain is not None):
        raise InputError("--reading cannot be combined with --draft-profile or --explain")

    from microstroke.auditing.audit import audit_table
    from microstroke.auditing.gates import Gate
    from microstroke.auditing.inputs import read_for_audit, read_registry_for_audit
    from microstroke.cohorts.flow import Stops
    from microstroke.knowledge.base import load_knowledge
    from microstroke.terminal.progress import progress

    base = options.chosen_knowledge(knowledge, learned=not no_learned)
    if source and draft_profile:
        from microstroke.cohorts.draft import draft_profile as draft

        print(draft(source, base.questionnaire), end="")
        return
    gates = [Gate.parse(text) for text in require or []]
    inputs = [file, Path(profile) if profile else None]
    check_outputs([cases, faults, report], inputs, force, may_ask=not as_json)
    chosen, rival = options.chosen_prior(base, prior), load_knowledge(against) if against else None
    stops, at_the_time = Stops(goes_on=reading), None
    with progress("Reading") as update:
        if source:
            table = read_for_audit(source, base, profile, by, rival, update, stops)
        else:
            table, at_the_time = read_registry_for_audit(base, rival, update)
        with stops:
            result = audit_table(
                table, base, chosen, bleed_excluded=bleed_excluded, by=by, against=rival,
                strict=strict, learned_from=_learned_from(table, base), at_the_time=at_the_time,
            )  # fmt: skip
    if stops.causes:
        _print_reading(table, stops.causes, details, as_json)
        raise InputError("\n".join(["the audit stops here:", *stops.causes]))
    failures = [failure for gate in gates if (failure := gate.describe_failure(result.figures))]
    if reading:
        _print_reading(table, [], details, as_json)
    else:
        _print(result, explain, details, as_json)
    _write(result, cases, faults, report, report_ids)
    if failures:
        print("\n".join(failures), file=sys.stderr)
        raise typer.Exit(GATE_FAILED)


def _learned_from(table: "CaseTable", knowledge: "Knowledge") -> "Mask | None":
    if knowledge.learned is None:
        return None
    from microstroke.learning.fingerprints import recognize_cases
    from microstroke.learning.learned_tables import read_fingerprints

    learned = read_fingerprints(knowledge.learned)
    return recognize_cases(
        learned, knowledge, table.ids, table.cases, same_registry=table.sha256 is None
    )


def _print_reading(table: "CaseTable", causes: list[str], details: bool, as_json: bool) -> None:
    from microstroke.cohorts import value_lists

    most = value_lists.MANY_VALUES if details or as_json else value_lists.FEW_VALUES
    if as_json:
        options.print_json(value_lists.describe_reading(table, causes, most))
        return
    from microstroke.terminal.console import make_console
    from microstroke.terminal.pages.reading import draw_reading

    make_console().print(draw_reading(table, bool(causes), most))


def _print(result: "Audit", explain: str | None, details: bool, as_json: bool) -> None:
    if as_json and explain is None:
        options.print_json(result.to_dict())
        return
    from microstroke.screens import summary, wording
    from microstroke.terminal.console import make_console
    from microstroke.terminal.pages.audit import draw_audit

    if explain is None:
        make_console().print(draw_audit(result, details))
        return
    label, assessment = result.assessment(explain)
    if as_json:
        options.print_json({"id": explain, "diagnosis": label, **assessment.to_dict()})
    else:
        known = wording.known_answers(assessment)
        heading = f"Case {make_printable(explain)}, confirmed {label}: {known}."
        make_console().print(heading, summary.result(assessment))


def _write(
    result: "Audit", cases: Path | None, faults: Path | None, report: Path | None, report_ids: bool
) -> None:
    from microstroke.file_formats.csv_writer import write_csv

    if cases:
        write_csv(result.scored_cases(), cases)
    if faults:
        write_csv(result.table.faults, faults)
    if report:
        from microstroke.reports.audit import render_audit_report

        with replace_output(report) as draft:
            draft.write_text(render_audit_report(result, report_ids), encoding="utf-8")
