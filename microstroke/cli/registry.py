"""The registry's commands for one case at a time."""

import sys
from dataclasses import asdict
from typing import Annotated

import typer

from microstroke.cli import options, transfer
from microstroke.cli.outputs import ask_line, ask_to_agree
from microstroke.errors import InputError, make_printable

app = typer.Typer(help="Stored cases and their confirmed diagnoses.", no_args_is_help=True)
site_app = typer.Typer(help="The hospitals that cases belong to.", no_args_is_help=True)

Case = Annotated[str, typer.Argument(metavar="ID", help="A case's id, reference or label.")]
Reason = Annotated[str, typer.Option(help="Why, for the case's history.")]


@app.command("list")
def print_cases(
    pending: Annotated[bool, typer.Option("--pending", help="Awaiting a diagnosis.")] = False,
    diagnosis: Annotated[str | None, typer.Option(help="Confirmed as this.")] = None,
    reference: Annotated[str | None, typer.Option(help="With this reference or label.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Admitted then or later.")
    ] = None,
    before: Annotated[str | None, typer.Option(metavar="DATE", help="Admitted earlier.")] = None,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="At this site.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="Cases on a page.")] = 20,
    page: Annotated[int, typer.Option(min=1, max=10**9, help="Which page.")] = 1,
    as_json: options.Json = False,
) -> None:
    """List cases, newest first."""
    from microstroke.terminal.pages.case_list import print_case_json, print_case_table
    from microstroke.workspace.cases import CaseFilter, list_cases

    wanted = CaseFilter(pending, diagnosis, reference, since, before, site)
    with list_cases(wanted, limit, page) as cases:
        if as_json:
            print_case_json(cases)
        elif cases.numbers:
            print_case_table(cases.read_summaries())
        else:
            print("No cases.")
    if cases.has_more and not as_json:
        print(f"More: add --page {page + 1}", file=sys.stderr)


@app.command()
def show(
    case: Case, as_json: options.Json = False, knowledge: options.KnowledgeFolder = None
) -> None:
    """Show a case's chart: its findings and course, its first prediction, and any changes."""
    from microstroke.workspace.cases import describe_in_full, find_case, read_record

    found = find_case(case)
    if as_json:
        options.print_json(describe_in_full(found))
        return
    from microstroke.blocks import Text
    from microstroke.notes.chart import build_chart
    from microstroke.terminal.blocks import draw_blocks
    from microstroke.terminal.console import make_console

    base = options.load_chosen_knowledge(knowledge, learned=False)
    chart = build_chart(found, read_record(found), base)
    parts = (block for part in chart if part for block in (Text(), *part))
    make_console().print(draw_blocks(list(parts)[1:]))


