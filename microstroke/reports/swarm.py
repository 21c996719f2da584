"""A SHAP summary plot as coordinates: a row per predictor, a dot per person."""

from dataclasses import dataclass, field

import numpy as np

from microstroke.knowledge.cases import Floats
from microstroke.reports.charts import Point, label_ticks

WIDTH, ROW = 480, 26
LOW, HIGH = np.array([0, 114, 178]), np.array([213, 94, 0])
UNORDERED = "#888888"


@dataclass
class Swarm:
    span: Point
    rows: list[tuple[str, list[tuple[float, float, str]]]] = field(default_factory=list)
    width, row_height = WIDTH, ROW

    def add(self, label: str, effects: Floats, values: Floats) -> None:
        """A dot's color is its value's rank; dots at one place spread out across the row."""
        places = self.x(effects)
        columns = (places // 4).astype(np.intp)
        before = np.tril(columns[:, None] == columns, -1).sum(axis=1)
        offsets = (before + 1) // 2 * (-1) ** before * min(2, 0.8 * ROW / (before.max() + 1))
        known = np.unique(values[~np.isnan(values)])
        ranks = known.searchsorted(values) / max(len(known) - 1, 1)
        colors = [
            UNORDERED
            if np.isnan(value)
            else "#" + bytes((LOW + (HIGH - LOW) * rank).astype(np.uint8)).hex()
            for value, rank in zip(values, ranks, strict=True)
        ]
        middle = ROW * (len(self.rows) + 0.5)
        dots = zip(
            places.round(1).tolist(), (middle + offsets).round(1).tolist(), colors, strict=True
        )
        self.rows.append((label, list(dots)))

    def x(self, effects: Floats) -> Floats:
        return WIDTH * (effects - self.span[0]) / (self.span[1] - self.span[0])

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return label_ticks(self.span, WIDTH)
