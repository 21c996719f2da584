from typing import Annotated

import typer

from microstroke.cli import options
from microstroke.errors import InputError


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
    from microstroke.bedside.consultation import Consultation
    from microstroke.bedside.visit import visit
    from microstroke.cli.terminal import open_terminal
    from microstroke.inference.assessment import assess
    from microstroke.learning.learned_tables import add_learned_tables, describe_unused_tables
    from microstroke.settings import has_remembered_prior, read_usual_prior

    base = options.chosen_knowledge(knowledge, learned=False)
    usual, ask_region = base.prior(), prior is None and not has_remembered_prior()
    # Nothing wrong in the data folder may keep a physician from a patient.
    try:
        base = add_learned_tables(base)
        notice = describe_unused_tables(base)
    except InputError as error:
        notice = f"Using the shipped tables: {error}. "
    try:
        usual = read_usual_prior(base)
    except InputError as error:
        notice, ask_region = f"{notice}The remembered prior is not used: {error}", prior is None
    answers = base.questionnaire.read(options.named_values(findings or []))
    start = assess(base, base.prior(prior) if prior else usual, answers, bleed_excluded)
    with open_terminal(plain) as terminal:
        visit(Consultation(start, ask_all), terminal, ask_region, notice)
