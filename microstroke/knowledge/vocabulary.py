"""Reads vocabulary.yaml: the phrases that a line may hold, and what each of them means."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from microstroke.document import Node
from microstroke.errors import InputError, describe_unknown
from microstroke.frozen import frozen
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.words import join_numbers, split_words

# The sections that give findings. Each is also the role of its phrases.
SECTIONS = (
    "history", "drug", "sign", "symptom", "course", "person", "earlier", "result", "weak", "numb",
    "part", "side",
)  # fmt: skip
SHORTEST_CORRECTED = 7  # a shorter word is too often one slip away from another
MOST_FORMS = 5_000

Phrase = tuple[str, ...]


@dataclass
class Meaning:
    """What a phrase does in a line. It may have several roles, each with its own findings."""

    roles: set[str] = field(default_factory=set)
    values: dict[str, dict[str, str]] = field(default_factory=dict)  # by role
    question: str = ""  # whose number or time it introduces


@frozen
class Vocabulary:
    """Every phrase, as the words that `split_words` makes of it."""

    phrases: dict[Phrase, Meaning]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for phrase in self.phrases for word in phrase)

    @cached_property
    def openings(self) -> frozenset[Phrase]:
        return frozenset(p[:end] for p in self.phrases for end in range(1, len(p) + 1))

    def correct(self, word: str) -> str:
        """Return the one long word that is meant, if a letter was lost, doubled or swapped."""
        meant = set(self._slips.get(word, ()))
        return meant.pop() if len(meant) == 1 else ""

    @cached_property
    def _slips(self) -> dict[str, list[str]]:
        slips: dict[str, list[str]] = {}
        for word in (word for word in self.words if len(word) >= SHORTEST_CORRECTED):
            for at in range(1, len(word)):
                head, letter, tail = word[:at], word[at], word[at + 1 :]
                for slip in (tail, letter * 2 + tail, tail[:1] + letter + tail[1:]):
                    slips.setdefault(head + slip, []).append(word)
        return slips


def read_vocabulary(document: Node, questionnaire: Questionnaire) -> Vocabulary:
    """Read the vocabulary. A yes-or-no finding that it leaves out is known by its label."""
    fields = document.fields(f"sets grammar values {' '.join(SECTIONS)}")
    sets = {f"${name}": node.texts() for name, node in fields["sets"].mapping().items()}
    phrases: dict[Phrase, Meaning] = {}

    def add(node: Node, *roles: str) -> Iterator[Meaning]:
        for item in node.sequence():
            for phrase in _list_forms(item, sets):
                phrases.setdefault(phrase, Meaning()).roles.update(roles)
                yield phrases[phrase]

    for role, node in fields["grammar"].mapping().items():
        list(add(node, role))
    for name, node in _select_known(fields["values"], questionnaire.questions).items():
        for meaning in add(node, "time_label" if name in questionnaire.times else "label"):
            meaning.question = name
    named: set[str] = set()
    for section in SECTIONS:
        for key, node in _select_known(fields[section], questionnaire.findings).items():
            values, lists = _read_values(key, node, questionnaire), node.fields("", "names kinds")
            named.update(values)
            for meaning in (*add(lists["names"], "deniable"), *add(lists["kinds"])):
                meaning.roles.add(section)
                meaning.values[section] = meaning.values.get(section, {}) | values
    for name, finding in questionnaire.yes_no.items():
        if name not in named:
            meaning = Meaning({"symptom", "deniable"}, {"symptom": {name: "yes"}})
            phrases.setdefault(_split_phrase(finding.label), meaning)
    return Vocabulary(phrases)


def _select_known(section: Node, known: Collection[str]) -> dict[str, Node]:
    """Pass over shipped entries for findings that a hospital has removed, and refuse its own."""
    entries = {}
    for key, node in section.mapping().items():
        names = (part.partition("=")[0] for part in key.split() if part != "nothing")
        if not (unknown := next((name for name in names if name not in known), "")):
            entries[key] = node
        elif node.file != section.file:
            raise node.error(describe_unknown(unknown, "finding", known))
    return entries


def _read_values(key: str, node: Node, questionnaire: Questionnaire) -> dict[str, str]:
    """Read a key such as `aphasia` or `arm_weakness limb_power=0`. `nothing` has no finding."""
    values = {}
    for name, _, value in (part.partition("=") for part in key.split() if part != "nothing"):
        finding = questionnaire.findings[name]
        try:
            values[name] = finding.write(finding.read(value or "yes"))
        except InputError as error:
            raise node.error(str(error)) from None
    return values


def _list_forms(item: Node, sets: dict[str, list[str]]) -> Iterator[Phrase]:
    """List the phrases that an entry such as `$cannot speak|talk` stands for."""
    places = []
    for place in item.text().split():
        options = place.split("|")
        if unknown := next((o for o in options if o.startswith("$") and o not in sets), ""):
            raise item.error(describe_unknown(unknown, "set", sets))
        places.append([_split_phrase(form) for o in options for form in sets.get(o, [o])])
    for count, parts in enumerate(product(*places)):
        if count == MOST_FORMS:
            raise item.error(f"stands for more than {MOST_FORMS:,} phrases")
        yield sum(parts, ())


def _split_phrase(text: str) -> Phrase:
    return tuple(word.text for word in join_numbers(split_words(text)))
