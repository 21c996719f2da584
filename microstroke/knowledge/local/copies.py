"""Finds the edits in a whole copy, by comparing it with its original and with today's knowledge."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher

from microstroke.document import Node, read_document
from microstroke.errors import InputError
from microstroke.frozen import frozen
from microstroke.knowledge.advice import TEXTS
from microstroke.knowledge.local.edits import Edit, list_entries, write_inline
from microstroke.knowledge.local.fingerprints import Fingerprint, pair_items, take_fingerprint
from microstroke.knowledge.local.originals import RELEASES, Original
from microstroke.knowledge.local.overlay import REMOVE, SHIPPED, read_overlay_entry, read_word
from microstroke.knowledge.stroke_types import LABEL_CODES

OVERLAY = "overlay"  # in a copy, what stands under this key is laid over today's entry
# The order of these sections' entries has a meaning, as has that of a list and of the priors.
ORDERED = ("items", "screens", "in_order", "options", "conditions", "wordings")
# A release may move an entry from another file's section of this name to this file's.
HOMES = {"findings": "findings", "conditions": "rules"}
SIGNS = "signs_of_bleeding"
LONGEST_SHOWN = 400


class _MisfitError(InputError):
    """An edit cannot be joined with what an upgrade has done to the same entry."""


def read_copy(
    name: str, mine: Node, original: Original, shipped: Mapping[str, Node]
) -> Iterator[Edit]:
    """List the edits in one document of a copy."""
    entries = original.documents[name]
    assert isinstance(entries, dict)
    if SIGNS not in mine.mapping():  # 0.2.0 read a file without them as having the shipped ones
        entries = {key: entry for key, entry in entries.items() if key != SIGNS}
    comparison = _Comparison(original.release, shipped, _is_sorted(mine))
    is_ordered = name == "priors"
    return comparison.compare_entries(entries, mine.mapping(), mine, shipped[name], is_ordered)


def refuse_withdrawn_words(edits: Iterable[Edit]) -> None:
    """Refuse the edits that would bring back words that a release has withdrawn as unsafe."""
    stale = [edit for edit in edits if edit.hides_correction and edit.kind == "changed"]
    if not stale:
        return
    sections = read_document(RELEASES / "withdrawn.yaml").mapping()
    withdrawn = [[key, name] for key, names in sections.items() for name in names.texts()]
    lines = [
        f"{edit.node.place}: today's is {write_inline(list_entries(edit.within)[edit.key])}"
        for edit in stale
        if edit.within.path[:2] in withdrawn
    ]
    if lines:
        cause = (
            "You edited words that have since been corrected for safety, so they cannot be used."
        )
        remedy = (
            f"At each line, write `KEY: {SHIPPED}` to take today's, or repeat your edit in today's "
            f'words and write `KEY: {{{OVERLAY}: "YOURS"}}`. Your folder has not been changed.'
        )
        raise InputError("\n".join([cause, *lines, remedy]))


@frozen
class _Comparison:
    """The comparison of a copied document with its original, and with today's documents."""

    release: str
    shipped: Mapping[str, Node]
    was_sorted: bool  # a program has sorted its keys, so their order says nothing

    def compare_entries(
        self,
        original: Mapping[str, Fingerprint],
        mine: Mapping[str, Node],
        holder: Node,
        within: Node,
        is_ordered: bool,
    ) -> Iterator[Edit]:
        """Compare the entries that `holder` has in the copy with those of a shipped node."""
        today = list_entries(within)
        kept = [key for key in mine if key in original and key in today]
        was_sorted = self.was_sorted and isinstance(holder.value, dict)
        in_place = _find_unmoved(list(original), kept) if is_ordered and not was_sorted else kept
        anchors = {} if was_sorted else _find_anchors(list(mine), in_place, list(today))
        for key, entry in mine.items():
            if key in kept and key not in in_place:
                yield Edit("moved", within, key, entry, anchors[key])
            home = self._find_home(within, key) if key in original else within
            yield from self._compare(original.get(key), entry, home, key, anchors.get(key))
        for key in original:
            home = within if key in mine else self._find_home(within, key)
            if key not in mine and (now := list_entries(home).get(key)):
                # An entry that is gone cannot be stale, but one that lacks a field can.
                is_field = len(home.path) > 1 and isinstance(home.value, dict)
                is_corrected = is_field and take_fingerprint(now) != original[key]
                yield Edit("removed", home, key, holder, hides_correction=is_corrected)

    def _compare(
        self, original: Fingerprint | None, mine: Node, within: Node, key: str, before: str | None
    ) -> Iterator[Edit]:
        """Compare one entry of the copy with its original, and with today's in `within`."""
        today = list_entries(within).get(key)
        if isinstance(within.value, dict) and (overlay := _read_as_overlay(mine)):
            yield from read_overlay_entry(overlay, within, key, list(within.value))
            return
        if today and isinstance(original, dict) and _can_join(original, mine, today):
            is_ordered = key in ORDERED
            yield from self.compare_entries(original, mine.mapping(), mine, today, is_ordered)
            return

        own, now = take_fingerprint(mine), today and take_fingerprint(today)
        if own in (original, now):
            return
        wordings = _find_new_wordings(mine, within)
        if today is None:
            if original is not None:
                raise self._refuse(mine, None)
            yield Edit("added", within, key, mine, before, wordings=wordings)
            return
        is_corrected = now != original and today.path != ["version"]
        replacement = Edit("changed", within, key, mine, None, is_corrected, wordings)
        if isinstance(mine.value, str) or (_is_figures(mine) and _is_figures(today)):
            yield replacement
        elif isinstance(own, list) and isinstance(now, list) and not isinstance(original, dict):
            try:
                items = original if isinstance(original, list) else []
                yield from list(self._compare_items(items, own, now, mine, today))
            except _MisfitError:
                if key != "figures":
                    raise self._refuse(mine, today) from None
                yield replacement  # a table whose rows were regrouped is still right as it stood
        elif now == original or (_has_moved_to_lesions(mine, today) and _is_by_type(mine)):
            yield replacement
        else:
            raise self._refuse(mine, today)

    def _compare_items(
        self,
        original: list[Fingerprint],
        own: list[Fingerprint],
        now: list[Fingerprint],
        mine: Node,
        today: Node,
    ) -> Iterator[Edit]:
        """Compare lists as mappings, once each item has the key of today's item that it became."""
        in_today = pair_items(original, now)
        in_mine = pair_items(original, own, by_keys_alone=True)
        keys = {old: f"gone {old}" for old in range(len(original))}
        keys |= {old: today.sequence()[new].key for old, new in in_today.items()}
        for old, item in enumerate(original):
            if old not in in_mine and old not in in_today and not isinstance(item, str):
                raise self._refuse(mine, today)  # what was removed may live on in other words
        key_at = {place: keys[old] for old, place in in_mine.items()}
        added_since = [item for item in now if item not in original]
        entries = {
            key_at.get(place, f"new {place}"): item
            for place, item in enumerate(mine.sequence())
            if place in key_at or own[place] not in added_since
        }
        by_key = {keys[old]: item for old, item in enumerate(original)}
        return self.compare_entries(by_key, entries, mine, today, is_ordered=True)

    def _find_home(self, within: Node, key: str) -> Node:
        """Return the shipped mapping that now holds an entry, which may be in another file."""
        if [*within.path, key] == ["groups", "examination", "weight"]:
            return self.shipped["frequencies"].mapping()["lesions"]
        if key not in list_entries(within) and within.path == [within.key] and within.key in HOMES:
            home = self.shipped[HOMES[within.key]].mapping()[within.key]
            return home if key in home.mapping() else within
        return within

    def _refuse(self, mine: Node, today: Node | None) -> _MisfitError:
        if today is None:
            cause = (
                f"you edited this in a copy of {self.release}, and today's knowledge no longer has "
                f"it. Write `{mine.key}: {SHIPPED}` to give it up, or rename it to keep it as yours"
            )
        else:
            cause = (
                f"your edit does not fit a change made here since {self.release}. Today's is "
                f"{write_inline(today)[:LONGEST_SHOWN]} ({today.file}, line {today.line}). Write "
                f"`{mine.key}: {SHIPPED}` to take it, or `{mine.key}: {{{OVERLAY}: YOURS}}` to "
                "lay your own over it. Or repeat your edits in a new copy"
            )
        return _MisfitError(str(mine.error(cause)))


