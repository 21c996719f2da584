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
    line: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", help="Read findings from a line: '78F AF, R arm weak, no HA'."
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
    from microstroke.inference.assessment import assess
    from microstroke.result import Result
    from microstroke.workspace.setup import add_site

    base = add_site(options.load_chosen_knowledge(knowledge), site)
    answers = options.read_given_answers(base.questionnaire, arguments or [])
    reading = None
    if line is not None:
        from microstroke.lines.reading import read_line
        from microstroke.patient.clock import read_clock

        reading = read_line(line, base, read_clock())
        answers = base.questionnaire.lay_over(reading.read_answers(base), answers)[0]
    result = Result.of(
        assess(base, options.find_chosen_prior(base, prior), answers, bleed_excluded)
    )
    if as_json:
        options.print_json(({"line": reading.to_dict()} if reading else {}) | result.to_dict())
    else:
        from microstroke.terminal.console import make_console
        from microstroke.terminal.patient import draw_result
        from microstroke.terminal.proposals import draw_reading

        console = make_console()
        if reading:
            console.print(draw_reading(reading))
        console.print(draw_result(result.patient, console, in_full=why))
