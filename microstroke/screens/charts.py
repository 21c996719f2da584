"""Line charts as coordinates, for the report's template to draw as SVG."""

from collections.abc import Iterable
from dataclasses import dataclass, field

SIDE = 260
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
    side = SIDE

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
    def ticks(self) -> list[tuple[float, str, str]]:
        """Distance along the axes, and the labels there."""

        def label(span: Point, step: int) -> str:
            return f"{round(span[0] + (span[1] - span[0]) * step / 5, 3):g}"

        return [(SIDE * n / 5, label(self.x_span, n), label(self.y_span, n)) for n in range(6)]

    def _x(self, value: float) -> float:
        return round(SIDE * (value - self.x_span[0]) / (self.x_span[1] - self.x_span[0]), 1)

    def _y(self, value: float) -> float:
        return round(SIDE * (self.y_span[1] - value) / (self.y_span[1] - self.y_span[0]), 1)