def _read_as_overlay(mine: Node) -> Node | None:
    """Return an entry of a copy as an overlay's, if it is written as one."""
    if isinstance(mine.value, dict) and list(mine.value) == [OVERLAY]:
        return mine.holding(mine.value[OVERLAY].value)
    return mine if read_word(mine) in (REMOVE, SHIPPED) else None


def _find_new_wordings(text: Node, step: Node) -> tuple[str, ...]:
    """Find the wordings, newer than the copy, that are shown in place of an edited text."""
    if text.key not in TEXTS or not text.parent or "wordings" not in step.mapping():
        return ()
    copied = text.parent.mapping().get("wordings")
    seen = copied.value if copied and isinstance(copied.value, dict) else {}
    wordings = step.mapping()["wordings"].mapping()
    return tuple(n for n, each in wordings.items() if n not in seen and text.key in each.mapping())


def _can_join(original: Mapping[str, Fingerprint], mine: Node, today: Node) -> bool:
    """Say whether changes to different keys of a mapping can stand together."""
    if not isinstance(mine.value, dict) or not isinstance(today.value, dict):
        return False
    if _has_moved_to_lesions(mine, today):
        return False
    if len(original) == len(mine.value) == len(today.value) == 1:  # as a condition is
        return original.keys() == mine.value.keys() == today.value.keys() and not _is_figures(mine)
    return not (_is_figures(mine) and _is_figures(today))


