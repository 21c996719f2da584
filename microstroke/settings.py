"""Remembers the prior between runs, in settings.yaml in the data folder."""

from os import F_OK, access
from pathlib import Path

from microstroke.files import (
    SETTINGS,
    find_data_folder,
    read_bytes,
    refuse_half_restored_folder,
    replace_own_file,
)
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.document import MOST_BYTES, read_document
from microstroke.knowledge.priors import Prior


def find_settings_file() -> Path:
    return find_data_folder() / SETTINGS


def has_remembered_prior() -> bool:
    return access(find_settings_file(), F_OK)


def read_usual_prior(knowledge: Knowledge) -> Prior:
    """Return the remembered prior or the default, or the learned one that stands in for it."""
    refuse_half_restored_folder()
    prior = _read_prior(knowledge) if has_remembered_prior() else knowledge.prior()
    return next((p for p in knowledge.priors.values() if p.replaces == prior.name), prior)


def remember_prior(prior: Prior) -> None:
    with replace_own_file(find_settings_file()) as file:
        file.write_bytes(_format_setting(prior.replaces or prior.name) + b"\n")


def _format_setting(prior_name: str) -> bytes:
    return f"prior: {prior_name}".encode()


def _read_prior(knowledge: Knowledge) -> Prior:
    """Return the remembered prior. The file is parsed only if it is not as microstroke wrote it."""
    content = read_bytes(find_settings_file(), MOST_BYTES).strip()
    for name, prior in knowledge.priors.items():
        if content == _format_setting(name):
            return prior
    setting = read_document(find_settings_file()).fields("prior")["prior"]
    return knowledge.priors[setting.one_of(knowledge.priors, "prior")]
