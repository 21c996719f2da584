"""Lists the missed bleeds with what a review of their notes needs."""

import numpy as np
import polars as pl

from microstroke.auditing.audit import Audit
from microstroke.auditing.recording import measure_recording
from microstroke.knowledge.base import Knowledge
from microstroke.knowledge.cases import UNKNOWN, Cases
from microstroke.knowledge.findings import Choice

WHERE_MISSED = ["in the replay", "at the bedside", "at the bedside and in the replay"]


def list_missed_bleeds(audit: Audit, most: int | None = None) -> pl.DataFrame:
    """Return the bleeds that the replay or the bedside missed, the least suspected first."""
    replay, then = audit.replay, audit.at_the_time
    at_bedside = then.missed[audit.table.flow.kept] if then else np.zeros(audit.scored, np.bool_)
    rows = np.flatnonzero(replay.missed_bleed | at_bedside)
    rows = rows[replay.bleed_chance[rows].argsort(kind="stable")][:most]
    scored, nothing = (
        audit.scored_cases(rows),
        pl.repeat(None, len(rows), dtype=pl.String, eager=True),
    )
    words = _describe_findings(audit.setting.knowledge, audit.cases.take(rows))
    return scored.select(
        "id",
        site=scored.get_column("site", default=nothing),
        admitted=nothing if audit.days is None else pl.Series(audit.days[rows]).cast(pl.String),
        diagnosis="diagnosis",
        predicted="predicted",
        hemorrhage=pl.col("hemorrhage").round(3),
        missed=pl.Series(WHERE_MISSED).gather(at_bedside[rows] * (1 + replay.missed_bleed[rows])),
        **{
            name: pl.concat_str(nothing, *parts, separator="; ", ignore_nulls=True)
            for name, parts in words.items()
        },
    )


def _describe_findings(knowledge: Knowledge, cases: Cases) -> dict[str, list[pl.Series]]:
    """Return the words for what was found, denied and left blank, as a series for each finding."""
    words: dict[str, list[pl.Series]] = {"findings": [], "absent": [], "not_recorded": []}
    for name, finding in knowledge.questionnaire.findings.items():
        codes, places = np.unique(cases[name], return_inverse=True)
        found: list[str | None] = [None] * len(codes)
        absent = found.copy()
        for place, code in enumerate(codes.tolist()):
            if isinstance(finding, Choice) and finding.denies(code):
                absent[place] = finding.label
            elif code != UNKNOWN:
                found[place] = finding.describe(code)
        for column, texts in (("findings", found), ("absent", absent)):
            if any(texts):
                words[column].append(pl.Series(texts, dtype=pl.String).gather(places))
    for own in measure_recording(knowledge, cases):
        is_blank = (own.needed & ~own.recorded).astype(np.uint8)
        words["not_recorded"].append(pl.Series([None, own.finding.label]).gather(is_blank))
    return words