def _has_moved_to_lesions(mine: Node, today: Node) -> bool:
    is_table = isinstance(mine.value, dict) and "figures" in mine.value
    return is_table and isinstance(today.value, dict) and "by_lesion" in today.value


def _is_by_type(table: Node) -> bool:
    """Say whether a table's rows are types, in which case it is still right as it stands."""
    blocks = (block.mapping() for block in table.mapping()["figures"].sequence())
    forms = (block[form] for block in blocks for form in ("percent", "counts") if form in block)
    return any(name in LABEL_CODES for form in forms for name in form.mapping())


def _is_figures(node: Node) -> bool:
    """Say whether a value is numbers that belong together, as a row's count and size do."""
    if isinstance(node.value, str) or not node.value:
        return False
    parts = [
        item
        for entry in list_entries(node).values()
        for item in (entry.value if isinstance(entry.value, list) else [entry])
    ]
    return all(read_word(part).lstrip("-").replace(".", "", 1).isdigit() for part in parts)


def _is_sorted(node: Node) -> bool:
    """Say whether the keys are in alphabetical order at every level."""
    if isinstance(node.value, str):
        return True
    is_in_order = isinstance(node.value, list) or list(node.value) == sorted(node.value)
    return is_in_order and all(map(_is_sorted, list_entries(node).values()))


def _find_unmoved(original: list[str], kept: list[str]) -> list[str]:
    """Return the kept keys that still stand in their original order."""
    blocks = SequenceMatcher(None, original, kept, autojunk=False).get_matching_blocks()
    return [key for _, start, size in blocks for key in kept[start : start + size]]


def _find_anchors(mine: list[str], in_place: list[str], today: list[str]) -> dict[str, str | None]:
    """Say which of today's entries each added or moved one must precede.

    It stays after the entry above it in the copy, and as near to the one below it as that allows.
    So whatever an upgrade has put between those two comes first.
    """
    anchors: dict[str, str | None] = {}
    waiting, earliest = [], 0
    for key in mine:
        if key not in in_place:
            waiting.append(key)
            continue
        later = today[max(today.index(key), earliest) :]
        anchors |= dict.fromkeys(waiting, later[0] if later else None)
        waiting, earliest = [], today.index(key) + 1
    return anchors | dict.fromkeys(waiting)
