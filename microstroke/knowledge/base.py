"""The whole knowledge base, and loading it from a folder."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

from microstroke.errors import InputError, not_among
from microstroke.files import decode, read_bytes, shipped
from microstroke.knowledge.document import MOST_BYTES, parse_document
from microstroke.knowledge.findings import folded
from microstroke.knowledge.priors import Prior, read_priors
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.read_findings import read_questionnaire
from microstroke.knowledge.read_frequencies import read_terms
from microstroke.knowledge.rules import Rulebook, read_rulebook
from microstroke.knowledge.tables import Table, Term

FILES = ("findings.yaml", "frequencies.yaml", "priors.yaml", "rules.yaml", "sources.yaml")


@dataclass(frozen=True, eq=False)
class Knowledge:
    version: str
    hash: str
    questionnaire: Questionnaire
    terms: tuple[Term, ...]
    rules: Rulebook
    priors: dict[str, Prior]
    sources: dict[str, str]

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {table.finding.name: table for term in self.terms for table in term.tables}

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
    if folder is None:
        paths = [shipped("knowledge") / name for name in FILES]
        texts = [path.read_text(encoding="utf-8") for path in paths]
    else:
        paths = [Path(folder, name) for name in FILES]
        texts = [decode(read_bytes(path, MOST_BYTES), str(path)) for path in paths]
    findings, frequencies, priors, rules, cited = map(parse_document, texts, map(str, paths))

    sources = {key: node.text() for key, node in cited.mapping().items()}
    questionnaire = read_questionnaire(findings)
    terms = read_terms(frequencies, questionnaire.findings, sources)
    lines = "\0".join("\n".join(text.splitlines()) for text in texts)
    return Knowledge(
        version=frequencies.mapping()["version"].text(),
        hash=hashlib.sha256(lines.encode()).hexdigest(),
        questionnaire=questionnaire,
        terms=terms,
        rules=read_rulebook(rules, questionnaire, sources),
        priors=read_priors(priors, sources),
        sources=sources,
    )
