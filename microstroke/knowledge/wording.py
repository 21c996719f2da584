"""Reads wording.yaml, which holds the sentences that findings are put into."""

import re
from collections.abc import Iterable, Iterator

from microstroke.blocks import Text
from microstroke.document import Node

SLOT = re.compile(r"\{(\w*)\}")


class Wording:
    """The sentences, each under its section and name, as `note.title`."""

    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = texts

    def say(self, key: str, /, **slots: object) -> str:
        """Fill in the named slots of a sentence."""
        return SLOT.sub(lambda slot: str(slots[slot[1]]), self.texts[key])

    def join(self, parts: Iterable[str], last: str = "") -> str:
        """List the parts that are not empty. `last` names the form that joins the last one on."""
        *first, final = [part for part in parts if part] or [""]
        if first and last:
            return self.say(f"forms.{last}", first=", ".join(first), last=final)
        return ", ".join([*first, final])

    def describe_span(self, low: float, high: float) -> str:
        """Word the lowest and highest points that are still possible."""
        return (
            f"{low:g}" if low == high else self.say("scores.span", low=f"{low:g}", high=f"{high:g}")
        )

    def write_sentences(self, *texts: str) -> str:
        """Make a sentence of each text that is not empty."""
        return " ".join(self.say("forms.sentence", words=capitalize(t)) for t in texts if t)

    def entitle(self, name: str, *texts: str) -> list[Text]:
        """Put some sentences under a title, or leave the title out if there are none."""
        words = " ".join(filter(None, texts))
        return [Text(words, title=self.say(f"titles.{name}"), id=name)] if words else []

    def list_under(self, name: str, items: list[Text]) -> list[Text]:
        """Put a list under a title, or leave the title out if it is empty."""
        return [Text(title=self.say(f"titles.{name}"), id=name), *items] if items else []


def capitalize(text: str) -> str:
    """Begin with a capital, unless the first word has one within it, as mRS does."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def read_wording(document: Node) -> Wording:
    return Wording({key: node.text() for key, node in _list_sentences(document)})


def check_wording(edited: Node, shipped: Node) -> None:
    """Refuse an edit that would leave a sentence out, or lose or mistake one of its slots."""
    sentences, originals = dict(_list_sentences(edited)), dict(_list_sentences(shipped))
    for key, original in originals.items():
        if key not in sentences:
            raise edited.error(f"{key} can be reworded, but not removed")
        slots = sorted(set(SLOT.findall(original.text())))
        if sorted(set(SLOT.findall(sentences[key].text()))) != slots:
            named = " ".join(f"{{{slot}}}" for slot in slots)
            raise sentences[key].error(f"expected the slots {named}" if slots else "has no slots")
    for key, node in sentences.items():
        if key not in originals:
            raise node.error("is not the name of a sentence")


def _list_sentences(document: Node) -> Iterator[tuple[str, Node]]:
    for section, node in document.mapping().items():
        yield from ((f"{section}.{name}", text) for name, text in node.mapping().items())
