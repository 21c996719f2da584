import pytest

from tests.helpers import as_csv, invented_rows
from tests.registry.conftest import commands_are_built_once, kept, stored, table

__all__ = ["commands_are_built_once", "kept", "stored", "table"]


@pytest.fixture
def hospital(knowledge, write):
    """Invented patients who differ from the tables: here it is the bleeds who smoke."""

    def hospital(name, count, seed, prefix):
        rows = invented_rows(knowledge, count, seed)
        for row in rows:
            row["id"], row["smoking"] = (
                prefix + row["id"],
                "yes" if row["diagnosis"] in ("ich", "sah") else "no",
            )
        return write(name, as_csv(rows))

    return hospital
