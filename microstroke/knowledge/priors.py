"""Reads the named priors in priors.yaml."""

from collections.abc import Collection

from microstroke.document import Node
from microstroke.frozen import frozen
from microstroke.knowledge.provenance import Provenance, read_provenance
from microstroke.knowledge.read_frequencies import read_shares
from microstroke.knowledge.stroke_types import BLEED_COLUMNS, TYPES

LEARNED_PRIOR = "local"
PRIOR_PATIENTS = 100  # how many confirmed cases a named prior is worth


@frozen
class Prior:
    """The share of each type among strokes, before anything is known about the patient."""

    name: str
    label: str
    shares: tuple[float, ...]
    provenance: Provenance
    replaces: str | None = None  # for learned shares, the named prior that they started from
    among: tuple[str, ...] = TYPES  # fewer where a cohort cannot hold the other types

    @property
    def bleed_share(self) -> float:
        return sum(self.shares[BLEED_COLUMNS])


def read_priors(document: Node, sources: Collection[str]) -> dict[str, Prior]:
    return {name: _read_prior(node, sources) for name, node in document.entries().items()}


def _read_prior(node: Node, sources: Collection[str]) -> Prior:
    fields = node.fields("label percent source basis", "how")
    fields["percent"].fields(" ".join(TYPES))
    shares = read_shares(fields["percent"], TYPES, 100)
    if not all(shares):
        raise fields["percent"].error("no type may be 0: no finding could ever raise it")
    return Prior(node.key, fields["label"].text(), shares, read_provenance(node, sources))
