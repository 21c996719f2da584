"""Halves each real cohort, so that one half may shape the model and the other measures it."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import microstroke
from microstroke.auditing.audit import Audit


def audit_cohorts(data: Path) -> dict[str, Audit]:
    return {
        "ist": microstroke.audit(data / "ist.csv", profile="ist", by="site"),
        "soop": microstroke.audit(data / "soop.tsv", profile="soop", bleed_excluded=True),
        "nhamcs": microstroke.audit(data / "nhamcs-strokes.csv", profile="nhamcs", by="INJURY"),
        "nhds": microstroke.audit(data / "nhds-strokes.csv", profile="nhds"),
    }


def is_development_hospital(number: str) -> bool:
    return int(number) % 4 == 1


def select_half(audit: Audit, development: bool) -> Audit:
    """Select a cohort's development or held-out half: IST by hospital, the others by row."""
    if "site" in audit.table.extras:
        rows = np.array([is_development_hospital(site) for site in audit.table.extras["site"]])
    else:
        rows = np.arange(len(audit.table.ids)) % 2 == 0
    return select_rows(audit, rows == development)


def select_fitting_rows(audit: Audit) -> Audit:
    """Select the development half without injury visits: a bleed after a fall may be no stroke."""
    audit, extras = select_half(audit, True), audit.table.extras
    return select_rows(audit, extras["INJURY"].to_numpy() != "1.0") if "INJURY" in extras else audit


def select_rows(audit: Audit, rows: np.ndarray) -> Audit:
    flow = replace(audit.table.flow, kept=audit.table.flow.kept & rows)
    return replace(audit, table=replace(audit.table, flow=flow))
