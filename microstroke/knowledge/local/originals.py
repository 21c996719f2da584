"""Writes a copy of the knowledge, and tells later what each of a folder's files was copied from.

A copy holds the fingerprints of its original. Those of each release are in releases/, for the
copies that lack them.
"""

import gzip
import json
import os
import re
from collections.abc import Collection, Mapping
from dataclasses import field
from pathlib import Path

from microstroke import __version__
from microstroke.document import MOST_BYTES, Node
from microstroke.errors import InputError
from microstroke.files import find_shipped, read_text, write_folder
from microstroke.frozen import frozen
from microstroke.knowledge.folder import DOCUMENTS, LESSONS, list_folder, read_folder
from microstroke.knowledge.local.fingerprints import (
    Fingerprint,
    Value,
    list_values,
    take_fingerprint,
)

COPIED_FROM = "copied-from.json"
RELEASES = Path(__file__).with_name("releases")
# A file that undoes a few corrections looks like an older one. It is taken to come from another
# release than its folder only if that explains more values than this.
MOST_UNDONE = 10
WITHOUT_SECTIONS = ("priors", "sources", LESSONS)


@frozen
class Original:
    """The knowledge as one release shipped it."""

    release: str
    documents: dict[str, Fingerprint]
    _values: dict[str, set[Value]] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def of(cls, release: str, documents: Mapping[str, Node]) -> "Original":
        return cls(release, {name: take_fingerprint(node) for name, node in documents.items()})

    def list_values(self, name: str) -> set[Value]:
        """Return a document's values. They are listed only once, and only if they are needed."""
        if name not in self._values:
            self._values[name] = set(list_values(self.documents.get(name, {})))
        return self._values[name]

    def count_differences(self, mine: "Original", name: str) -> int:
        return len(self.list_values(name) ^ mine.list_values(name))

    def is_mostly_in(self, mine: "Original", name: str) -> bool:
        """Say whether a folder holds most of one of these documents, unchanged."""
        own = self.list_values(name)
        return 2 * len(own & mine.list_values(name)) > len(own)


def write_copy(output: Path) -> None:
    """Write the shipped knowledge into a new folder, with one file for each document."""
    shipped = read_folder(find_shipped("knowledge"))
    files = {f"{name}.yaml": _join_texts(list(t.values())) for name, t in shipped.texts.items()}
    for path in list_folder(shipped.path / LESSONS):
        files[f"{LESSONS}/{path.name}"] = read_text(path, MOST_BYTES)
    original = Original.of(__version__, shipped.parse_all())
    stored = {"release": original.release, "documents": original.documents}
    files[COPIED_FROM] = json.dumps(stored, separators=(",", ":"))
    write_folder({name: text.encode() for name, text in files.items()}, output)


def _join_texts(parts: list[str]) -> str:
    """Join a document's parts section by section, with their comments."""
    if len(parts) == 1:
        return parts[0]
    sections: dict[str, str] = {}
    for part in parts:
        comment, *rest = re.split(r"^(\w+:)\n", part, flags=re.MULTILINE)
        for name, body in zip(rest[::2], rest[1::2], strict=True):
            sections[name] = f"{sections.get(name, '')}{comment}{body}\n"
            comment = ""
    return "".join(f"{name}\n{body}" for name, body in sections.items())


def find_originals(
    folder: Path, documents: Mapping[str, Node], shipped: Mapping[str, Node]
) -> dict[str, Original]:
    """Return the original of each document that is a whole copy. The others are overlays."""
    mine, stated = Original.of("", documents), _read_stated(folder / COPIED_FROM)
    today = Original.of(__version__, {name: shipped[name] for name in documents})
    known = [*filter(None, [stated]), *read_releases(), today]
    usual = stated or min(known, key=lambda o: sum(o.count_differences(mine, n) for n in documents))

    def find_nearest(name: str) -> Original:
        candidates = (original for original in known if name in original.documents)
        return min(
            candidates,
            key=lambda o: o.count_differences(mine, name) + (0 if o is usual else MOST_UNDONE),
        )

    def has_every_section(name: str) -> bool:
        sections = [set(o.documents[name]) for o in known if name in o.documents]
        return name in WITHOUT_SECTIONS or set.intersection(*sections) <= set(mine.documents[name])

    whole = {name for name in documents if any(o.is_mostly_in(mine, name) for o in known)}
    copies = {name: find_nearest(name) for name in whole}
    if stated or is_most_of_a_folder(whole):
        # In a copied folder, a file that was largely rewritten is still a copy.
        rest = (name for name in documents if name not in whole and name in usual.documents)
        copies |= dict.fromkeys(filter(has_every_section, rest), usual)
    return copies


def is_most_of_a_folder(documents: Collection[str]) -> bool:
    return 2 * sum(name in documents for name in DOCUMENTS) > len(DOCUMENTS)


def read_releases() -> list[Original]:
    paths = sorted(RELEASES.glob("*.json.gz"))
    return [Original(**json.loads(gzip.decompress(path.read_bytes()))) for path in paths]


def _read_stated(path: Path) -> Original | None:
    if not os.path.lexists(path):
        return None
    text = read_text(path, MOST_BYTES)
    try:
        original = Original(**json.loads(text))
        if {type(document) for document in original.documents.values()} == {dict}:
            return original
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise InputError(f"{path} is damaged. Delete it, and check the edits that are then listed")
