from typing import Annotated

import typer

from microstroke.cli import options


def consult(
    findings: Annotated[
        list[str] | None, typer.Argument(metavar="[FINDING=VALUE]...", help="Already known.")
    ] = None,
    ask_all: Annotated[
        bool, typer.Option("--all", help="Ask every question, one at a time.")
    ] = False,
    case: Annotated[
        str | None, typer.Option(metavar="ID", help="Reopen a kept case, as when its scan is back.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="BED", help="The patient's bed.")] = None,
    site: options.SiteFile = None,
    plain: options.Plain = False,
    bleed_excluded: options.BleedExcluded = False,
    prior: options.PriorName = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Answer questions and watch the odds (the default)."""
    from microstroke.consultation.actions import SetFinding, SetLabel, UsePrior
    from microstroke.inference.assessment import assess
    from microstroke.patient.timeline import check_order
    from microstroke.terminal.bedside import Bedside
    from microstroke.terminal.line_terminal import open_terminal
    from microstroke.terminal.remedies import add_remedy
    from microstroke.workspace.patients import reopen_case, start_consultation
    from microstroke.workspace.setup import set_up_bedside

    setup = set_up_bedside(knowledge, prior, site)
    given = options.split_findings(findings or [])
    answers = setup.knowledge.questionnaire.read(given)
    known = assess(setup.knowledge, setup.prior, answers, bleed_excluded)
    check_order(setup.knowledge, answers)
    if case is None:
        consultation = start_consultation(
            known, ask_all, label=label, glucose_unit=setup.glucose_unit
        )
    else:
        consultation = reopen_case(
            case, setup.knowledge, setup.prior, glucose_unit=setup.glucose_unit
        )
        if prior:
            consultation.apply(UsePrior(prior))
        if label is not None:
            consultation.apply(SetLabel(label))
        for name, value in [*given, *([("imaging", "no_bleed")] if bleed_excluded else [])]:
            consultation.apply(SetFinding(name, value))
    notice = " ".join(add_remedy(str(fault), fault.field) for fault in setup.faults)
    with open_terminal(plain) as terminal:
        Bedside(consultation, terminal, notice).consult(setup.asks_region and case is None)