@app.command("note")
def print_note(
    case: Case,
    with_earlier: Annotated[
        bool, typer.Option("--all", help="Begin with the notes from before it was reopened.")
    ] = False,
    as_json: options.Json = False,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Print a case's note as it was kept, with what has been confirmed or amended since."""
    from microstroke.notes.chart import describe_time, read_note
    from microstroke.terminal.console import make_console
    from microstroke.workspace.cases import find_case, read_record

    found, base = find_case(case), options.load_chosen_knowledge(knowledge, learned=False)
    note = read_note(found, read_record(found), base)
    if as_json:
        options.print_json(asdict(note))
        return
    texts = [*note.earlier, note.text] if with_earlier else [note.text]
    make_console().print(make_printable("\n\n".join(texts)))
    if note.earlier and not with_earlier:
        print("The case was reopened, and --all prints its earlier notes too.", file=sys.stderr)
    if note.written_at:
        print(
            f"The plan and any time left are as of {describe_time(note.written_at)}. "
            f"For now: microstroke consult --case {make_printable(note.id)}",
            file=sys.stderr,
        )


@app.command()
def replay(
    case: Case,
    in_full: Annotated[bool, typer.Option("--all", help="A row for every answer.")] = False,
    as_json: options.Json = False,
    prior: options.PriorName = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Replay a case answer by answer: as it went then, and with today's knowledge."""
    from microstroke.notes.replay import build_replay, replay_case
    from microstroke.terminal.blocks import draw_blocks
    from microstroke.terminal.console import make_console
    from microstroke.terminal.pages.registry import describe_case
    from microstroke.workspace.cases import find_case, read_record

    found = find_case(case)
    record, base = read_record(found), options.load_chosen_knowledge(knowledge)
    chosen = options.find_chosen_prior(base, prior)
    if as_json:
        then = record.prediction["steps"] if record.prediction else None
        today = replay_case(record, base, chosen)
        used = {"prior": chosen.name, "knowledge": base.identity}
        options.print_json({"id": found.id, "then": then, "today": today, **used})
    else:
        page = build_replay(record, base, chosen, folds=not in_full)
        make_console().print(describe_case(found), draw_blocks(page))


@app.command("round")
def go_round(plain: options.Plain = False, knowledge: options.KnowledgeFolder = None) -> None:
    """Go through the pending cases, oldest first, and confirm each with three replies."""
    from microstroke.terminal.line_terminal import open_terminal
    from microstroke.terminal.round import make_round
    from microstroke.workspace.cases import Round

    if not (cases := Round()):
        print("No case awaits a diagnosis.")
        return
    base = options.load_chosen_knowledge(knowledge, learned=False)
    with open_terminal(plain) as terminal:
        make_round(cases, base, terminal)


@app.command()
def confirm(
    case: Case,
    diagnosis: Annotated[
        str | None,
        typer.Argument(help="A type, ischemic, hemorrhagic, tia, mimic, other or unknown."),
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(
            "--by", "--method", help="ct, mri, lumbar_puncture, angiography, autopsy or clinical."
        ),
    ] = None,
    when: Annotated[
        str | None,
        typer.Option("--on", metavar="DATE", help="When it was established; by default now."),
    ] = None,
    reason: Reason = "",
) -> None:
    """Record the confirmed diagnosis. An earlier one stays in the history."""
    from microstroke.registry.fields import METHODS, describe_diagnosis
    from microstroke.terminal.pages.registry import describe_case
    from microstroke.terminal.remedies import describe_doubt
    from microstroke.workspace.cases import (
        check_confirmation_date,
        confirm_case,
        find_case,
        list_doubts,
    )

    found, methods = find_case(case), ", ".join(METHODS)
    queried = check_confirmation_date(found, when) if sys.stdin.isatty() else ""
    if queried and not ask_to_agree(f"{queried} Is that right?"):
        raise InputError("nothing was confirmed; correct --on, or answer y")
    if not (diagnosis and method):
        if not sys.stdin.isatty():
            how = f"say how it was established, with --by one of {methods}"
            raise InputError(how if diagnosis else f"give the diagnosis, and {how}")
        print(describe_case(found))
        diagnosis = diagnosis or ask_line("Diagnosis:")
        method = method or ask_line(f"Established by ({methods}):")
        if not (diagnosis and method):
            raise InputError("nothing was confirmed; give both the diagnosis and the method")
    confirmed = confirm_case(found, diagnosis, method, when, reason)
    words = describe_diagnosis(confirmed.diagnosis, confirmed.confirmed_by)
    print(f"Case {make_printable(found.id)} is confirmed as {words}.")
    for doubt in list_doubts(confirmed):
        if doubt != queried:
            print(describe_doubt(doubt), file=sys.stderr)


@app.command()
def amend(
    case: Case,
    findings: Annotated[
        list[str] | None, typer.Argument(metavar="[FINDING=VALUE]...", help="Corrected answers.")
    ] = None,
    reference: Annotated[str | None, typer.Option(help="A new local reference.")] = None,
    note: Annotated[str | None, typer.Option(help="A new note. No names.")] = None,
    admitted: Annotated[
        str | None, typer.Option(metavar="DATE", help="The day of admission.")
    ] = None,
    reason: Reason = "",
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Correct what was known at the bedside. The prediction made then is never rewritten."""
    from microstroke.notes.chart import describe_changes
    from microstroke.workspace.cases import amend_case, find_case

    base = options.load_chosen_knowledge(knowledge, learned=False)
    given = {"reference": reference, "note": note, "admitted": admitted}
    texts = {field: text for field, text in given.items() if text is not None}
    named = options.split_findings(findings or [])
    found, changes = amend_case(find_case(case), base, named, texts, reason)
    words = describe_changes(changes, base) or "nothing changed"
    print(make_printable(f"Case {found.id}: {words}."))


@app.command()
def delete(case: Case, yes: options.Yes = False) -> None:
    """Erase a case for good. A later file does not bring it back."""
    from microstroke.registry.erasing import erase_case
    from microstroke.terminal.pages.registry import describe_case
    from microstroke.workspace.cases import find_case

    found = find_case(case)
    if not (yes or ask_to_agree(f"{describe_case(found)}\nErase it for good?")):
        raise InputError("nothing was erased; answer y, or add --yes")
    erase_case(found)
    print(f"Erased case {make_printable(found.id)}. Earlier exports and backups still hold it.")


@app.command()
def link(case: Case, other: Case, yes: options.Yes = False) -> None:
    """Join two cases that are one stroke. A bedside case keeps its findings and prediction."""
    from microstroke.cohorts.same_patient import list_differences
    from microstroke.registry.linking import link_cases
    from microstroke.terminal.pages.registry import describe_case
    from microstroke.workspace.cases import find_case

    first, second = find_case(case), find_case(other)
    if len(differences := sorted(list_differences(first.stay, second.stay))) > 1 and not yes:
        both = f"{describe_case(first)}\n{describe_case(second)}"
        if not ask_to_agree(f"{both}\nThey differ in {' and '.join(differences)}. Link them?"):
            raise InputError("nothing was linked", "agree")
    print(f"Linked, as one: {describe_case(link_cases(first, second))}.")
    print("Both ids now find it, in later files too. `registry undo` parts them again.")


@app.command()
def separate(case: Case, other: Case) -> None:
    """Say that two likely duplicates are different strokes, so that they are named no more."""
    from microstroke.registry.linking import separate_cases
    from microstroke.workspace.cases import find_case

    separate_cases(first := find_case(case), second := find_case(other))
    print(make_printable(f"{first.id} and {second.id} stay two cases, and both count."))


@site_app.command()
def rename(
    old: Annotated[str, typer.Argument(help="The site's name so far.")],
    new: Annotated[str, typer.Argument(help="Its new name, or the site that it joins.")],
) -> None:
    """Rename a site. A file that still has the old name goes to the same site."""
    from microstroke.registry.linking import rename_site
    from microstroke.terminal.pages.imports import describe_renaming

    print(describe_renaming(rename_site(old, new)))


@app.command()
def status(as_json: options.Json = False) -> None:
    """Show each site's last file, its cases by month and pending share, and the imports."""
    from microstroke.registry.status import read_status

    found = read_status()
    if as_json:
        options.print_json(asdict(found))
        return
    from microstroke.terminal.blocks import draw_blocks
    from microstroke.terminal.console import make_console
    from microstroke.terminal.pages.status import build_status

    make_console().print(draw_blocks(build_status(found)))


app.add_typer(site_app, name="site")
app.command("import")(transfer.import_table)
app.command()(transfer.undo)
app.command()(transfer.export)
app.command()(transfer.backup)
app.command()(transfer.restore)
