"""Writes an audit as one self-contained HTML page."""

import math
from collections.abc import Sequence
from datetime import date
from statistics import median
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from microstroke import __version__
from microstroke.auditing.audit import MOST_LISTED, Audit
from microstroke.auditing.calibration import FEWEST_EVENTS
from microstroke.auditing.figures import Gate
from microstroke.auditing.inputs import is_registry
from microstroke.auditing.statistics import FEWEST
from microstroke.auditing.worksheet import list_missed_bleeds
from microstroke.care.audit import CareAudit
from microstroke.cohorts.flow import MOST_FAULTS_LISTED
from microstroke.errors import spell_out_controls
from microstroke.knowledge.inventory import describe_counts
from microstroke.knowledge.stroke_types import COARSE_TYPES, TYPES, format_type
from microstroke.reports import care_words, committee, figure_words, summary
from microstroke.reports.authors import AuthorsText
from microstroke.reports.care_page import CarePage
from microstroke.reports.case_mix import tabulate_case_mix
from microstroke.reports.charts import Chart, round_span
from microstroke.reports.comparisons import Comparisons
from microstroke.reports.reading_words import describe_origin, describe_value
from microstroke.reports.value_lists import FEW_VALUES, list_columns


def render_page(template: str, **content: Any) -> str:
    """Fill a template. Users' text is escaped, and its control codes are spelled out."""
    environment = Environment(
        loader=PackageLoader("microstroke.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "interval": figure_words.format_interval,
        "with_counts": figure_words.format_with_counts,
        "figure_title": figure_words.format_figure_name,
        "measured": figure_words.list_measured,
        "in_cell": figure_words.format_in_cell,
        "describe_value": describe_value,
        "type_label": format_type,
        "share_of": figure_words.format_share,
        "thousands": "{:,}".format,
        "percent": "{:.0%}".format,
    }
    page = environment.get_template(template).render(version=__version__, **content)
    return spell_out_controls(page)


def render_audit_report(
    audit: Audit,
    with_ids: bool = False,
    gates: Sequence[Gate] = (),
    authors: AuthorsText | None = None,
    with_detail: bool = False,
    care: CareAudit | None = None,
) -> str:
    """Return the committee's pages. They are for passing on, so they give no id unless asked."""
    return render_page(
        "audit.html",
        audit=audit,
        figures=audit.figures,
        committee=committee,
        summary=summary,
        beside=Comparisons(audit),
        today=committee.format_day(date.today()),
        standards=[committee.judge_standard(gate, audit.figures) for gate in gates],
        authors=authors or AuthorsText(),
        missed=list_missed_bleeds(audit, MOST_LISTED).to_dicts() if with_ids else [],
        fewest=(FEWEST, FEWEST_EVENTS),
        with_ids=with_ids,
        with_detail=with_detail,
        page=care and CarePage(care),
        words=care_words,
        is_alone=False,
        **_gather_detail(audit) if with_detail else {},
    )


def render_care_report(
    care: CareAudit, gates: Sequence[Gate] = (), authors: AuthorsText | None = None
) -> str:
    """Return the committee's page on care by itself."""
    return render_page(
        "care_report.html",
        page=CarePage(care),
        words=care_words,
        is_alone=True,
        committee=committee,
        today=committee.format_day(date.today()),
        standards=[committee.judge_standard(gate, care.figures) for gate in gates],
        authors=authors or AuthorsText(),
        fewest=(FEWEST, FEWEST_EVENTS),
    )


def _gather_detail(audit: Audit) -> dict[str, Any]:
    curves, is_file = audit.curves, not is_registry(audit.table)
    rocs = {format_type(name): curves.get(f"{name}_roc", []) for name in TYPES}
    calibrations = {
        "chance of a bleed": curves.get("bleed_calibration", []),
        "chance that the leading type is right": curves["calibration"],
    }
    return {
        "table": audit.table,
        "knowledge": audit.setting.knowledge,
        "types": TYPES,
        "scored_types": {name: format_type(name) for name in audit.setting.types},
        "rules": {rule.id: rule.label for rule in audit.setting.knowledge.rules.all_warnings},
        "members": COARSE_TYPES,
        "case_mix": tabulate_case_mix(audit),
        "fates": figure_words.FATE_WORDS,
        "census": describe_counts(audit.setting.knowledge),
        "faults": audit.table.faults.head(MOST_FAULTS_LISTED).rows(),
        "origin": describe_origin(audit.table),
        "columns": list_columns(audit.table.reading, FEW_VALUES, public=True) if is_file else [],
        "roc": draw_roc_chart({"any bleed": curves.get("bleed_roc", [])} | rocs),
        "calibration": draw_calibration_chart(calibrations),
        "decision": _draw_decision_chart(curves.get("bleed_decision", [])),
    }


def draw_roc_chart(curves: dict[str, list[dict[str, Any]]]) -> Chart:
    chart = Chart("ROC curves", "1 - specificity", "sensitivity")
    for label, points in curves.items():
        ends = [(1.0, 1.0)] if points else []
        chart.add(label, [*((p["false_positive_rate"], p["sensitivity"]) for p in points), *ends])
    return chart


def draw_calibration_chart(curves: dict[str, list[dict[str, Any]]], fitted: bool = False) -> Chart:
    """Draw observed against predicted; for a rare event, `fitted` to the chances that occur."""
    observed = "observed" if fitted else "observed, with 95% interval"
    chart = Chart("Calibration", "predicted", observed)
    if fitted:
        # The median, so that one wild model does not squeeze the others into a corner.
        top = median(curve[-1]["predicted"] for curve in curves.values())
        chart.x_span = chart.y_span = round_span(0, min(1.25 * top, 1))
    for label, curve in curves.items():
        bands = [
            (b["predicted"], b["observed"]) for b in curve if b["observed"]["value"] is not None
        ]
        intervals = [(seen["low"], seen["high"]) for _, seen in bands if not fitted]
        chart.add(label, [(predicted, seen["value"]) for predicted, seen in bands], intervals)
    return chart


def _draw_decision_chart(curve: list[dict[str, Any]]) -> Chart:
    best = max([point["net_benefit"] for point in curve] + [0.01])
    top = math.ceil(best / 0.04) * 0.04
    chart = Chart(
        "Decision curve",
        "threshold chance of a bleed",
        "net benefit",
        (0, 0.5),
        (-top / 4, top),
        False,
    )
    chart.add("act on the odds", [(p["threshold"], p["net_benefit"]) for p in curve])
    chart.add("act on everyone", [(p["threshold"], p["everyone"]) for p in curve])
    chart.add("act on no one", [(p["threshold"], 0) for p in curve])
    return chart
