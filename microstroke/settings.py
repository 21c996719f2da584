"""What is remembered between runs, in settings.yaml in the data folder."""

from os import F_OK, access
from pathlib import Path

from microstroke.files import data_folder, replacing
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.document import read_document
from microstroke.knowledge.priors import Prior


def settings_file() -> Path:
    return data_folder() / "settings.yaml"


def has_remembered_prior() -> bool:
    return access(settings_file(), F_OK)


def usual_prior(knowledge: Knowledge) -> Prior:
    """The remembered prior, or the default; as updated by local cases, if it has been."""
    prior = knowledge.prior()
    if has_remembered_prior():
        setting = read_document(settings_file()).fields("prior")["prior"]
        prior = knowledge.priors[setting.one_of(knowledge.priors, "prior")]
    return next((p for p in knowledge.priors.values() if p.replaces == prior.name), prior)


def remember_prior(prior: Prior) -> None:
    with replacing(settings_file()) as draft:
        draft.write_text(f"prior: {prior.replaces or prior.name}\n", encoding="utf-8")
