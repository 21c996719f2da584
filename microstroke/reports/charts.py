"""Lays out charts as coordinates, for the report's template to draw as SVG."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from microstroke.frozen import frozen
from microstroke.knowledge.cases import Floats

SIDE = 260
STEPS = 5
# Okabe and Ito's colors, each with its own dashes so that a gray print still tells them apart.
STROKES = [
    ("#000000", ""),
    ("#0072b2", "7 3"),
    ("#d55e00", "2 3"),
    ("#009e73", "10 3 2 3"),
    ("#cc79a7", "4 4"),
    ("#e69f00", "12 5"),
    ("#56b4e9", "1 5"),
    ("#777777", "6 2 1 2"),
    ("#332288", "14 2"),
]
WIDTH, ROW = 480, 26
LOW, HIGH = np.array([0, 114, 178]), np.array([213, 94, 0])
UNORDERED = "#888888"

Point = tuple[float, float]


@frozen
class Line:
    label: str
    points: list[Point]
    color: str
    dashes: str
    whiskers: list[tuple[float, float, float]]  # x, from, to


@dataclass
class Chart:
    """Holds a square chart of lines or dots."""

    title: str
    x_label: str
    y_label: str
    x_span: Point = (0, 1)
    y_span: Point = (0, 1)
    diagonal: bool = True
    lines: list[Line] = field(default_factory=list)
    dots: list[Point] = field(default_factory=list)
    levels: list[str] = field(default_factory=list)  # categories along x, in place of numbers
    side = SIDE

    def scatter(self, points: Iterable[Point]) -> None:
        self.dots += [(self._x(x), self._y(y)) for x, y in points]

    def add(self, label: str, points: Iterable[Point], intervals: Iterable[Point] = ()) -> None:
        placed = [(self._x(x), self._y(y)) for x, y in points]
        whiskers = [
            (x, self._y(low), self._y(high))
            for (x, _), (low, high) in zip(placed, intervals, strict=False)
        ]
        if placed:
            self.lines.append(
                Line(label, placed, *STROKES[len(self.lines) % len(STROKES)], whiskers)
            )

    @property
    def x_ticks(self) -> list[tuple[float, str]]:
        named = [(self._x(place), level) for place, level in enumerate(self.levels)]
        return named or label_ticks(self.x_span, SIDE)

    @property
    def y_ticks(self) -> list[tuple[float, str]]:
        return label_ticks(self.y_span, SIDE)

    def _x(self, value: float) -> float:
        return round(SIDE * (value - self.x_span[0]) / (self.x_span[1] - self.x_span[0]), 1)

    def _y(self, value: float) -> float:
        return round(SIDE * (self.y_span[1] - value) / (self.y_span[1] - self.y_span[0]), 1)


@dataclass
class Swarm:
    """Holds a SHAP summary plot, with a row for each predictor and a dot for each person."""

    span: Point
    rows: list[tuple[str, list[tuple[float, float, str]]]] = field(default_factory=list)
    width, row_height = WIDTH, ROW

    def add_row(self, label: str, effects: Floats, values: Floats) -> None:
        """Add a predictor. A dot's color is its value's rank, and dots at one place spread out."""
        places = self._x(effects)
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

    def _x(self, effects: Floats) -> Floats:
        return WIDTH * (effects - self.span[0]) / (self.span[1] - self.span[0])

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return label_ticks(self.span, WIDTH)


def label_ticks(span: Point, length: float) -> list[tuple[float, str]]:
    """Return each tick's distance along an axis, and its label."""
    values = (span[0] + (span[1] - span[0]) * n / STEPS for n in range(STEPS + 1))
    return [(length * n / STEPS, f"{round(value, 9) + 0:g}") for n, value in enumerate(values)]


def round_span(low: float, high: float) -> Point:
    """Return the narrowest span that holds both ends and has round ticks."""
    unit = 10.0 ** math.floor(math.log10(max(high - low, 1e-6) / STEPS))
    for size in (1, 2, 2.5, 4, 5, 10, 20):
        step = unit * size
        start = math.floor(low / step) * step
        if start + STEPS * step >= high:
            break
    return start, start + STEPS * step
