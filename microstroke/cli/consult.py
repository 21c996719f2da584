from typing import Annotated

import typer

from microstroke.cli import options


def consult(
    findings: Annotated[
        list[str] | None, typer.Argument(metavar="[FINDING=VALUE]...", help="Already known.")
    ] = None,
    ask_all: Annotated[
        bool, typer.Option("--all", help="Ask every question, in bedside order.")
    ] = False,
    plain: options.Plain = False,
    bleed_excluded: options.BleedExcluded = False,
    prior: options.PriorName = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Answer questions and watch the odds (the default)."""
    from microstroke.inference.assessment import assess
    from microstroke.terminal.bedside import Bedside
    from microstroke.terminal.line_terminal import open_terminal
    from microstroke.terminal.remedies import add_remedy
    from microstroke.workspace.patients import start_consultation
    from microstroke.workspace.setup import set_up_bedside

    setup = set_up_bedside(knowledge, prior)
    answers = setup.knowledge.questionnaire.read(options.named_values(findings or []))
    known = assess(setup.knowledge, setup.prior, answers, bleed_excluded)
    notice = " ".join(add_remedy(str(fault), fault.field) for fault in setup.faults)
    with open_terminal(plain) as terminal:
        Bedside(start_consultation(known, ask_all), terminal, notice).consult(setup.asks_region)
