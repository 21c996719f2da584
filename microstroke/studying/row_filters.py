"""Filters rows by conditions such as age>=10 or sex=female|male."""

import re

import numpy as np

from microstroke.auditing.figures import COMPARISONS
from microstroke.errors import InputError, describe_unknown, quote
from microstroke.studying.cohort import Cohort
from microstroke.studying.variables import YES_NO

CONDITION = re.compile(r"([^<>=!]+?)\s*(<=|>=|!=|==?|<|>)\s*([^<>=].*)")


def keep_where(cohort: Cohort, condition: str, truth_words: dict[str, int]) -> None:
    """Set aside the rows that fail a condition, and those in which its value is missing."""
    option = f"--where {quote(condition)}"
    if len(condition) > 1000 or not (match := CONDITION.fullmatch(condition.strip())):
        raise InputError(f"{option}: expected a column, a comparison and a value, as in 'age>=10'")
    variable, comparison = cohort.find_variable(match[1], option), match[2]
    if comparison in COMPARISONS and variable.levels not in (None, YES_NO):
        raise InputError(f"{option}: {variable.name} holds categories, so use = or !=")
    values = []
    for text in [match[3]] if comparison in COMPARISONS else match[3].split("|"):
        if (value := variable.read_value(text.strip(), truth_words)) is None:
            what = "value" if variable.levels else "number"
            raise InputError(f"{option}: {describe_unknown(text, what, variable.levels or ())}")
        values.append(value)
    if comparison in COMPARISONS:
        passes = COMPARISONS[comparison](variable.values, values[0])
    else:
        passes = np.isin(variable.values, values, invert=comparison == "!=")
    cohort.flow.drop(~variable.known, "filtered", f"without {variable.name}")
    cohort.flow.drop(~passes, "filtered", f"not {condition.strip()}")
