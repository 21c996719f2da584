"""Where a number comes from."""

from collections.abc import Collection
from dataclasses import dataclass

from microstroke.knowledge.document import Node

BASES = ("counted", "published", "estimated")


@dataclass(frozen=True)
class Provenance:
    source: str
    basis: str
    how: str


def read_provenance(node: Node, sources: Collection[str]) -> Provenance:
    """From an entry whose keys have been checked to include `source` and `basis`."""
    fields = node.mapping()
    basis = fields["basis"].one_of(BASES, "basis")
    if basis == "estimated" and "how" not in fields:
        raise node.error("an estimate needs `how`: a line saying how it was made")
    how = fields["how"].text() if "how" in fields else ""
    return Provenance(fields["source"].one_of(sources, "source"), basis, how)
