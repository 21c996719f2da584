"""The names of the stroke types. Their order is the column order of every array."""

INFARCTS = ("thrombosis", "embolus", "lacune")
BLEEDS = ("ich", "sah")
TYPES = INFARCTS + BLEEDS
BLEED_COLUMNS = slice(len(INFARCTS), len(TYPES))

COARSE_TYPES = {"ischemic": INFARCTS, "hemorrhagic": BLEEDS}
OUTSIDE_TYPES = ("tia", "mimic", "other")


def type_label(name: str) -> str:
    return name.upper() if name in (*BLEEDS, "tia") else name
