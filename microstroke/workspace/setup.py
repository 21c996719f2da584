"""Chooses the knowledge and the prior to work with, by what the data folder remembers."""

import os
from pathlib import Path

from microstroke.document import MOST_BYTES, parse_document, read_document
from microstroke.errors import InputError, describe_unknown
from microstroke.files import SITE, find_data_folder, read_text, replace_own_file
from microstroke.frozen import frozen
from microstroke.knowledge.base import Knowledge, load_knowledge
from microstroke.knowledge.findings import squash_name
from microstroke.knowledge.priors import Prior
from microstroke.learning.learned_tables import add_learned_tables, describe_unused_tables
from microstroke.settings import (
    has_remembered_prior,
    read_glucose_unit,
    read_usual_prior,
    remember_glucose_unit,
)


def open_knowledge(folder: Path | None = None, learned: bool = True) -> Knowledge:
    """Load the knowledge with a folder's edits, and the learned tables unless told not to."""
    knowledge = load_knowledge(folder)
    return add_learned_tables(knowledge) if learned else knowledge


def add_site(knowledge: Knowledge, file: Path | None = None) -> Knowledge:
    """Lay a site file over the knowledge: the one that is given, or else the data folder's."""
    if file:
        return knowledge.add_site(read_document(file))
    own = find_data_folder() / SITE
    return knowledge.add_site(read_document(own)) if os.access(own, os.F_OK) else knowledge


def install_site(knowledge: Knowledge, file: Path) -> Knowledge:
    """Check a site file, and put a copy in the data folder for every later consultation."""
    text = read_text(file, MOST_BYTES)
    with_site = knowledge.add_site(parse_document(text, str(file)))
    with replace_own_file(find_data_folder() / SITE) as copy:
        copy.write_text(text, "utf-8")
    if with_site.site.glucose_unit:
        remember_glucose_unit(with_site.site.glucose_unit)
    return with_site


def choose_prior(knowledge: Knowledge, name: str | None = None) -> Prior:
    """Return the named prior, or else the remembered one."""
    return read_usual_prior(knowledge) if name is None else knowledge.prior(name)


def choose_glucose_unit(knowledge: Knowledge, name: str | None = None) -> str:
    """Remember a unit if one is named, and return the one in use, which may be none."""
    if name:
        units = {squash_name(unit): unit for unit in knowledge.glucose_units}
        found = [unit for key, unit in units.items() if key.startswith(squash_name(name))]
        if len(found) != 1:
            raise InputError(
                describe_unknown(name, "unit", knowledge.glucose_units), "glucose_unit"
            )
        remember_glucose_unit(found[0])
    return read_glucose_unit(add_site(knowledge))


@frozen
class BedsideSetup:
    """What a consultation starts with, and what had to be left out of it."""

    knowledge: Knowledge
    prior: Prior
    glucose_unit: str
    asks_region: bool  # no prior is remembered or given
    faults: list[InputError]


def set_up_bedside(
    folder: Path | None = None, prior_name: str | None = None, site: Path | None = None
) -> BedsideSetup:
    """Choose the knowledge and the prior. Nothing wrong in the data folder stops a consultation."""
    knowledge, faults = load_knowledge(folder), []
    prior, is_remembered = knowledge.prior(), has_remembered_prior()
    try:
        knowledge = add_learned_tables(knowledge)
    except InputError as error:
        faults.append(InputError(f"Using the shipped tables: {error}", error.field))
    if note := describe_unused_tables(knowledge):
        faults.append(InputError(note.strip(), "learned"))
    if note := knowledge.describe_hidden_corrections():
        faults.append(InputError(note, "edits"))
    try:
        knowledge = add_site(knowledge, site)
    except InputError as error:
        if site:
            raise
        faults.append(InputError(f"The site file is not used: {error}", "site"))
    unit = ""
    try:
        unit = read_glucose_unit(knowledge)
        prior = read_usual_prior(knowledge)
    except InputError as error:
        is_remembered = False
        faults.append(InputError(f"The settings are not used: {error}", error.field))
    if prior_name:
        return BedsideSetup(knowledge, knowledge.prior(prior_name), unit, False, faults)
    return BedsideSetup(knowledge, prior, unit, not is_remembered, faults)
