"""Learns tables from the registry's confirmed cases, and sets them aside again."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from microstroke.files import find_data_folder
from microstroke.frozen import frozen
from microstroke.learning import learned_tables
from microstroke.learning.fingerprints import take_fingerprints
from microstroke.learning.proposal import Proposal, build_proposal
from microstroke.registry.database import lock_data_folder
from microstroke.settings import remember_prior
from microstroke.workspace.audits import AuditOptions, Watch, audit_registry, watch_nothing


@frozen
class Learning:
    """Says what was proposed, whether it was adopted, and which version is now in use."""

    proposal: Proposal
    adopted: bool
    version: int | None
    is_outdated: bool  # the tables still in use were checked with other knowledge

    def to_dict(self) -> dict[str, Any]:
        outcome = {"adopted": self.adopted, "version": self.version, "outdated": self.is_outdated}
        return self.proposal.to_dict() | outcome


def learn_from_registry(
    agree: Callable[[Proposal], bool] = lambda proposal: False,
    *,
    prior: str | None = None,
    knowledge: Path | None = None,
    watch: Watch = watch_nothing,
) -> Learning:
    """Propose learned tables, and adopt them if `agree` says yes and there is no objection.

    `agree` sees every proposal. Without it, nothing changes.
    """
    with _take_turn():
        audit = audit_registry(AuditOptions(prior=prior, knowledge=knowledge, learned=False), watch)
        with watch("Cross-validating") as progress:
            proposal = build_proposal(audit, learned_tables.find_next_version(), progress)
        is_adopted = agree(proposal) and not proposal.objection
        if is_adopted:
            prints = take_fingerprints(audit.setting.knowledge, audit.own_ids, audit.cases)
            learned_tables.save_version(proposal.counts, prints)
            remember_prior(audit.setting.prior)  # the learned shares stand in for this prior
        version = learned_tables.find_current_version()
        is_outdated = learned_tables.is_outdated(audit.setting.knowledge)
        return Learning(proposal, is_adopted, version, is_outdated)


def undo_learning() -> tuple[int, int | None]:
    """Set the learned tables aside. Return their version, and the one now in use, if any."""
    with _take_turn():
        return learned_tables.set_aside_version(), learned_tables.find_current_version()


def _take_turn() -> AbstractContextManager[None]:
    # A folder that cannot be written needs no lock: a proposal can be seen, but not adopted.
    return lock_data_folder() if os.access(find_data_folder(), os.W_OK) else nullcontext()
