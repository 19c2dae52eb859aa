"""What a regression task gives: the distribution of Y at each input, with its moments."""

from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Normal, Table, Uniform
from bayesnotes.explain.writing.algebra import listed
from bayesnotes.practice.family import Dice
from bayesnotes.practice.working import average, factor, result, short
from bayesnotes.theory.numbers import Number

_SPLITS = {
    2: ((5, 5), (2, 8), (8, 2), (4, 6), (6, 4), (1, 9), (9, 1), (3, 7), (7, 3)),
    3: ((2, 6, 2), (1, 3, 6), (6, 3, 1), (2, 2, 6), (6, 2, 2), (4, 2, 4), (3, 3, 4), (4, 4, 2)),
}

Output = tuple[str, tuple[int, ...], tuple[int, ...]]
"""A kind and its numbers: a table's outputs and their tenths, a box's ends, or a mean and σ."""


@dataclass(frozen=True)
class Parameters:
    """The predictor of (b) is `line`: intercept and slope. `hidden` leads to the answer of (c)."""

    marginal: tuple[Fraction, ...]
    outputs: tuple[Output, ...]
    line: tuple[int, int]
    unknown: str
    at: int
    hidden: Fraction


def draw_output(dice: Dice, kind: str) -> Output:
    """An output of the kind "table", "box" or "normal"."""
    if kind == "table":
        size = dice.between(2, 3)
        return kind, tuple(sorted(dice.shuffled(range(-2, 9))[:size])), dice.pick(_SPLITS[size])
    centre = dice.between(-1, 7)
    if kind == "box":
        reach = dice.pick([3, 3, 6])
        return kind, (centre - reach, centre + reach), ()
    return kind, (centre, dice.between(2, 4)), ()


def density(output: Output) -> Table | Uniform | Normal:
    """The distribution of the output."""
    kind, numbers, tenths = output
    if kind == "table":
        return Table({y: Fraction(share, 10) for y, share in zip(numbers, tenths, strict=True)})
    return Uniform(*numbers) if kind == "box" else Normal(*numbers)


def described(output: Output) -> str:
    """The output in words."""
    kind, numbers, tenths = output
    if kind == "box":
        return f"uniform from ${numbers[0]}$ to ${numbers[1]}$"
    if kind == "normal":
        return rf"Gaussian with mean ${numbers[0]}$ and $\sigma = {numbers[1]}$"
    values, chances = [f"${y}$" for y in numbers], [f"$0.{share}$" for share in tenths]
    return f"{', '.join(values[:-1])} or {values[-1]}, with probabilities {listed(chances)}"


def moment(output: Output, mean: Number, variance: Number | None = None) -> list[str]:
    """The lines that find the mean, or the variance if that is given."""
    kind, numbers, tenths = output
    value = mean if variance is None else variance
    if kind == "table":
        terms = (factor(y) if variance is None else square(y, mean) for y in numbers)
        return average([Fraction(n, 10) for n in tenths], terms, value)
    first, second = numbers
    if kind == "box":
        working = f"({first} + {second}) / 2" if variance is None else f"{second - first}^2 / 12"
        return [f"= {working} {result(value)}"]
    return [result(mean) if variance is None else f"= {second}^2 {result(value)}"]


def square(number: Number, centre: Number) -> str:
    """The squared difference of two numbers, as TeX."""
    return f"({short(number)} {'+' if centre < 0 else '-'} {short(max(centre, -centre))})^2"
