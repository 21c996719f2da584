"""Chooses the knowledge and the prior to work with, by what the data folder remembers."""

from dataclasses import dataclass
from pathlib import Path

from microstroke.errors import InputError
from microstroke.knowledge.base import Knowledge, load_knowledge
from microstroke.knowledge.priors import Prior
from microstroke.learning.learned_tables import add_learned_tables, describe_unused_tables
from microstroke.settings import has_remembered_prior, read_usual_prior


def open_knowledge(folder: Path | None = None, learned: bool = True) -> Knowledge:
    """Load the shipped knowledge or an edited copy, with the learned tables unless told not to."""
    knowledge = load_knowledge(folder)
    return add_learned_tables(knowledge) if learned else knowledge


def choose_prior(knowledge: Knowledge, name: str | None = None) -> Prior:
    """Return the named prior, or else the remembered one."""
    return read_usual_prior(knowledge) if name is None else knowledge.prior(name)


@dataclass(frozen=True)
class BedsideSetup:
    """What a consultation starts with, and what had to be left out of it."""

    knowledge: Knowledge
    prior: Prior
    asks_region: bool  # no prior is remembered or given
    faults: list[InputError]


def set_up_bedside(folder: Path | None = None, prior_name: str | None = None) -> BedsideSetup:
    """Choose the knowledge and the prior. Nothing wrong in the data folder stops a consultation."""
    knowledge, faults = load_knowledge(folder), []
    prior, is_remembered = knowledge.prior(), has_remembered_prior()
    try:
        knowledge = add_learned_tables(knowledge)
    except InputError as error:
        faults.append(InputError(f"Using the shipped tables: {error}", error.field))
    if note := describe_unused_tables(knowledge):
        faults.append(InputError(note.strip(), "learned"))
    try:
        prior = read_usual_prior(knowledge)
    except InputError as error:
        is_remembered = False
        faults.append(InputError(f"The remembered prior is not used: {error}", error.field))
    if prior_name:
        return BedsideSetup(knowledge, knowledge.prior(prior_name), False, faults)
    return BedsideSetup(knowledge, prior, not is_remembered, faults)
