"""Line and scatter charts as coordinates, for the report's template to draw as SVG."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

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

Point = tuple[float, float]


@dataclass(frozen=True)
class Line:
    label: str
    points: list[Point]
    color: str
    dashes: str
    whiskers: list[tuple[float, float, float]]  # x, from, to


@dataclass
class Chart:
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


def label_ticks(span: Point, length: float) -> list[tuple[float, str]]:
    """Distance along an axis, and the label there."""
    values = (span[0] + (span[1] - span[0]) * n / STEPS for n in range(STEPS + 1))
    return [(length * n / STEPS, f"{round(value, 9) + 0:g}") for n, value in enumerate(values)]


def round_span(low: float, high: float) -> Point:
    """The narrowest span that holds both ends and has round ticks."""
    unit = 10.0 ** math.floor(math.log10(max(high - low, 1e-6) / STEPS))
    spans = (
        (start := math.floor(low / (step := unit * size)) * step, start + STEPS * step)
        for size in (1, 2, 2.5, 4, 5, 10, 20)
    )
    return next(span for span in spans if span[1] >= high)
