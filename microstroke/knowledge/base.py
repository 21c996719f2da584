"""Loads the whole knowledge base, as shipped or with a hospital's edits."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from microstroke.document import Fields, Node, write_json
from microstroke.errors import InputError, describe_unknown, format_count
from microstroke.files import find_shipped
from microstroke.knowledge.advice import AdviceBook, read_advice
from microstroke.knowledge.bleeding_signs import read_bleeding_signs
from microstroke.knowledge.findings import Measure, squash_name
from microstroke.knowledge.folder import DOCUMENTS, VOCABULARY, Folder, read_folder
from microstroke.knowledge.priors import Prior, read_priors
from microstroke.knowledge.questionnaire import Questionnaire
from microstroke.knowledge.read_findings import extend_questionnaire, read_questionnaire
from microstroke.knowledge.read_frequencies import read_terms
from microstroke.knowledge.routine import Routine, read_routine
from microstroke.knowledge.rules import Rulebook, read_rulebook
from microstroke.knowledge.scores import Score, read_scores
from microstroke.knowledge.site import Site, read_site
from microstroke.knowledge.tables import Lesions, Table, Term
from microstroke.knowledge.timeline import ARRIVAL, Target
from microstroke.knowledge.wording import Wording, check_wording, read_wording

if TYPE_CHECKING:
    from microstroke.knowledge.care import CareBook
    from microstroke.knowledge.local.hospital import LocalKnowledge
    from microstroke.knowledge.risk import RiskBook
    from microstroke.knowledge.vocabulary import Vocabulary

# The pocket edition ships the knowledge with the edits made. This file then gives its identity.
SEALED = "sealed.json"


@dataclass(frozen=True, eq=False)
class Knowledge:
    """The findings, tables, rules and priors. Advice, scores and risk load when first used."""

    version: str
    shipped_version: str  # a hospital may have given `version` a name of its own
    hash: str
    questionnaire: Questionnaire
    terms: tuple[Term, ...]
    bleeding_signs: tuple[str, ...]
    rules: Rulebook
    priors: dict[str, Prior]
    sources: dict[str, str]
    folder: Path
    document: Callable[[str], Node]  # parses one by its name; some wait until they are needed
    learned: int | None = None  # the version of the learned tables, if any are in use
    unpooled_tables: tuple[str, ...] = ()  # changed since the learning, so they stay as shipped
    learned_with_other: bool = False  # their checks were passed with another version
    site: Site = field(default_factory=Site)
    local: "LocalKnowledge | None" = None  # what a hospital's folder changes
    local_edits: int = 0  # without those to the tutorial and the vocabulary

    @property
    def wording(self) -> Wording:
        return self.questionnaire.wording

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {table.finding.name: table for term in self.terms for table in term.tables}

    @cached_property
    def lesions(self) -> Lesions:
        return next(table.lesions for table in self.tables.values() if table.lesions)

    @cached_property
    def advice(self) -> AdviceBook:
        return read_advice(self.document("advice"), self.questionnaire, self.rules, self.sources)

    @cached_property
    def routine(self) -> Routine:
        document = self.document("consultation")
        return read_routine(document, self.questionnaire, self.advice, self.lesions, self.sources)

    @cached_property
    def care(self) -> "CareBook":
        from microstroke.knowledge.care import read_care_book

        return read_care_book(self.document("care"), self.questionnaire, self.sources)

    @cached_property
    def targets(self) -> dict[str, Target]:
        """Return the door clock's targets in the order in which it shows them, as at this site."""
        intervals, scheme = self.care.intervals, self.care.choose_scheme(self.site)
        targets = {}
        for name, when in self.routine.timeline.targets.items():
            if (own := intervals.get(name)) is None or own.start != ARRIVAL:
                raise InputError(f"the timeline's target {name} is no interval from the door")
            targets[name] = Target(own.label, own.end, scheme.definitions[name].minutes[0], when)
        return targets

    @cached_property
    def score_questionnaire(self) -> Questionnaire:
        """Return the questionnaire with the findings that only scores use."""
        return extend_questionnaire(self.questionnaire, self._scores_file)

    @cached_property
    def scores(self) -> dict[str, Score]:
        questionnaire, conditions = self.score_questionnaire, self.rules.conditions
        return read_scores(self._scores_file["scores"], questionnaire, conditions, self.sources)

    @property
    def rival_scores(self) -> dict[str, Score]:
        """Return the scores that tell a bleed from an infarct, for an audit to compare with."""
        return {name: s for name, s in self.scores.items() if s.bleed_above is not None}

    @cached_property
    def _scores_file(self) -> Fields:
        return self.document("scores").fields("findings scores", "implications")

    @cached_property
    def risk(self) -> "RiskBook":
        from microstroke.knowledge.read_risk import read_risk_book

        return read_risk_book(self.document("risk"), self.questionnaire, self.rules, self.sources)

    @cached_property
    def vocabulary(self) -> "Vocabulary":
        from microstroke.knowledge.vocabulary import read_vocabulary

        return read_vocabulary(self.document(VOCABULARY), self.questionnaire)

    @property
    def glucose_units(self) -> list[str]:
        questions = self.questionnaire.questions.values()
        findings = (
            f for question in questions if question.form == "units" for f in question.findings
        )
        return [finding.unit for finding in findings if isinstance(finding, Measure)]

    def add_site(self, document: Node) -> "Knowledge":
        """Return this knowledge with a hospital's site file laid over its advice."""
        steps = [item.id for item in self.advice.items]
        site = read_site(document, self.glucose_units, steps, lambda: self.care)
        with_site = replace(self, site=site)
        vars(with_site).update(advice=self.advice, routine=self.routine)  # both are read once
        return with_site

    @property
    def review(self) -> str:
        """Say who reviewed the advice, or nothing unless that was in this very knowledge."""
        review = self.site.review
        if not (review and self.hash.startswith(review.hash)):
            return ""
        return f"The advice was reviewed by {review.by} on {review.date}."

    def describe_review(self) -> str:
        """Say what has become of the site file's review, or nothing if it names none."""
        if self.review or not (review := self.site.review):
            return self.review
        return (
            f"The review by {review.by} was of other knowledge ({review.hash[:8]}) than "
            f"{self}, so notes do not name it."
        )

    @property
    def identity(self) -> dict[str, str | int]:
        edits = {"local_edits": self.local_edits} if self.local_edits else {}
        return {"version": self.version, "hash": self.hash, **edits}

    @property
    def edition(self) -> str:
        return describe_edition(self.version, self.local_edits)

    @property
    def version_for_learning(self) -> str:
        """Return a version that changes with the shipped one, even under a hospital's own name."""
        is_own = self.version != self.shipped_version
        return f"{self.version} over {self.shipped_version}" if is_own else self.version

    def describe_hidden_corrections(self) -> str:
        """Say how many later corrections a hospital's edits hide, or nothing if they hide none."""
        count = sum(edit.hides_correction for edit in self.local.edits) if self.local else 0
        return f"Local edits hide {format_count(count, 'later correction')}." if count else ""

    def __str__(self) -> str:
        return f"knowledge {self.edition} ({self.hash[:8]})"

    def prior(self, name: str | None = None) -> Prior:
        """Return the prior of this name, or the first one if no name is given."""
        if name is None:
            return next(iter(self.priors.values()))
        for prior in self.priors.values():
            if squash_name(prior.name) == squash_name(name):
                return prior
        raise InputError(describe_unknown(name, "prior", self.priors), "prior")


