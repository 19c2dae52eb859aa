"""How the inputs of one point move the posterior, one after the other."""

import math
from itertools import accumulate

from bayesnotes.explain.figure import Axis, Bars, Curve, Dots, Figure, Mark, Panel
from bayesnotes.theory.densities.logarithms import log_sum
from bayesnotes.theory.multivariate.observation import Observation, logarithm

_MOST_NAMED = 8
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def evidence_figure(seen: Observation) -> Figure:
    """The posterior after each input; for two classes, also what each adds to the log odds."""
    classes, posterior = seen.problem.classes, seen.posterior
    logs = [list(map(logarithm, row)) for row in seen.factors or [[h] for h in seen.heights]]
    size = len(logs[0])
    names = [f"x{n}".translate(_SUBSCRIPTS) for n in range(1, size + 1)] if seen.factors else ["x"]
    ticks = tuple(enumerate(["prior", *names])) if size <= _MOST_NAMED else ()
    inputs = Axis("inputs seen so far", -0.5, size + 0.5, ticks)
    running = [
        list(accumulate(row[:-1], initial=math.log(prior) if prior else -math.inf))
        for prior, row in zip(seen.problem.priors, logs, strict=True)
    ]
    wholes = [log_sum(column) for column in zip(*running, strict=True)]
    marks: list[Mark] = []
    for k, (name, row) in enumerate(zip(classes, running, strict=True)):
        shares = [math.exp(log - whole) for log, whole in zip(row, wholes, strict=True)]
        points = tuple(enumerate([*shares, float(posterior[name])]))
        marks += [Curve(points, k, name), *[Dots(points, k)] * bool(ticks)]
    panels = [Panel(inputs, Axis("posterior", 0, 1), tuple(marks))]
    ratios = [one - zero for zero, one in zip(*logs, strict=True)] if len(logs) == 2 else []
    if any(ratios) and all(map(math.isfinite, ratios)) and ticks:
        panels.insert(0, _evidence(ratios, classes, Axis("input", -0.5, size + 0.5, ticks[1:])))
    return Figure(tuple(panels))


def _evidence(ratios: list[float], classes: tuple[str, ...], inputs: Axis) -> Panel:
    heights = Axis("log likelihood ratio", 1.1 * min(0, *ratios), 1.1 * max(0, *ratios))
    bars = Bars(tuple(enumerate(ratios, 1)), "muted", f"above 0: speaks for class {classes[1]}")
    return Panel(inputs, heights, (bars,))
