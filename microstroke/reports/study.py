"""Writes a study as one self-contained HTML page."""

from typing import Any

import numpy as np

from microstroke.cohorts.flow import MOST_FAULTS_LISTED
from microstroke.reports import study_words
from microstroke.reports.audit import draw_calibration_chart, draw_roc_chart, render_page
from microstroke.reports.charts import Chart, Swarm, round_span
from microstroke.studying.explanation import Attributions
from microstroke.studying.figures import RESAMPLES
from microstroke.studying.leaks import describe_leaks
from microstroke.studying.study import Study
from microstroke.studying.tree_rules import TreeRule
from microstroke.studying.variables import Variable

SUMMARY_ROWS = 15
DEPENDENCE_PLOTS = 3


def render_study_report(
    study: Study, found: Attributions, person: dict[str, Any] | None, rules: list[TreeRule]
) -> str:
    """Return the page, with the explanation of one `person` if that was asked for."""
    outcome = study.data.outcome
    classes = list(enumerate(outcome.titles))
    if len(classes) == 2:
        del classes[0]  # its charts would mirror the other's
    rocs = [
        draw_roc_chart({n: m.roc[place] for n, m in study.models.items()})
        for place in range(len(classes))
    ]
    for chart, (_, title) in zip(rocs, classes, strict=True):
        chart.title = f"ROC: {title}"
    return render_page(
        "study.html",
        study=study,
        data=study.data,
        method=study_words.describe_method(study),
        verdict=study_words.describe_comparisons(study),
        leaks=describe_leaks(study.data.leaks),
        rocs=rocs,
        calibration=draw_calibration_chart(
            {n: m.calibration for n, m in study.models.items()}, fitted=True
        ),
        found=found,
        plots={title: _draw_shap_plots(found, place) for place, title in classes},
        person=person,
        rules=list(map(study_words.describe_rule, rules)),
        faults=study.data.faults.head(MOST_FAULTS_LISTED).rows(),
        resamples=RESAMPLES,
    )


def _draw_shap_plots(found: Attributions, place: int) -> tuple[Swarm, list[Chart]]:
    points = 100 * found.values[:, :, place]
    order = np.argsort(-np.abs(points).mean(axis=0), kind="stable").tolist()
    summary = Swarm(round_span(points.min(), points.max()))
    for n in order[:SUMMARY_ROWS]:
        variable = found.features[n]
        is_ordered = variable.levels is None or len(variable.levels) == 2
        values = variable.values[found.rows] if is_ordered else np.full(len(found.rows), np.nan)
        label = variable.name
        if variable.levels and is_ordered:
            label += f" ({variable.levels[1]})"
        summary.add_row(label, points[:, n], values)
    return summary, [
        _draw_dependence(found.features[n], found.features[n].values[found.rows], points[:, n])
        for n in order[:DEPENDENCE_PLOTS]
        if found.features[n].known[found.rows].any()
    ]


def _draw_dependence(variable: Variable, values: np.ndarray, points: np.ndarray) -> Chart:
    values, points = values[~np.isnan(values)], points[~np.isnan(values)]
    span, levels = round_span(values.min(), values.max()), []
    if variable.levels:
        present, places = np.unique(values, return_inverse=True)
        levels, span = [variable.write(value) for value in present], (-0.5, len(present) - 0.5)
        values = places + np.linspace(-0.2, 0.2, len(places))
    heights = round_span(points.min(), points.max())
    chart = Chart(
        variable.name, variable.name, "effect, in percentage points", span, heights, False
    )
    chart.levels = levels
    chart.scatter(zip(values.tolist(), points.tolist(), strict=True))
    return chart
