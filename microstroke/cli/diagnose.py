from typing import Annotated

import typer

from microstroke.cli import options


def diagnose(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CASE_FILE] [FINDING=VALUE]...",
            help="A YAML or JSON file of findings (- for stdin), and findings that override it.",
        ),
    ] = None,
    why: Annotated[
        bool, typer.Option("--why", help="Add the weights, and every step in full with its source.")
    ] = False,
    site: options.SiteFile = None,
    as_json: options.Json = False,
    bleed_excluded: options.BleedExcluded = False,
    prior: options.PriorName = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Assess one adult without prompts: diagnose age=72 af=yes."""
    from microstroke.consultation.result import Result
    from microstroke.inference.assessment import assess
    from microstroke.workspace.setup import add_site

    base = add_site(options.load_chosen_knowledge(knowledge), site)
    answers = options.read_given_answers(base.questionnaire, arguments or [])
    result = Result.of(
        assess(base, options.find_chosen_prior(base, prior), answers, bleed_excluded)
    )
    if as_json:
        options.print_json(result.to_dict())
    else:
        from microstroke.terminal.console import make_console
        from microstroke.terminal.patient import draw_result

        make_console().print(draw_result(result.view, in_full=why))
