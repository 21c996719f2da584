"""Remembers the prior and the glucose unit between runs, in settings.yaml in the data folder."""

from contextlib import suppress
from os import F_OK, access

from microstroke.document import Fields, read_document
from microstroke.errors import InputError
from microstroke.files import (
    SETTINGS,
    find_data_folder,
    refuse_half_restored_folder,
    replace_own_file,
)
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.priors import Prior


def has_remembered_prior() -> bool:
    with suppress(InputError):
        return "prior" in _read_settings()
    return False


def read_usual_prior(knowledge: Knowledge) -> Prior:
    """Return the remembered prior or the default, or the learned one that stands in for it."""
    refuse_half_restored_folder()
    prior = knowledge.prior(_read_settings()["prior"].one_of(knowledge.priors, "prior") or None)
    return next((p for p in knowledge.priors.values() if p.replaces == prior.name), prior)


def read_glucose_unit(knowledge: Knowledge) -> str:
    """Return the remembered unit, or else the site's. It is empty if there is neither."""
    unit = _read_settings()["glucose_unit"].one_of(knowledge.glucose_units, "unit")
    return unit or knowledge.site.glucose_unit


def remember_prior(prior: Prior) -> None:
    _remember("prior", prior.replaces or prior.name)


def remember_glucose_unit(unit: str) -> None:
    _remember("glucose_unit", unit)


def _remember(key: str, value: str) -> None:
    settings = {}
    with suppress(InputError):  # a damaged file is replaced
        settings = {name: node.text() for name, node in _read_settings().items()}
    lines = (f"{name}: {text}\n" for name, text in (settings | {key: value}).items())
    with replace_own_file(find_data_folder() / SETTINGS) as file:
        file.write_text("".join(lines), "utf-8")


def _read_settings() -> Fields:
    path = find_data_folder() / SETTINGS
    if not access(path, F_OK):
        return Fields()
    return read_document(path).fields("", "prior glucose_unit")
