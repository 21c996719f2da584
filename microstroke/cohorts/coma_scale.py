"""Reads the Glasgow Coma Scale as the level of consciousness.

A score may be known only within a span: the verbal part cannot be tested through a tube, and
aphasia lowers it in a patient who is wide awake. The answer is then every level in that span.
"""

import re
from functools import partial

import numpy as np
import polars as pl

from microstroke.cohorts.column_readers import ColumnReader, FindingReader
from microstroke.cohorts.interpretation import Interpreter
from microstroke.cohorts.recoding import YES, Recoding
from microstroke.cohorts.vocabulary import load_vocabulary
from microstroke.errors import InputError
from microstroke.file_formats.columns import Column
from microstroke.knowledge.cases import UNKNOWN, Codes, Mask
from microstroke.knowledge.findings import LONGEST_VALUE, normalize_text

LOWEST, HIGHEST = 3, 15
BEST = {"E": 4, "V": 5, "M": 6}
LOWEST_IF_AWAKE = 10  # E4 V1 M5: no speech, and commands are not understood
ACCEPTED = "a score from 3 to 15, such as 14, 14/15, 7T or E3V4M6"

PART = r"\W*([0-9]t?|nt|[tadcxn?])"
PARTS = re.compile(rf"e{PART}\W*(?:v{PART}\W*m{PART}|m{PART}\W*v{PART})")
TOTAL = re.compile(r"([0-9]{1,2})(?:[.,]0+)? ?(t)?(?: ?/ ?15)? ?(t)?")
BAND = re.compile(r"([0-9]{1,2}) ?(?:-|\u2013|to) ?([0-9]{1,2})|(<=|\u2264|<) ?([0-9]{1,2})")
AROUND = re.compile(r"^(?:gcs)?[\s:=()]*|[\s:=()]+$")
PART_CELL = re.compile(r"[evm]?([0-9]t?|nt|[tadcx])(?:\.0)?(?:\s*[-,=:(]?\s+\D.*)?")


def read_consciousness(
    interpreter: Interpreter,
    positions: dict[str, int],
    usual: Recoding,
    aphasia: Codes,
    among: Mask,
) -> tuple[Codes, list[ColumnReader]]:
    """Return the level that the scale's columns give, and those columns."""
    places = [positions["total"]] if "total" in positions else []
    if parts := {name: positions[name] for name in BEST if name in positions}:
        name = ", ".join(interpreter.names[position] for position in parts.values())
        places.append(interpreter.add_column(name, _join_parts(interpreter, parts, usual)))
    codes = np.zeros(len(aphasia), usual.target.dtype)
    for is_aphasic in (False, True):
        read = partial(_read_level, usual, is_aphasic)
        readers = [ColumnReader(position, read, ACCEPTED) for position in places]
        rows = (aphasia == YES) == is_aphasic
        if rows.any():
            only = ("with aphasia" if is_aphasic else "", rows)
            codes[rows] = interpreter.read(FindingReader(usual.target, readers), among, only)[0][
                rows
            ]
    return codes, readers


def reconcile(stated: Codes, scored: Codes, usual: Recoding) -> tuple[Codes, Mask]:
    """Prefer a stated level, as the bands are rough. Alert against coma is a contradiction."""
    alert, coma = usual.target.read("alert"), usual.target.read("coma")
    conflicts = ((stated == alert) & (scored == coma)) | ((stated == coma) & (scored == alert))
    return np.where(stated == UNKNOWN, scored, stated) * ~conflicts, conflicts


def _join_parts(interpreter: Interpreter, parts: dict[str, int], usual: Recoding) -> Column:
    """Make one column of texts such as `E3 V4 M6`, with `?` for a part that is not known."""

    def write_part(text: str) -> str:
        if usual.words.is_unknown(text) or usual.read_listed(text) == UNKNOWN:
            return "?"
        match = PART_CELL.fullmatch(normalize_text(text))
        return match[1].upper() if match else repr(text)

    cells = []
    for name in BEST:
        cells.append(pl.lit(f"{name}?"))
        if name in parts:
            column = interpreter.columns[parts[name]]
            numbers = interpreter.sheet.numbers_of_labels.get(parts[name], {})
            texts = [name + write_part(numbers.get(text, text)) for text in column.texts]
            cells[-1] = pl.lit(pl.Series(name, texts).gather(column.index))
    joined = pl.select(pl.concat_str(cells, separator=" ")).to_series()
    return Column.of(joined.replace("E? V? M?", ""))


def _read_level(usual: Recoding, is_aphasic: bool, text: str) -> int:
    if usual.words.is_unknown(text) or usual.read_listed(text) == UNKNOWN:
        return UNKNOWN
    text = normalize_text(usual.numbers_of_labels.get(text, text))[:LONGEST_VALUE]
    span = _read_span(text, is_aphasic)
    if span is None or not LOWEST <= span[0] <= span[1] <= HIGHEST:
        raise InputError("not a score")
    bands = load_vocabulary().coma_bands.items()
    levels = [name for name, (low, high) in bands if int(low) <= span[1] and span[0] <= int(high)]
    return usual.target.read("|".join(levels))


def _read_span(text: str, is_aphasic: bool) -> tuple[int, int] | None:
    """Return the lowest and highest score that the patient could have, were speech testable."""
    parts = PARTS.search(text)
    rest = AROUND.sub("", PARTS.sub("", text, 1))
    total = TOTAL.fullmatch(rest)
    if parts and (total or not rest):
        given = {"E": parts[1], "V": parts[2] or parts[5], "M": parts[3] or parts[4]}
        scores = {name: int(part) for name, part in given.items() if part.isdigit()}
        if not all(1 <= score <= BEST[name] for name, score in scores.items()):
            return None
        if total and len(scores) == len(BEST) and int(total[1]) != sum(scores.values()):
            return None
        is_mute = is_aphasic or given["V"] not in ("?", str(scores.get("V")))
        if is_mute and scores.get("E") == BEST["E"] and scores.get("M", 0) >= BEST["M"] - 1:
            return HIGHEST, HIGHEST
        low = sum(scores.get(name, 1) for name in BEST)
        return low, sum(scores.get(name, best) for name, best in BEST.items())
    if total and (total[2] or total[3]):
        # Some count the verbal part as 1 and some as nothing.
        score = int(total[1])
        return (max(score, LOWEST), min(score + BEST["V"], HIGHEST)) if score >= 2 else None
    if total:
        low = high = int(total[1])
    elif band := BAND.fullmatch(rest):
        low, high = int(band[1] or LOWEST), int(band[2] or band[4]) - int(band[3] == "<")
    else:
        return None
    return low, HIGHEST if is_aphasic and LOWEST_IF_AWAKE <= high <= HIGHEST else high
