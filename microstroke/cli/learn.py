"""Holds the command that learns tables from the registry."""

from typing import TYPE_CHECKING, Annotated

import typer

from microstroke.cli import options
from microstroke.cli.outputs import ask_to_agree

if TYPE_CHECKING:
    from microstroke.learning.proposal import Proposal


def learn(
    undo: Annotated[bool, typer.Option("--undo", help="Go back to the tables before.")] = False,
    yes: options.Yes = False,
    as_json: options.Json = False,
    prior: options.PriorName = None,
    knowledge: options.KnowledgeFolder = None,
) -> None:
    """Fold confirmed local cases into the tables, if that helps."""
    if undo:
        _undo(as_json)
        return

    from microstroke.terminal.pages.learning import lay_out_learning
    from microstroke.terminal.progress import progress
    from microstroke.workspace.learning import learn_from_registry

    def agree(proposal: "Proposal") -> bool:
        if as_json:
            return yes
        options.print_page(lay_out_learning(proposal))
        return not proposal.objection and (yes or ask_to_agree("Use the learned tables?"))

    result = learn_from_registry(agree, prior=prior, knowledge=knowledge, watch=progress)
    if as_json:
        options.print_json(result.to_dict())
    elif result.adopted:
        print(f"Learned tables {result.version} are in use; `learn --undo` goes back.")
    else:
        reason = result.proposal.objection or "you did not agree"
        print(f"Not adopted: {reason}. Nothing has changed.")
        if result.is_outdated:
            print(
                f"Learned tables {result.version} stay in use, though they were checked with "
                "another version of the knowledge. `learn --undo` sets them aside."
            )


def _undo(as_json: bool) -> None:
    from microstroke.workspace.learning import undo_learning

    undone, version = undo_learning()
    if as_json:
        options.print_json({"undone": undone, "version": version})
    else:
        now = f"learned tables {version}" if version else "the shipped tables"
        print(f"Learned tables {undone} are set aside; {now} are in use.")
