"""What is remembered between runs, in settings.yaml in the data folder."""

from os import F_OK, access
from pathlib import Path

from microstroke.files import SETTINGS, data_folder, refuse_half_restored_folder, replacing_own
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.document import read_document
from microstroke.knowledge.priors import Prior


def settings_file() -> Path:
    return data_folder() / SETTINGS


def has_remembered_prior() -> bool:
    return access(settings_file(), F_OK)


def usual_prior(knowledge: Knowledge) -> Prior:
    """Return the remembered prior or the default, or the learned one that stands in for it."""
    refuse_half_restored_folder()
    prior = knowledge.prior()
    if has_remembered_prior():
        setting = read_document(settings_file()).fields("prior")["prior"]
        prior = knowledge.priors[setting.one_of(knowledge.priors, "prior")]
    return next((p for p in knowledge.priors.values() if p.replaces == prior.name), prior)


def remember_prior(prior: Prior) -> None:
    with replacing_own(settings_file()) as file:
        file.write_text(f"prior: {prior.replaces or prior.name}\n", encoding="utf-8")
