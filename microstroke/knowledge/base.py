"""The whole knowledge base, and loading it from a folder."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

from microstroke.errors import InputError, not_among
from microstroke.files import decode, read_bytes, shipped
from microstroke.knowledge.document import MOST_BYTES, Node, parse_document
from microstroke.knowledge.findings import folded
from microstroke.knowledge.priors import Prior, read_priors
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.read_findings import read_questionnaire
from microstroke.knowledge.read_frequencies import read_terms
from microstroke.knowledge.rules import Rulebook, read_rulebook
from microstroke.knowledge.scores import Score, read_scores
from microstroke.knowledge.tables import Table, Term

FILES = ("findings", "frequencies", "priors", "rules", "scores", "sources")


@dataclass(frozen=True, eq=False)
class Knowledge:
    version: str
    hash: str
    questionnaire: Questionnaire
    terms: tuple[Term, ...]
    rules: Rulebook
    priors: dict[str, Prior]
    sources: dict[str, str]
    document: Callable[[str], Node]  # parses one of FILES; those the bedside does not need wait
    learned: int | None = None  # the version of the local counts that are folded in

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {table.finding.name: table for term in self.terms for table in term.tables}

    @cached_property
    def scores(self) -> dict[str, Score]:
        return read_scores(self.document("scores"), self.questionnaire.findings, self.sources)

    @property
    def identity(self) -> dict[str, str]:
        return {"version": self.version, "hash": self.hash}

    def __str__(self) -> str:
        return f"knowledge {self.version} ({self.hash[:8]})"

    def prior(self, name: str | None = None) -> Prior:
        """A prior by name; by default the first."""
        if name is None:
            return next(iter(self.priors.values()))
        for prior in self.priors.values():
            if folded(prior.name) == folded(name):
                return prior
        raise InputError(not_among(name, "prior", self.priors))


def load_knowledge(folder: str | PathLike[str] | None = None) -> Knowledge:
    """The shipped knowledge, or an edited copy of it."""
    paths = {name: Path(folder or shipped("knowledge"), f"{name}.yaml") for name in FILES}
    texts = {
        name: decode(read_bytes(path, MOST_BYTES), str(path)) if folder else path.read_text("utf-8")
        for name, path in paths.items()
    }

    def document(name: str) -> Node:
        return parse_document(texts[name], str(paths[name]))

    sources = {key: node.text() for key, node in document("sources").mapping().items()}
    questionnaire = read_questionnaire(document("findings"))
    frequencies = document("frequencies")
    terms = read_terms(frequencies, questionnaire.findings, sources)
    content = "\0".join("\n".join(text.splitlines()) for text in texts.values())
    return Knowledge(
        version=frequencies.mapping()["version"].text(),
        hash=hashlib.sha256(content.encode()).hexdigest(),
        questionnaire=questionnaire,
        terms=terms,
        rules=read_rulebook(document("rules"), questionnaire, sources),
        priors=read_priors(document("priors"), sources),
        sources=sources,
        document=document,
    )
