import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from microstroke.cli import options
from microstroke.errors import InputError

if TYPE_CHECKING:
    from microstroke.screens.prompts import Terminal


def consult(
    findings: Annotated[
        list[str] | None, typer.Argument(metavar="[FINDING=VALUE]...", help="Already known.")
    ] = None,
    ask_all: Annotated[
        bool, typer.Option("--all", help="Ask every question, in bedside order.")
    ] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Ask line by line.")] = False,
    bleed_excluded: options.BleedExcluded = False,
    prior: options.PriorName = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Answer questions at the bedside and watch the odds move (the default)."""
    from microstroke.bedside.consultation import Consultation
    from microstroke.bedside.visit import visit
    from microstroke.inference.assessment import assess
    from microstroke.learning.overlays import with_learned
    from microstroke.settings import has_remembered_prior, usual_prior

    base, notice = options.chosen_knowledge(knowledge, learned=False), ""
    usual, ask_region = base.prior(), prior is None and not has_remembered_prior()
    # Nothing wrong in the data folder may keep a physician from a patient.
    try:
        base = with_learned(base)
    except InputError as error:
        notice = f"Using the shipped tables: {error}. "
    try:
        usual = usual_prior(base)
    except InputError as error:
        notice, ask_region = f"{notice}The remembered prior is not used: {error}", prior is None
    answers = base.questionnaire.read(options.named_values(findings or []))
    start = assess(base, base.prior(prior) if prior else usual, answers, bleed_excluded)
    with open_terminal(plain) as terminal:
        visit(Consultation(start, ask_all), terminal, ask_region, notice)


def open_terminal(plain: bool) -> AbstractContextManager["Terminal"]:
    from microstroke.screens.console import make_console

    console, typed = make_console(), sys.stdin.isatty()
    live = typed and sys.stdout.isatty() and console.is_terminal
    if live and not (plain or console.is_dumb_terminal or console.legacy_windows):
        from microstroke.screens.full_terminal import full_terminal

        return full_terminal(console)
    from microstroke.screens.line_terminal import LineTerminal

    # With the output redirected to a file, a person still has to see the questions.
    return nullcontext(LineTerminal(console, make_console(typed and not sys.stdout.isatty())))
