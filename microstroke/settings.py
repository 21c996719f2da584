"""What is remembered between runs, in settings.yaml in the data folder."""

from collections.abc import Collection
from os import F_OK, access
from pathlib import Path

from microstroke.files import data_folder, replacing
from microstroke.knowledge.document import read_document


def settings_file() -> Path:
    return data_folder() / "settings.yaml"


def remembered_prior(known: Collection[str]) -> str | None:
    if not access(settings_file(), F_OK):
        return None
    return read_document(settings_file()).fields("prior")["prior"].one_of(known, "prior")


def remember_prior(name: str) -> None:
    with replacing(settings_file()) as draft:
        draft.write_text(f"prior: {name}\n", encoding="utf-8")
