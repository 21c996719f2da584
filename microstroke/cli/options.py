"""Options that several commands share, and what they stand for."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from microstroke.errors import InputError, describe_unknown, quote
from microstroke.terminal.remedies import add_remedy, introduce_draft

if TYPE_CHECKING:
    from microstroke.blocks import Block
    from microstroke.file_formats.table_file import TableFile
    from microstroke.knowledge.base import Knowledge
    from microstroke.knowledge.cases import Answers
    from microstroke.knowledge.priors import Prior
    from microstroke.knowledge.questionnaire import Questionnaire

TABLE_FORMATS = "CSV, TSV, xlsx, JSON Lines, a JSON array, Stata or SPSS"
DATE_ORDERS = ("dmy", "mdy", "ymd")

T = TypeVar("T")
Json = Annotated[bool, typer.Option("--json", help="Print JSON only, and never ask.")]
Plain = Annotated[bool, typer.Option("--plain", help="Ask line by line.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Agree without being asked.")]
PriorName = Annotated[
    str | None,
    typer.Option("--prior", metavar="NAME", help="A prior from `knowledge show priors`."),
]
KnowledgeFolder = Annotated[
    Path | None,
    typer.Option("--knowledge", metavar="DIR", help="Lay the edits in DIR over the knowledge."),
]
SiteFile = Annotated[
    Path | None,
    typer.Option(
        "--site-file", "--site", metavar="FILE", help="Use this site file, not the installed one."
    ),
]
BleedExcluded = Annotated[
    bool, typer.Option("--bleed-excluded", help="Imaging shows no bleed (imaging=no_bleed).")
]
Profile = Annotated[
    str | None,
    typer.Option(
        "--profile",
        metavar="NAME_OR_FILE",
        help="What a foreign layout means: ist, soop, nhamcs, nhds, ssnap, res-q, "
        "framingham, or a YAML file.",
    ),
]
DateOrder = Annotated[
    str | None,
    typer.Option("--date-order", metavar="dmy|mdy|ymd", help="For dates such as 03/04/2026."),
]
DraftProfile = Annotated[
    bool, typer.Option("--draft-profile", help="Print a profile for FILE, to save and edit.")
]
SheetName = Annotated[
    str | None,
    typer.Option(
        "--sheet", metavar="NAME", help="A workbook's sheet; several as A,B, or all as '*'."
    ),
]


def load_chosen_knowledge(folder: Path | None, learned: bool = True) -> "Knowledge":
    """Load the knowledge, and say so if learned tables or local edits have fallen behind it."""
    from microstroke.learning.learned_tables import describe_unused_tables
    from microstroke.workspace.setup import open_knowledge

    knowledge = open_knowledge(folder, learned)
    if note := describe_unused_tables(knowledge):
        print(add_remedy(note, "learned"), file=sys.stderr)
    if note := knowledge.describe_hidden_corrections():
        print(add_remedy(note, "edits"), file=sys.stderr)
    return knowledge


def find_chosen_prior(knowledge: "Knowledge", name: str | None) -> "Prior":
    from microstroke.workspace.setup import choose_prior

    return choose_prior(knowledge, name)


def settle_date_order(
    read: Callable[["TableFile", Any], T], file: "TableFile", order: str | None, may_ask: bool
) -> T:
    """Read a file with the given order of dates. At a terminal, ask for one if it is needed."""
    from microstroke.cli.outputs import ask_line
    from microstroke.file_formats.table_file import TableFile

    if order is None:
        try:
            return read(file, "auto")
        except InputError as error:
            if not (error.field == "date_order" and may_ask and sys.stdin.isatty()):
                raise
            order = ask_line(f"{error}.\nWhich comes first: day (dmy), month (mdy) or year (ymd)?")
        file = TableFile(file.path, file.sheet_name)
    if order.lower() not in DATE_ORDERS:
        raise InputError(describe_unknown(order, "order of dates", DATE_ORDERS))
    return read(file, order.lower())


def split_findings(arguments: list[str]) -> list[tuple[str, str]]:
    for argument in arguments:
        if "=" not in argument:
            raise InputError(f"{quote(argument)}: expected finding=value, as in age=72")
    return [argument.partition("=")[::2] for argument in arguments]


def read_given_answers(questionnaire: "Questionnaire", arguments: list[str]) -> "Answers":
    """Read `[CASE_FILE] [finding=value ...]`. The values override the file."""
    from microstroke.case_file import read_case_file

    from_file = {}
    if arguments and "=" not in arguments[0]:
        from_file = read_case_file(arguments[0], questionnaire)
        arguments = arguments[1:]
    return questionnaire.updated(from_file, questionnaire.read(split_findings(arguments)))


def print_page(page: Iterable["Block"]) -> None:
    from microstroke.terminal.blocks import draw_blocks
    from microstroke.terminal.console import make_console

    make_console().print(draw_blocks(page))


def print_draft(command: str, file: "TableFile", questionnaire: "Questionnaire") -> None:
    from microstroke.cohorts.draft import draft_profile

    print(introduce_draft(command) + draft_profile(file, questionnaire), end="")


def print_json(content: object) -> None:
    print(json.dumps(content, indent=2, allow_nan=False))
