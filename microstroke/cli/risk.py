"""Holds the command that gives the risk of a future stroke, for one person or a table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from microstroke.cli import options
from microstroke.cli.outputs import Force, check_outputs, make_csv_option
from microstroke.errors import InputError

if TYPE_CHECKING:
    from microstroke.knowledge.base import Knowledge
    from microstroke.risks.table import RiskTable


def risk(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE] [FINDING=VALUE]...",
            help=f"One person's YAML or JSON file, or a table: {options.TABLE_FORMATS}. With a "
            "table the findings hold for every row, as in af=no.",
        ),
    ] = None,
    profile: options.Profile = None,
    sheet: options.SheetName = None,
    draft_profile: options.DraftProfile = False,
    cases: Annotated[Path | None, make_csv_option("Write each row's risks.")] = None,
    plain: options.Plain = False,
    force: Force = False,
    as_json: options.Json = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """The 10-year risk of a first stroke, by published equations."""
    from microstroke.risks.person import is_one_persons_file

    first, *rest = arguments or ["-"]
    is_table = "=" not in first and first != "-" and not is_one_persons_file(Path(first))
    if not is_table and (profile or sheet or cases or draft_profile):
        raise InputError("--profile, --draft-profile, --sheet and --cases need a table as FILE")
    base = options.load_chosen_knowledge(knowledge, learned=False)
    if not is_table:
        _ask_one_person(base, arguments or [], plain, as_json)
        return

    from microstroke.file_formats.table_file import TableFile
    from microstroke.risks.table import read_risk_table
    from microstroke.terminal.progress import progress

    file, inputs = TableFile(Path(first), sheet), [Path(first), Path(profile) if profile else None]
    if draft_profile:
        options.print_draft("risk", file, base.risk.questionnaire)
        return
    given = base.risk.questionnaire.read(options.split_findings(rest))
    check_outputs([cases], inputs, force, may_ask=not as_json)
    with progress("Reading") as update:
        result = read_risk_table(file, base, profile, given, update)
    _print_table(result, cases, as_json)


def _ask_one_person(
    knowledge: "Knowledge", arguments: list[str], plain: bool, as_json: bool
) -> None:
    from microstroke.risks.person import Risk

    questionnaire = knowledge.risk.questionnaire
    answers = options.read_given_answers(questionnaire, arguments)
    knowledge.risk.check(answers)
    if as_json:
        options.print_json(Risk(knowledge, answers).to_dict())
        return

    from microstroke.consultation.form import Form, FormState
    from microstroke.terminal.blocks import draw_blocks
    from microstroke.terminal.dialog import fill_in
    from microstroke.terminal.line_terminal import open_terminal
    from microstroke.terminal.pages.risk import lay_out_risk

    with open_terminal(plain) as terminal:
        form = Form(
            questionnaire, lambda known: Risk(knowledge, known).next_question(), FormState(answers)
        )
        answers = fill_in(form, terminal)
        terminal.show(draw_blocks(lay_out_risk(Risk(knowledge, answers))))


def _print_table(result: "RiskTable", cases: Path | None, as_json: bool) -> None:
    from microstroke.file_formats.csv_writer import write_csv
    from microstroke.terminal.pages.risk import lay_out_risk_table

    if cases:
        write_csv(result.people, cases)
    if as_json:
        options.print_json(
            result.to_dict() | ({} if cases else {"cases": result.people.to_dicts()})
        )
    else:
        options.print_page(lay_out_risk_table(result, written=bool(cases)))
