"""Recognizes the cases that the tables learned from, without keeping their ids or findings."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.cohorts.same_patient import DISTINCTIVE
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Mask

Prints = NDArray[np.uint64]

BEYOND_CHANCE = 0.15


def take_fingerprints(knowledge: Knowledge, ids: pl.Series, cases: Cases) -> Prints:
    """Return three rows of hashes: of each case's id, of all its findings, and of age and sex."""
    parts = (hash_findings(knowledge, cases, names) for names in (knowledge.tables, ("age", "sex")))
    return np.array([_hash_texts(ids), *parts])


def recognize_cases(
    learned: Prints, knowledge: Knowledge, ids: pl.Series, cases: Cases, same_registry: bool
) -> Mask:
    """Find the cases that were learned from. In another file an id alone proves nothing."""
    by_id, everything, who = take_fingerprints(knowledge, ids, cases)
    same_id = np.isin(by_id, learned[0])
    alike = np.isin(by_id ^ everything, learned[0] ^ learned[1])
    alike |= np.isin(by_id ^ who, learned[0] ^ learned[2]) & (cases["age"] != UNKNOWN)
    if same_registry:  # the id is enough, unless it was learned from another site's patient
        alike |= same_id & ~np.isin(by_id, by_id[alike])
    else:  # where few of the shared ids go with the same patient, those few do by chance
        alike &= alike.sum() >= BEYOND_CHANCE * same_id.sum()
    return np.asarray(
        alike | (np.isin(everything, learned[1]) & find_distinctive(knowledge, cases))
    )


def find_distinctive(knowledge: Knowledge, cases: Cases) -> Mask:
    """Mark the cases that record so many findings that no other patient shares them all."""
    known = sum((cases[name] != UNKNOWN).astype(np.uint8) for name in knowledge.tables)
    return np.asarray(known >= DISTINCTIVE)


def hash_findings(knowledge: Knowledge, cases: Cases, names: Iterable[str]) -> Prints:
    """Hash each case's answers to the named findings. Unknown ones add nothing."""
    prints = np.zeros(cases.count, np.uint64)
    for name in cases.columns.keys() & names:
        finding = knowledge.questionnaire.findings[name]
        by_code = _hash_texts(f"{name}={finding.write(code)}" for code in range(finding.code_count))
        by_code[UNKNOWN] = 0
        prints += by_code.take(cases[name])
    return prints


def _hash_texts(texts: Iterable[str]) -> Prints:
    digests = bytearray().join(blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(digests, "<u8")
