"""Chooses the knowledge and the prior to work with, by what the data folder remembers."""

from pathlib import Path

from microstroke.knowledge.base import Knowledge, load_knowledge
from microstroke.knowledge.priors import Prior
from microstroke.learning.learned_tables import add_learned_tables
from microstroke.settings import read_usual_prior


def open_knowledge(folder: Path | None = None, learned: bool = True) -> Knowledge:
    """Load the shipped knowledge or an edited copy, with the learned tables unless told not to."""
    knowledge = load_knowledge(folder)
    return add_learned_tables(knowledge) if learned else knowledge


def choose_prior(knowledge: Knowledge, name: str | None = None) -> Prior:
    """Return the named prior, or else the remembered one."""
    return read_usual_prior(knowledge) if name is None else knowledge.prior(name)
