"""Reads all of a hospital's edits from its folder, and finds the one that causes a fault."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from microstroke.document import Node
from microstroke.errors import InputError, describe_unknown, find_nearest
from microstroke.frozen import frozen
from microstroke.knowledge.folder import (
    DOCUMENTS,
    LESSONS,
    UNCOUNTED,
    VOCABULARY,
    list_folder,
    read_folder,
)
from microstroke.knowledge.local.copies import read_copy, refuse_withdrawn_words
from microstroke.knowledge.local.edits import Edit, apply_edits, list_entries
from microstroke.knowledge.local.originals import Original, find_originals, is_most_of_a_folder
from microstroke.knowledge.local.overlay import SHIPPED, read_overlay

Check = Callable[[dict[str, Node]], object]


@frozen
class LocalKnowledge:
    """What a hospital's folder changes."""

    folder: Path
    edits: tuple[Edit, ...]
    uncounted_edits: tuple[Edit, ...]
    copied_from: tuple[str, ...]  # the releases of those of its files that are whole copies

    def lay_over(self, shipped: Mapping[str, Node]) -> dict[str, Node]:
        return apply_edits(shipped, [*self.edits, *self.uncounted_edits])

    def explain(self, error: InputError, shipped: Mapping[str, Node], check: Check) -> InputError:
        """Return the error with the hospital's own line, and with the way to mend it."""
        if any(str(error).startswith(edit.node.file) for edit in self.edits):
            return InputError("\n".join([str(error), *self._list_hints(error)]), error.field)

        # In this order, an edit seldom fails only because another has not been made yet.
        steps = [edit for edit in self.edits if edit.kind == "added"]
        steps += [edit for edit in self.edits if edit.kind in ("changed", "moved")]
        steps += [edit for edit in reversed(self.edits) if edit.kind == "removed"]

        def fails_alike(last: int) -> bool:
            try:
                check(apply_edits(shipped, steps[: last + 1]))
            except InputError as other:
                return str(other) == str(error)
            return False

        edit = steps[bisect_left(range(len(steps) - 1), True, key=fails_alike)]
        undo = "Undo the edit"
        if edit.kind in ("changed", "removed") and isinstance(edit.within.value, dict):
            undo += f" by writing `{edit.subject}: {SHIPPED}` there"
        return InputError(
            f"{edit}, and then the knowledge fails at {error}\n{undo}, or edit that entry too.",
            error.field,
        )

    def _list_hints(self, error: InputError) -> Iterator[str]:
        """Say why an entry of the hospital's may be at fault although it looks right."""
        for edit in self.edits:
            is_at_fault = str(error).startswith(f"{edit.node.place}: missing key")
            if is_at_fault and edit.kind == "added" and isinstance(edit.within.value, dict):
                unknown = describe_unknown(edit.key, "entry", edit.within.value)
                yield f"It is read as new, so it must be whole: {unknown}"
        if self.copied_from:
            yield "Mend it to fit today's knowledge, which a new copy would show you."


def read_local_knowledge(folder: Path, shipped: Mapping[str, Node]) -> LocalKnowledge:
    """Read a folder's edits to the shipped documents. A document that it lacks is unchanged."""
    documents = read_folder(folder).parse_all()
    _refuse_misnamed(folder, documents)
    originals = find_originals(folder, documents, shipped)

    def find_edits(name: str) -> Iterator[Edit]:
        if name not in documents or documents[name].value in ("", SHIPPED):
            return
        if original := originals.get(name):
            yield from read_copy(name, documents[name], original, shipped)
        else:
            yield from read_overlay(documents[name], shipped[name])

    edits = [edit for name in DOCUMENTS for edit in find_edits(name)]
    refuse_withdrawn_words(edits)
    edits += _keep_cited_sources(edits, documents, shipped)
    edits += _remove_steps_left_alone(edits, shipped["advice"].mapping()["items"])
    edits += _read_missing_files(folder, documents, originals, shipped)
    return LocalKnowledge(
        folder,
        tuple(edits),
        tuple(edit for name in UNCOUNTED for edit in find_edits(name)),
        tuple(sorted({original.release for original in originals.values()})),
    )


def _refuse_misnamed(folder: Path, documents: Mapping[str, Node]) -> None:
    """Refuse a folder whose edits would go unread because a file or the folder is misnamed."""
    paths, absent = list_folder(folder), [n for n in (*DOCUMENTS, VOCABULARY) if n not in documents]
    for path in paths:
        is_yaml = not {".yaml", ".yml"}.isdisjoint(suffix.lower() for suffix in path.suffixes)
        stem = path.name.partition(".")[0]
        is_stray = stem.lower() in absent or (is_yaml and stem not in DOCUMENTS)
        if is_stray and (meant := find_nearest(stem, absent)):
            raise InputError(f"{path} would not be read. Name it {meant}.yaml, or move it away")
    if paths and not documents:
        names = ", ".join(f"{name}.yaml" for name in DOCUMENTS)
        raise InputError(f"{folder} holds no knowledge: expected one of {names} or {LESSONS}/")


def _keep_cited_sources(
    edits: list[Edit], documents: Mapping[str, Node], shipped: Mapping[str, Node]
) -> list[Edit]:
    """Keep a copy's sources that no longer ship, if its edits cite them."""
    written = (edit.node for edit in edits if edit.kind in ("added", "changed"))
    cited = {key for node in written for key in _list_citations(node)}
    cited -= {edit.key for edit in edits if edit.within is shipped["sources"]}
    own = documents["sources"].value if "sources" in documents else ""
    return [
        Edit("added", shipped["sources"], key, own[key])
        for key in sorted(cited - shipped["sources"].mapping().keys())
        if isinstance(own, dict) and key in own
    ]


def _list_citations(node: Node) -> Iterator[str]:
    if not isinstance(node.value, str):
        for entry in list_entries(node).values():
            yield from _list_citations(entry)
    elif node.key == "source":
        yield node.value.strip()


def _remove_steps_left_alone(edits: list[Edit], steps: Node) -> list[Edit]:
    """Remove the steps that are shown only with a removed one, as they can no longer be shown."""
    gone = {edit.key: edit for edit in edits if edit.within is steps and edit.kind == "removed"}
    rehomed = {edit.within for edit in edits if edit.key == "with"}
    following = []
    for name, step in steps.mapping().items():
        leader = step.mapping().get("with")
        if leader and leader.text() in gone and name not in gone and step not in rehomed:
            gone[name] = replace(gone[leader.text()], key=name)
            following.append(gone[name])
    return following


def _read_missing_files(
    folder: Path,
    documents: Mapping[str, Node],
    originals: Mapping[str, Original],
    shipped: Mapping[str, Node],
) -> Iterator[Edit]:
    """Account for the files that are missing or empty in an otherwise whole copy.

    Without consultation.yaml it asks one question at a time. Any other may have been lost.
    """
    if not is_most_of_a_folder(originals):
        return
    for name in DOCUMENTS:
        was_copied = all(name in original.documents for original in originals.values())
        if was_copied and not (name in documents and documents[name].value):
            file = Node(str(folder / f"{name}.yaml"), None, None)
            if name != "consultation" or name in documents:
                raise file.error(
                    "is missing or empty in this copy, and any edits are lost with it. Restore it, "
                    f"or write only {SHIPPED} in it to use today's"
                )
            yield Edit("changed", shipped[name], "screens", file.holding({}))
