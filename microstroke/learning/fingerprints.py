"""Recognizes the cases that the tables learned from, without keeping their ids or findings."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
import polars as pl
from numpy.typing import NDArray

from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases, Mask

Prints = NDArray[np.uint64]

# With this many findings alike it is the same patient, under whatever id.
DISTINCTIVE = 10


def fingerprints(knowledge: Knowledge, ids: pl.Series, cases: Cases) -> Prints:
    """[id or findings, case]."""
    return np.array([_hashes(ids), _of_findings(knowledge, cases)[0]])


def recognized(
    learned: Prints, knowledge: Knowledge, ids: pl.Series, cases: Cases, same_registry: bool
) -> Mask:
    """In another file an id alone proves nothing: most tables count from 1."""
    if same_registry:
        return np.isin(_hashes(ids), learned[0])
    prints, known = _of_findings(knowledge, cases)
    alike = np.isin(prints, learned[1])
    same_id = np.isin(_hashes(ids.filter(alike)) ^ prints[alike], learned[0] ^ learned[1])
    alike[alike] = same_id | (known[alike] >= DISTINCTIVE)
    return alike


def _of_findings(knowledge: Knowledge, cases: Cases) -> tuple[Prints, NDArray[np.uint8]]:
    prints, known = np.zeros(cases.count, np.uint64), np.zeros(cases.count, np.uint8)
    for name in knowledge.tables.keys() & cases.columns.keys():
        finding = knowledge.tables[name].finding
        by_code = _hashes(f"{name}={finding.write(code)}" for code in range(finding.code_count))
        by_code[UNKNOWN] = 0
        prints += by_code.take(cases[name])
        known += cases[name] != UNKNOWN
    return prints, known


def _hashes(texts: Iterable[str]) -> Prints:
    digests = bytearray().join(blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(digests, "<u8")
