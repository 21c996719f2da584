"""The commands that show, check and copy the knowledge, and set the prior, unit and site."""

from pathlib import Path
from typing import Annotated

import typer

from microstroke.cli import options
from microstroke.cli.outputs import Force, check_outputs
from microstroke.errors import InputError, describe_unknown
from microstroke.files import write_output

NO_SITE_FILE = """\
# No site file is installed. Save these invented lines with your details, and give the file here.
name: Example General
glucose_unit: mmol/L
stroke_center: {name: Example Stroke Unit, telephone: 0100 200 300}
thrombectomy_center: {name: Example University, telephone: 0100 555 010, travel_minutes: 45}
protocols:  # by the step's name in `knowledge show advice`
  consider_thrombolysis: Follow protocol S4, in the red folder."""

app = typer.Typer(help="Read, check and copy the tables, rules and sources.", no_args_is_help=True)


@app.command()
def show(
    topic: Annotated[
        str | None,
        typer.Argument(
            help="findings, tables, rules, advice, conditions, scores, priors, sources, or one of "
            "their names."
        ),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="OUT.html", help="Write the advice as pages to review and sign."),
    ] = None,
    force: Force = False,
    as_json: options.Json = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Show every number with its source, size and basis."""
    from microstroke.knowledge.inventory import list_contents
    from microstroke.reports.knowledge_words import describe_entries

    if report:
        if topic != "advice" or as_json:
            raise InputError("--report goes with `knowledge show advice`, and not with --json")
        check_outputs([report], [], force, may_ask=True)
        _write_review(report, knowledge)
        return
    base = options.load_chosen_knowledge(knowledge)
    everything = list_contents(base)
    names = set(everything).union(*everything.values())
    topics = {topic}
    if topic is not None and topic not in names:
        try:
            topics = set(base.questionnaire.named(topic).finding_names)
        except InputError:
            raise InputError(describe_unknown(topic, "topic", names)) from None
    wanted = {
        section: {key: entry for key, entry in entries.items() if topics & {None, section, key}}
        for section, entries in everything.items()
    }
    if as_json:
        options.print_json({"knowledge": base.identity} | {s: e for s, e in wanted.items() if e})
    else:
        options.print_page(describe_entries(base, wanted))


def _write_review(report: Path, folder: Path | None) -> None:
    from microstroke.reports.review import render_review
    from microstroke.workspace.setup import add_site

    base = add_site(options.load_chosen_knowledge(folder, learned=False))
    write_output(render_review(base), report)
    print(f"Wrote {report}, with the advice of {base}. Print it from a browser.")


@app.command()
def check(as_json: options.Json = False, knowledge: options.KnowledgeFolder = None) -> None:
    """Load the knowledge strictly, count its cells by their basis, and list local edits."""
    from microstroke.knowledge.inventory import (
        count_contents,
        describe_counts,
        describe_edits,
        list_edits,
    )
    from microstroke.tutor.lessons import list_lesson_files, read_lesson
    from microstroke.workspace.setup import add_site

    base = add_site(options.load_chosen_knowledge(knowledge))
    for path in list_lesson_files(base).values():
        read_lesson(path, base, base.prior())
    if as_json:
        options.print_json(count_contents(base) | list_edits(base))
    else:
        print(f"{base} is valid.\n{describe_counts(base)}")
        if base.local:
            print(describe_edits(base.local))
        if review := base.describe_review():
            print(review)


@app.command()
def copy(folder: Annotated[Path, typer.Argument(help="A folder that does not exist yet.")]) -> None:
    """Copy the shipped knowledge, to edit it. Upgrades still correct what you leave alone."""
    from microstroke.knowledge.local.originals import write_copy

    write_copy(folder)
    print(f"Copied. After editing, run: microstroke knowledge check --knowledge {folder}")


@app.command()
def prior(
    name: Annotated[str | None, typer.Argument(help="From `knowledge show priors`.")] = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Show or change the prior that every command uses."""
    from microstroke.settings import remember_prior

    base = options.load_chosen_knowledge(knowledge)
    if name:
        remember_prior(base.prior(name))
    chosen = options.find_chosen_prior(base, None)
    print(f"{chosen.name}: {chosen.label}, {chosen.bleed_share:.0%} bleeds")


@app.command()
def unit(
    name: Annotated[str | None, typer.Argument(help="mg/dL or mmol/L.")] = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Show or change the unit in which a bare glucose is read at the bedside."""
    from microstroke.workspace.setup import choose_glucose_unit

    chosen = choose_glucose_unit(options.load_chosen_knowledge(knowledge, learned=False), name)
    print(f"Glucose is read in {chosen}." if chosen else "No unit is set, so it will be asked for.")


@app.command()
def site(
    file: Annotated[Path | None, typer.Argument(help="A site file to check and install.")] = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Show or install the hospital's centers, telephone numbers and protocols."""
    from microstroke.workspace.setup import add_site, install_site

    base = options.load_chosen_knowledge(knowledge, learned=False)
    base = install_site(base, file) if file else add_site(base)
    found = base.site
    entries = {"name": found.name, "glucose_unit": found.glucose_unit}
    entries |= found.contacts | found.protocols
    entries["review"] = base.describe_review()
    lines = [f"{key}: {text}" for key, text in entries.items() if text]
    print("\n".join(lines) or NO_SITE_FILE)
