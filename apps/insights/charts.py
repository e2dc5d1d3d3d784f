"""The geometry of a chart, in percentages, so that it stretches and its text does not."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Values = Sequence[float | None]

# The share of its slot that a bar fills.
FILL = 0.72


@dataclass(frozen=True)
class Series:
    name: str
    values: Values
    # A class in the stylesheet.
    colour: str


@dataclass(frozen=True)
class Chart:
    """Bars are stacked. `shown` writes a value; `top` is the axis's end, if it is fixed."""

    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    shown: Callable[[float], str]
    as_bars: bool = False
    top: float | None = None

    @property
    def ceiling(self) -> float:
        """A round number whose half is round too."""
        columns = ([value or 0 for value in column] for column in self._columns)
        highest = max(2, *(sum(c) if self.as_bars else max(c) for c in columns))
        unit = 10 ** math.floor(math.log10(highest))
        return self.top or next(n * unit for n in (1, 2, 4, 6, 8, 10) if n * unit >= highest)

    @property
    def ticks(self) -> list[str]:
        return [self.shown(self.ceiling * share) for share in (1, 0.5, 0)]

    @property
    def slot(self) -> str:
        return f"{100 / len(self.labels):.3f}"

    @property
    def rows(self) -> list[tuple[str, str, list[str]]]:
        """Each slot's left edge, label and values: for its tooltip and for the table."""
        return [
            (f"{self._x(n, 0):.3f}", label, ["–" if v is None else self.shown(v) for v in column])
            for n, (label, column) in enumerate(zip(self.labels, self._columns, strict=True))
        ]

    @property
    def paths(self) -> list[tuple[str, str, str]]:
        """Each series' colour, outline and dots."""
        if self.as_bars:
            return [(s.colour, self._bars(n), "") for n, s in enumerate(self.series)]
        return [(series.colour, *self._line(series.values)) for series in self.series]

    @property
    def _columns(self) -> list[tuple[float | None, ...]]:
        return list(zip(*(series.values for series in self.series), strict=True))

    def _x(self, slot: int, within: float) -> float:
        return 100 * (slot + within) / len(self.labels)

    def _bars(self, layer: int) -> str:
        scale, bars = 100 / self.ceiling, []
        for slot, column in enumerate(self._columns):
            if value := column[layer]:
                base = 100 - scale * sum(below or 0 for below in column[:layer])
                left, right = self._x(slot, (1 - FILL) / 2), self._x(slot, (1 + FILL) / 2)
                bars.append(f"M{left:.2f} {base:.2f}v{-scale * value:.2f}H{right:.2f}V{base:.2f}z")
        return "".join(bars)

    def _line(self, values: Values) -> tuple[str, str]:
        """It breaks where there is no value."""
        scale, line, dots = 100 / self.ceiling, "", ""
        for slot, value in enumerate(values):
            if value is not None:
                point = f"{self._x(slot, 0.5):.2f} {100 - scale * value:.2f}"
                line += f"{'L' if slot and values[slot - 1] is not None else 'M'}{point}"
                dots += f"M{point}h0"
        return line, dots