def describe_edition(version: str, local_edits: int) -> str:
    """Put a version in words, which say so if a hospital has edited the knowledge."""
    return f"{version} with {format_count(local_edits, 'local edit')}" if local_edits else version


def load_knowledge(folder: str | PathLike[str] | None = None) -> Knowledge:
    """Load the shipped knowledge, with the edits in a hospital's folder laid over it."""
    shipped = read_folder(find_shipped("knowledge"))
    if folder:
        knowledge = _load_with_edits(shipped, Path(folder))
        if knowledge.local and knowledge.local.uncounted_edits:
            _ = knowledge.vocabulary  # so that a fault in it shows now, and not mid-patient
        return knowledge
    knowledge = _read_knowledge(shipped.parse, _hash_texts(shipped), shipped.path)
    if (sealed := shipped.path / SEALED).exists():
        return replace(knowledge, **json.loads(sealed.read_bytes()))
    return knowledge


def _load_with_edits(shipped: Folder, folder: Path) -> Knowledge:
    """Load edited knowledge. All of it is checked at once, so that no edit fails mid-patient."""
    from microstroke.knowledge.local.hospital import read_local_knowledge

    today = shipped.parse_all()
    local = read_local_knowledge(folder, today)
    edited = local.lay_over(today)
    if not local.edits:
        knowledge = _read_knowledge(edited.__getitem__, _hash_texts(shipped), folder)
        return replace(knowledge, local=local)
    content_hash = _hash(write_json(edited[name]) for name in DOCUMENTS)

    def read_whole(documents: dict[str, Node]) -> Knowledge:
        check_wording(documents["wording"], today["wording"])
        knowledge = _read_knowledge(documents.__getitem__, content_hash, folder)
        _ = knowledge.targets, knowledge.scores, knowledge.risk
        return knowledge

    try:
        knowledge = read_whole(edited)
    except InputError as error:
        raise local.explain(error, today, read_whole) from None
    version = today["frequencies"].mapping()["version"].text()
    return replace(knowledge, local=local, local_edits=len(local.edits), shipped_version=version)


def _read_knowledge(document: Callable[[str], Node], content_hash: str, folder: Path) -> Knowledge:
    sources = {key: node.text() for key, node in document("sources").mapping().items()}
    questionnaire = read_questionnaire(document("findings"), read_wording(document("wording")))
    frequencies = document("frequencies")
    terms = read_terms(frequencies, questionnaire.findings, sources)
    version = frequencies.mapping()["version"].text()
    return Knowledge(
        version=version,
        shipped_version=version,
        hash=content_hash,
        questionnaire=questionnaire,
        terms=terms,
        bleeding_signs=read_bleeding_signs(frequencies, terms, questionnaire),
        rules=read_rulebook(document("rules"), questionnaire, sources),
        priors=read_priors(document("priors"), sources),
        sources=sources,
        folder=folder,
        document=document,
    )


def _hash_texts(folder: Folder) -> str:
    texts = (text for files in folder.texts.values() for text in files.values())
    return _hash("\n".join(text.splitlines()) for text in texts)


def _hash(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()
