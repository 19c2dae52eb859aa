"""Where labels go, so that none runs into another or off the sheet."""

from collections.abc import Sequence

from matplotlib.ticker import MaxNLocator

from bayesnotes.explain.figure import Axis
from bayesnotes.plots.canvas import FONT_SIZE, text_width

GAP = 4


def ticks(axis: Axis, most: int) -> list[tuple[float, str]]:
    """The ticks inside an axis, ascending: its own, or else round numbers."""
    slack = (axis.high - axis.low) * 1e-9
    chosen = axis.ticks or _round_ticks(axis, most)
    return sorted(
        (float(at), text) for at, text in chosen if axis.low - slack <= at <= axis.high + slack
    )


def _round_ticks(axis: Axis, most: int) -> list[tuple[float, str]]:
    values = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(float(axis.low), float(axis.high))
    step = values[1] - values[0]
    snapped = [round(value / step) * step + 0.0 for value in values]
    return [(value, _tick_text(value)) for value in snapped]


def _tick_text(value: float) -> str:
    front, _, power = f"{value:.12g}".partition("e")
    return (f"{front}e{int(power)}" if power else front).replace("-", "−")


class Rows:
    """Rows of labels along the x-axis. Each label takes the first row that has room for it."""

    def __init__(self, width: float) -> None:
        self._width = width
        self._taken: list[list[tuple[float, float]]] = []

    def __len__(self) -> int:
        return len(self._taken)

    def place(self, x: float, text: str, most: int) -> tuple[float, int] | None:
        """The centre and row for a label that belongs at `x`, or None if `most` rows are full."""
        half = text_width(text) / 2
        x = min(max(x, half + 1), self._width - half - 1)
        for row in range(most):
            if row == len(self._taken):
                self._taken.append([])
            if all(abs(x - other) >= half + reach + GAP for other, reach in self._taken[row]):
                self._taken[row].append((x, half))
                return x, row
        return None


def spread(heights: Sequence[float]) -> list[float]:
    """Ascending heights, moved as little as will leave a line of text between neighbours."""
    groups: list[list[float]] = []
    for index, height in enumerate(heights):
        # With the room for earlier labels taken off, the heights need only be made monotone.
        groups.append([height - index * FONT_SIZE])
        while len(groups) > 1 and _mean(groups[-2]) > _mean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    levels = [_mean(group) for group in groups for _ in group]
    return [level + index * FONT_SIZE for index, level in enumerate(levels)]


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)
