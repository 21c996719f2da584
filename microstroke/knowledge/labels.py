"""Confirmed diagnoses as codes: one bit per type, so a coarse label is its types' bits together."""

from collections.abc import Iterable

from microstroke.knowledge.cases import UNKNOWN
from microstroke.knowledge.stroke_types import COARSE_TYPES, OUTSIDE_TYPES, TYPES

_BITS = {name: 1 << bit for bit, name in enumerate(TYPES + OUTSIDE_TYPES)}


def label_code(names: Iterable[str]) -> int:
    return sum(_BITS[name] for name in names)


LABEL_CODES = (
    _BITS | {name: label_code(types) for name, types in COARSE_TYPES.items()} | {"unknown": UNKNOWN}
)
LABEL_NAMES = {code: name for name, code in LABEL_CODES.items()}
ISCHEMIC, HEMORRHAGIC = LABEL_CODES["ischemic"], LABEL_CODES["hemorrhagic"]
ANY_TYPE = ISCHEMIC | HEMORRHAGIC
