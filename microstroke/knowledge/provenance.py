"""Says where each number of the knowledge comes from."""

from collections.abc import Collection

from microstroke.document import Node
from microstroke.frozen import frozen

BASES = ("counted", "published", "estimated")


@frozen
class Provenance:
    """Where a number comes from: its source, one of BASES, and how it was obtained."""

    source: str
    basis: str
    how: str


def read_provenance(node: Node, sources: Collection[str]) -> Provenance:
    """Read an entry's provenance. The caller has checked that it has `source` and `basis`."""
    fields = node.mapping()
    basis = fields["basis"].one_of(BASES, "basis")
    if basis == "estimated" and "how" not in fields:
        raise node.error("an estimate needs `how`: a line saying how it was made")
    return Provenance(fields["source"].one_of(sources, "source"), basis, fields["how"].text())
