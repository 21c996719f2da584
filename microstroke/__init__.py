"""Bedside odds of stroke type. `diagnose` takes one case; `diagnose_table` and `audit`, many."""

from typing import TYPE_CHECKING, Any

from microstroke.errors import InputError

if TYPE_CHECKING:
    from microstroke.inference.assessment import Assessment
    from microstroke.knowledge.base import Knowledge, load_knowledge
    from microstroke.library import (
        audit,
        audit_care,
        diagnose,
        diagnose_table,
        read_line,
        risk,
        study,
    )

__version__ = "0.3.0"
__all__ = [
    "Assessment",
    "InputError",
    "Knowledge",
    "audit",
    "audit_care",
    "diagnose",
    "diagnose_table",
    "load_knowledge",
    "read_line",
    "risk",
    "study",
]


def __getattr__(name: str) -> Any:
    """Load the library on first use, so that `--help` and shell completion need no numpy."""
    if name not in __all__:
        raise AttributeError(f"module 'microstroke' has no attribute '{name}'")
    from microstroke import library

    return getattr(library, name)
