import os
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from microstroke.cli import options
from microstroke.cli.outputs import ask_to_agree
from microstroke.files import find_data_folder


def learn(
    undo: Annotated[bool, typer.Option("--undo", help="Go back to the tables before.")] = False,
    yes: options.Yes = False,
    as_json: options.Json = False,
    prior: options.PriorName = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Fold confirmed local cases into the tables, if that helps."""
    from microstroke.registry.database import lock_data_folder

    # A folder that cannot be written needs no lock: the proposal can be seen, but not adopted.
    with lock_data_folder() if os.access(find_data_folder(), os.W_OK) else nullcontext():
        if undo:
            _undo(as_json)
        else:
            _propose_and_adopt(yes, as_json, prior, knowledge)


def _undo(as_json: bool) -> None:
    from microstroke.learning import learned_tables

    undone, version = learned_tables.set_aside_version(), learned_tables.find_current_version()
    now = f"learned tables {version}" if version else "the shipped tables"
    if as_json:
        options.print_json({"undone": undone, "version": version})
    else:
        print(f"Learned tables {undone} are set aside; {now} are in use.")


def _propose_and_adopt(yes: bool, as_json: bool, prior: str | None, knowledge: Path | None) -> None:
    from microstroke.auditing.audit import audit_table
    from microstroke.auditing.inputs import read_registry_for_audit
    from microstroke.learning import learned_tables
    from microstroke.learning.fingerprints import take_fingerprints
    from microstroke.learning.proposal import build_proposal
    from microstroke.settings import remember_prior
    from microstroke.terminal.console import make_console
    from microstroke.terminal.pages.learning import draw_proposal
    from microstroke.terminal.progress import progress

    base = options.chosen_knowledge(knowledge, learned=False)
    start = options.chosen_prior(base, prior)
    with progress("Reading") as update:
        audit = audit_table(read_registry_for_audit(base, None, update)[0], base, start)
    with progress("Cross-validating") as update:
        proposal = build_proposal(audit, learned_tables.find_next_version(), update)
    if not as_json:
        make_console().print(draw_proposal(proposal))

    adopted = not proposal.objection and (
        yes or (not as_json and ask_to_agree("Use the learned tables?"))
    )
    if adopted:
        learned_tables.save_version(proposal.local, take_fingerprints(base, audit.ids, audit.cases))
        remember_prior(start)  # the learned shares stand in for this prior
    if as_json:
        options.print_json(
            proposal.to_dict()
            | {"adopted": adopted, "version": learned_tables.find_current_version()}
        )
    elif adopted:
        print(f"Learned tables {proposal.local.version} are in use; `learn --undo` goes back.")
    else:
        print(f"Not adopted: {proposal.objection or 'you did not agree'}. Nothing has changed.")
