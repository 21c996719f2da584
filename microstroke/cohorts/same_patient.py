"""Says when two rows or cases are one stroke of one patient, for audits, imports and learning."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from math import log2
from typing import NamedTuple

from microstroke.knowledge.stroke_types import LABEL_CODES

LONGEST_STAY = 28  # days; admissions further apart are two strokes
OVER_MIDNIGHT = 1  # so many days may lie between the door and the consultation
AGE_SLACK = 2  # years, for a birthday and for an age that was guessed
FURTHER = re.compile(r"#[0-9]+$")  # 4407#2 is the second case under the id 4407
PADDING = re.compile(r"^0+|(?<![0-9])0+(?=[0-9]+$)")  # as in 0017 and, behind a prefix, N-0017

# With this many findings alike, a case is one that the tables have learned from.
DISTINCTIVE = 10
# Roughly how many bits it takes to guess a value (estimated). Other findings mostly go together.
BITS = {"age": 5, "systolic_bp": 5, "diastolic_bp": 4, "nihss": 4, "glucose_mg_dl": 5}
BITS["glucose_mmol_l"] = BITS["glucose_mg_dl"]
DAY_BITS, OTHER_BITS, MOST_OTHER_BITS = 8, 0.5, 6
SPARE_BITS = 6  # about one search in a hundred finds a likeness that is mere chance
FEWEST_BITS = 14  # the day, the age and two more findings
WHO = ("age", "sex")
COMPARED_FIRST = (*WHO, "systolic_bp")
MOST_COMPARED = 20
MANY_CASES = 100  # too many to check for duplicates by eye


class Stay(NamedTuple):
    """What a row or a case says of a patient, apart from its ids."""

    day: str | None
    diagnosis: str | None
    answers: Mapping[str, str]


def simplify_id(text: str) -> str:
    """Return what an id's spellings share. Saving a file may drop its zeros or add ".0"."""
    whole = text.removesuffix(".0")
    return PADDING.sub("", whole if whole.isdecimal() else text).lower()


def find_record_number(own_id: str) -> str:
    """Return what the ids of all of a patient's strokes share."""
    return simplify_id(FURTHER.sub("", own_id) if "#" in own_id else own_id)


def count_days(one: str | None, other: str | None) -> int | None:
    """Count the days between two admissions, if both are known."""
    if not (one and other):
        return None
    return abs((date.fromisoformat(one) - date.fromisoformat(other)).days)


def is_mistyped_day(one: str | None, other: str | None) -> bool:
    """Say whether two days differ only in their year, or in the order of day and month."""
    (year, *rest), (other_year, *other_rest) = (str(day).split("-") for day in (one, other))
    return rest == other_rest or (year == other_year and rest == other_rest[::-1])


def list_differences(one: Stay, other: Stay) -> set[str]:
    """List which of sex, age and day speak for two patients, or for two stays."""
    days, found = count_days(one.day, other.day) or 0, set()
    if len({stay.answers.get("sex") for stay in (one, other)} - {None}) > 1:
        found.add("sex")
    ages = [stay.answers.get("age", "") for stay in (one, other)]
    if all(age.replace(".", "", 1).isdecimal() for age in ages):
        gained = float(ages[1]) - float(ages[0])
        passed = days / 365.25 * (-1 if (other.day or "") < (one.day or "") else 1)
        if abs(gained - passed) > AGE_SLACK:
            found.add("age")
    return found | {"day"} if days > OVER_MIDNIGHT else found


def is_within(fine: str | None, coarse: str | None) -> bool:
    """Say whether a diagnosis is another, or a type of it. Any is finer than none."""
    inner, outer = (LABEL_CODES.get(name or "", 0) for name in (fine, coarse))
    return not outer or (bool(inner) and inner & outer == inner)


def do_diagnoses_agree(one: str | None, other: str | None) -> bool:
    return is_within(one, other) or is_within(other, one)


def count_bits(findings: Iterable[str], is_dated: bool) -> float:
    """Estimate how unlikely it is that two patients share these findings."""
    bits = [BITS.get(name, 0) for name in findings]
    return sum(bits) + min(OTHER_BITS * bits.count(0), MOST_OTHER_BITS) + DAY_BITS * is_dated


def count_needed_bits(cases: int) -> float:
    """Return the bits that no two of so many cases share by chance."""
    return max(2 * log2(max(cases, 1)) + SPARE_BITS, FEWEST_BITS)


def count_telling_bits(cases: int) -> float:
    """Return the bits that make a pair worth a look, which may be fewer than make it certain.

    About one pair in a million cases then shares them by chance, and fewer in a smaller table.
    """
    return min(count_needed_bits(cases), max(1.5 * log2(max(cases, 1)) + 9, FEWEST_BITS))


def can_seek_duplicates(findings: Iterable[str], is_dated: bool, cases: int) -> bool:
    return count_bits(findings, is_dated) >= count_telling_bits(cases)


def explain_unsought_duplicates(findings: Collection[str], is_dated: bool, cases: int) -> str:
    """Say that a table is too large for its findings to show duplicates, if it is."""
    is_size_the_cause = cases >= MANY_CASES or count_bits(findings, is_dated) >= FEWEST_BITS
    if can_seek_duplicates(findings, is_dated, cases) or not is_size_the_cause:
        return ""
    return (
        f"Duplicates under two ids were not sought: among {cases:,} cases, these findings are too "
        "few to tell one from chance."
    )


def count_shared_bits(one: Stay, other: Stay) -> float:
    """Weigh what two stays have in common. Any contradiction leaves nothing."""
    shared = one.answers.keys() & other.answers.keys()
    if any(one.answers[name] != other.answers[name] for name in shared):
        return 0
    if count_days(one.day, other.day) or not do_diagnoses_agree(one.diagnosis, other.diagnosis):
        return 0
    return count_bits(shared, bool(one.day and other.day))


def pair_likely_duplicates(stays: Iterable[tuple[int, Stay]], among: int) -> list[tuple[int, int]]:
    """Pair the number of each stay with that of an earlier one that is too alike for chance."""
    needed, pairs = count_telling_bits(among), []
    groups: dict[object, list[tuple[int, Stay]]] = defaultdict(list)
    for number, stay in stays:
        group = groups[stay.day, *map(stay.answers.get, COMPARED_FIRST)]
        alike = (n for n, own in group[-MOST_COMPARED:] if count_shared_bits(own, stay) >= needed)
        if (earlier := next(alike, None)) is not None:
            pairs.append((number, earlier))
        group.append((number, stay))
    return pairs
