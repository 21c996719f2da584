"""Names the five types and the six sites, and gives each confirmed diagnosis a code.

The types' order is their order in every array. A code has one bit for each type, so a coarse
diagnosis such as `ischemic` is its types' bits together.
"""

from collections.abc import Iterable

from microstroke.knowledge.cases import UNKNOWN

INFARCTS = ("thrombosis", "embolus", "lacune")
BLEEDS = ("ich", "sah")
TYPES = INFARCTS + BLEEDS
INFARCT_COLUMNS = slice(len(INFARCTS))
BLEED_COLUMNS = slice(len(INFARCTS), len(TYPES))

COARSE_TYPES = {"ischemic": INFARCTS, "hemorrhagic": BLEEDS}
OUTSIDE_TYPES = ("tia", "mimic", "other")
SITES = (
    "anterior_cortical",
    "deep",
    "posterior_cerebral",
    "brainstem",
    "cerebellum",
    "subarachnoid",
)


_BITS = {name: 1 << bit for bit, name in enumerate(TYPES + OUTSIDE_TYPES)}


def encode_types(names: Iterable[str]) -> int:
    """Return the code of a diagnosis that is any one of these types."""
    return sum(_BITS[name] for name in names)


LABEL_CODES = (
    _BITS
    | {name: encode_types(types) for name, types in COARSE_TYPES.items()}
    | {"unknown": UNKNOWN}
)
LABEL_NAMES = {code: name for name, code in LABEL_CODES.items()}
ISCHEMIC, HEMORRHAGIC = LABEL_CODES["ischemic"], LABEL_CODES["hemorrhagic"]
ANY_TYPE = ISCHEMIC | HEMORRHAGIC


def format_type(name: str) -> str:
    """Write a type or diagnosis as a person reads it, with abbreviations in capitals."""
    return name.upper() if name in (*BLEEDS, "tia") else name
