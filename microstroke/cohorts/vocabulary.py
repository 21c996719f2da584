"""Loads registry/vocabulary.yaml: how tables spell their column names, values and diagnoses."""

import re
from functools import cache, lru_cache
from unicodedata import combining, normalize

from microstroke.document import Node, parse_document
from microstroke.files import find_shipped
from microstroke.frozen import frozen
from microstroke.knowledge.findings import normalize_text
from microstroke.knowledge.stroke_types import LABEL_CODES

UNLISTED = "unlisted"  # the kind of a word that is in no list
PUNCTUATION = re.compile(r"[\W_]+")
WORD = re.compile(r"[^\W\d_]+|\d+")
CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


@lru_cache(maxsize=20_000)
def plain(name: str) -> str:
    """Return a column name or diagnosis without letter case, spacing or punctuation."""
    return PUNCTUATION.sub("", normalize_text(name))


def split_words(text: str) -> list[str]:
    """Return the words and numbers of a text, in lower case and without accents."""
    letters = normalize("NFKD", CAMEL_CASE.sub(" ", text)).casefold()
    return WORD.findall(
        letters if letters.isascii() else "".join(c for c in letters if not combining(c))
    )


class Phrases:
    """Finds listed phrases among a text's words. Each has a kind, and the longest is taken."""

    def __init__(self, kinds: dict[str, list[str]]) -> None:
        self._kinds = {
            (" ".join(split_words(phrase)), phrase.endswith("*")): kind
            for kind, phrases in kinds.items()
            for phrase in phrases
        }
        self._longest = max(phrase.count(" ") for phrase, _ in self._kinds) + 1

    def find(self, words: list[str]) -> list[tuple[str, str]]:
        """Return each phrase after its kind, and each other word after UNLISTED."""
        found, start = [], 0
        while start < len(words):
            for end in range(min(start + self._longest, len(words)), start, -1):
                phrase = " ".join(words[start:end])
                stems = ((phrase[: len(phrase) - cut], True) for cut in range(len(words[end - 1])))
                kinds = map(self._kinds.get, [(phrase, False), *stems])
                if kind := next(filter(None, kinds), None):
                    break
            found.append((kind or UNLISTED, phrase))
            start = end
        return found

    def find_kinds(self, text: str) -> set[str]:
        return {kind for kind, _ in self.find(split_words(text))}


@frozen
class TableVocabulary:
    """The file's entries. Each of its `lists` is an attribute too, as in `id_columns`."""

    lists: dict[str, list[str]]  # passed through `plain`
    groups: dict[str, dict[str, list[str]]]  # the entries that list words by their kind
    finding_values: dict[str, dict[str, list[str]]]
    diagnoses: dict[str, int]
    icd_codes: dict[str, int]

    def __getattr__(self, key: str) -> list[str]:
        return self.lists[key]

    @property
    def label_columns(self) -> list[str]:
        """The names of all the columns that give a diagnosis."""
        refining = self.subtype_columns + self.code_columns + self.cause_columns
        return self.diagnosis_columns + refining


@cache
def load_phrases(*keys: str) -> Phrases:
    """Return the phrases under some of the vocabulary's `groups`."""
    groups = load_vocabulary().groups
    return Phrases({kind: own for key in keys for kind, own in groups[key].items()})


@cache
def load_vocabulary() -> TableVocabulary:
    path = find_shipped("registry") / "vocabulary.yaml"
    top = parse_document(path.read_text("utf-8"), str(path)).mapping()

    def read_group(node: Node) -> dict[str, list[str]]:
        return {kind: own.texts() for kind, own in node.mapping().items()}

    def read_labels(key: str) -> dict[str, int]:
        entries = top[key].keyed_by(LABEL_CODES, "diagnosis")
        return {plain(w): LABEL_CODES[name] for name, node in entries.items() for w in node.texts()}

    values = top["finding_values"]
    lists = {key: node for key, node in top.items() if isinstance(node.value, list)}
    groups = {key: node for key, node in top.items() if key not in lists and node is not values}
    return TableVocabulary(
        lists={key: list(map(plain, node.texts())) for key, node in lists.items()},
        groups={key: read_group(node) for key, node in groups.items()},
        finding_values={name: read_group(node) for name, node in values.mapping().items()},
        diagnoses=LABEL_CODES | read_labels("diagnoses"),
        icd_codes=read_labels("icd_codes"),
    )
