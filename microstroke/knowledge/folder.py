"""Finds and reads the files of a knowledge folder, whether the shipped one or a hospital's."""

import os
from pathlib import Path

from microstroke.document import MOST_BYTES, Node, join_documents, parse_document, read_document
from microstroke.errors import InputError
from microstroke.files import read_text
from microstroke.frozen import frozen

# Each may name what those before it define.
DOCUMENTS = (
    "sources",
    "wording",
    "findings",
    "frequencies",
    "priors",
    "rules",
    "advice",
    "consultation",
    "care",
    "scores",
    "risk",
)
PRACTICE, LESSONS, VOCABULARY = "tutorial/practice", "tutorial", "vocabulary"
# No calculation reads these, so the hash leaves them out.
UNCOUNTED = (PRACTICE, LESSONS, VOCABULARY)


@frozen
class Folder:
    """A folder's texts, as they were when it was read. They are parsed only when asked for."""

    path: Path
    texts: dict[str, dict[Path, str]]  # by document, and then by file

    def parse(self, name: str) -> Node:
        if name == LESSONS:
            return _gather_lessons(self.path / LESSONS)
        if name in UNCOUNTED:
            return read_document(self.path / f"{name}.yaml")
        files = self.texts[name].items()
        return join_documents([parse_document(text, str(path)) for path, text in files])

    def parse_all(self) -> dict[str, Node]:
        """Parse every document that the folder holds, the uncounted ones included."""
        paths = {n: self.path / (n if n == LESSONS else f"{n}.yaml") for n in UNCOUNTED}
        names = [*self.texts, *(name for name, path in paths.items() if os.path.lexists(path))]
        return {name: self.parse(name) for name in names}


def read_folder(folder: Path) -> Folder:
    texts = {
        name: {path: read_text(path, MOST_BYTES) for path in paths}
        for name, paths in list_files(folder).items()
    }
    return Folder(folder, texts)


def list_files(folder: Path) -> dict[str, list[Path]]:
    """List a folder's YAML files by document. A document may be a folder of parts."""
    present, files = {path.name for path in list_folder(folder)}, {}
    for name in DOCUMENTS:
        paths = [folder / f"{name}.yaml"] if f"{name}.yaml" in present else []
        if name in present and (folder / name).is_dir():
            paths += [path for path in list_folder(folder / name) if path.suffix == ".yaml"]
        if paths:
            files[name] = paths
    return files


def list_folder(folder: Path) -> list[Path]:
    """List what a folder holds, in order, without the hidden files that systems and editors add."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from None


def _gather_lessons(folder: Path) -> Node:
    """Make one document of the lessons, by file name. Each is a root, whose key is its path."""
    lessons = {path.name: Node(str(path), None, None) for path in list_folder(folder)}
    lessons = {name: lesson for name, lesson in lessons.items() if name.endswith(".txt")}
    for lesson in lessons.values():
        try:
            lesson.value = read_text(Path(lesson.key), MOST_BYTES)
        except InputError as error:  # it must stop no consultation, and is refused when opened
            lesson.value = str(error)
    return Node(str(folder), None, None).holding(lessons)
