"""Two Gaussians: of one spread side by side, or a narrow and a wide one."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import NormalDist

from bayesnotes import Normal, Problem
from bayesnotes.explain import describe_rule
from bayesnotes.explain.figure import Axis, Curve, Figure, Panel
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.numbers import tex, text
from bayesnotes.practice import fields, parts, slips
from bayesnotes.practice.families.decision_theory.formulas import quadratic_part
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.parts import Weights
from bayesnotes.practice.task import Part, Task
from bayesnotes.practice.working import brief
from bayesnotes.theory.backward.two_classes import Unknown
from bayesnotes.theory.criteria.approaches import bayes, maximum_a_posteriori, maximum_likelihood
from bayesnotes.theory.solve.solver import Solution

Bell = tuple[int, int]
"""A mean and a standard deviation."""

_TABLE_ERROR = 0.0021
"""How far Φ can move if z is rounded to two places, and Φ itself to four."""

_HINT = (
    "Compare the two weighted densities, and take logarithms of both sides. For the risk, "
    "ask how many standard deviations a boundary lies from each mean."
)


@dataclass(frozen=True)
class Parameters:
    """The two bells, and what each part asks. Part (c) wants a boundary or a winner at `place`."""

    bells: tuple[Bell, ...]
    as_variance: bool
    weights: Weights
    unknown: Unknown
    given: Weights
    winner: str | None
    smallest: bool
    place: int


def draw(dice: Dice) -> Parameters:
    """Some tasks have unequal spreads. Either bell may be class 1."""
    mean, wish = dice.between(-2, 5), dice.pick(parts.WISHES)
    winner: str | None
    if dice.between(1, 5) <= 2:
        bells = [(mean, sd) for sd in dice.pick([(1, 2), (1, 3), (2, 4), (2, 3), (1, 4)])]
        (winner, smallest), place = wish, mean
    else:
        sd, gap = dice.pick([(1, 1), (1, 2), (2, 2), (2, 4), (2, 4), (3, 3), (3, 6), (4, 8)])
        bells = [(mean, sd), (mean + gap, sd)]
        winner, smallest = dice.pick([wish, (None, False), (None, False)])
        place = mean + dice.between(-1, gap + 1)
    return Parameters(
        dice.shuffled(bells),
        dice.pick([False, True]),
        parts.draw_weights(dice),
        *parts.draw_unknown(dice),
        winner,
        smallest,
        place,
    )


def draw_unequal(dice: Dice) -> Parameters:
    """Unequal means and unequal spreads, close enough that both boundaries are in the table."""
    narrow, wide, gap = dice.pick(
        [(1, 2, 1), (1, 3, 1), (1, 3, 2), (1, 4, 2), (2, 4, 2), (2, 4, 1)]
    )
    mean = dice.between(-2, 3)
    bells = (mean, narrow), (mean + dice.pick([gap, -gap]), wide)
    return replace(draw(dice), bells=dice.shuffled(bells), place=bells[1][0])


def build(chosen: Parameters) -> Task | None:
    """The task, if every boundary lies where a table of Φ is of use."""
    bells = chosen.bells
    problem = Problem({"0": Normal(*bells[0]), "1": Normal(*bells[1])})
    first, second = (Fraction(chosen.place - mean, sd) ** 2 / 2 for mean, sd in bells)
    if chosen.weights.balanced or not handy(first - second, limit=3):
        return None
    solution = chosen.weights.put_in(problem).solve()
    cuts = solution.boundaries
    # Near 0, a boundary rounded to two places would have too few significant digits.
    if not cuts or any(-0.5 < x < 0.5 for x in cuts) or max(_scores(solution, bells)) > 2.5:
        return None
    slack = round(_TABLE_ERROR * len(cuts) * float(sum(solution.weights or ())) + 0.0005, 5)
    ask, given = parts.ASK[chosen.unknown], chosen.given.put_in(problem)
    answer = (
        ask(given, action=chosen.winner, at=chosen.place)
        if chosen.winner
        else ask(given, boundary=chosen.place)
    )
    if slack > 0.03 * solution.risk or not parts.worth_asking(answer):
        return None
    alike = bells[0][1] == bells[1][1]
    apart = not alike and bells[0][0] != bells[1][0]
    if alike:
        easy = _midpoint_part(problem, bells)
    else:
        easy = quadratic_part(bells) if apart else _peaks_part(bells)
    return Task(
        title="Two Gaussians" if alike else "A narrow and a wide Gaussian",
        intro=_intro(chosen),
        figure=_diagram(bells),
        alt=" ".join(
            f"Class {y} is Gaussian with mean {text(mean)} and standard deviation {sd}."
            for y, (mean, sd) in enumerate(bells)
        ),
        parts=(
            easy,
            parts.decision_part(solution, _HINT, _aid(solution, bells), slack),
            parts.backward_part(answer, chosen.smallest, letter=apart),
        ),
    ).towards("guide-gaussians")


def _intro(chosen: Parameters) -> str:
    noun, power = ("variance", "^2") if chosen.as_variance else ("standard deviation", "")
    return "Both class-conditional densities are Gaussian. " + " ".join(
        rf"Class {y} has the mean $\mu_{y} = {mean}$ and the {noun} "
        rf"$\sigma_{y}{power} = {sd * sd if power else sd}$."
        for y, (mean, sd) in enumerate(chosen.bells)
    )


def _diagram(bells: tuple[Bell, ...]) -> Figure:
    """The densities, with ticks at the means and at whole σ from that of the wider one."""
    curves = []
    for y, (mean, sd) in enumerate(bells):
        xs = [mean + sd * n / 10 for n in range(-34, 35)]
        curves.append(Curve(tuple((x, NormalDist(mean, sd).pdf(x)) for x in xs), y, f"class {y}"))
    xs, heights = map(list, zip(*curves[0].points, *curves[1].points, strict=True))
    widest = max(sd for _, sd in bells)
    places = sorted({mean + n * sd * (sd == widest) for mean, sd in bells for n in range(-3, 4)})
    x_axis = Axis("x", min(xs), max(xs), tuple((float(x), text(x)) for x in places))
    return Figure((Panel(x_axis, Axis("density", 0, 1.06 * max(heights)), tuple(curves)),))


def _scores(solution: Solution, bells: tuple[Bell, ...]) -> set[float]:
    """How many standard deviations each boundary lies from each mean, to two places."""
    return {round(abs(float(x) - mean) / sd, 2) for x in solution.boundaries for mean, sd in bells}


def _aid(solution: Solution, bells: tuple[Bell, ...]) -> str:
    """The values that part (b) needs, among others, so that they don't give the boundary away."""
    problem = solution.problem
    near_misses = [
        maximum_likelihood(problem),
        maximum_a_posteriori(problem),
        bayes(problem.replace(priors=None)),
    ]
    needed = _scores(solution, bells)
    scores = needed.union(*(_scores(other, bells) for other in near_misses))
    scores |= {round(z * factor, 2) for z in needed for factor in (0.5, 2)}
    rows = [(f"${z:.2f}$", f"${NormalDist().cdf(z):.4f}$") for z in sorted(scores) if 0 < z < 3]
    rows += [("", "")] * (len(rows) % 2)
    half = len(rows) // 2
    table = Grid(["$z$", r"$\Phi(z)$"] * 2, [(*rows[n], *rows[n + half]) for n in range(half)])
    logs = " and ".join(rf"$\ln {n} \approx {math.log(n):.4f}$" for n in (2, 3))
    return (
        rf"You may use {logs}, the rule $\Phi(-z) = 1 - \Phi(z)$, and the nearest entry of "
        f"this table. You will not need all of it.\n\n{table.markdown()}"
    )


def _midpoint_part(problem: Problem, bells: tuple[Bell, ...]) -> Part:
    solution = problem.solve("ml")
    means = " + ".join(map(str, sorted(mean for mean, _ in bells))).replace("+ -", "- ")
    steps = [
        "The two densities have the same shape, so at each $x$ the one with the nearer mean "
        "is larger. They cross halfway between the means:",
        f"$$\nx^* = \\frac{{{means}}}{{2}} = {tex(solution.boundaries[0], 'decimal')}\n$$",
    ]
    return Part(
        label="a",
        skill="guide-gaussians",
        level="easy",
        question="What is the maximum likelihood rule?",
        hint="You need no logarithm here. Look for a symmetry in the diagram.",
        fields=(fields.rule_field("a-rule", "The ML rule", parts.EASY, solution),),
        solution=brief(steps, describe_rule(solution, "decimal").markdown()),
    )


def _peaks_part(bells: tuple[Bell, ...]) -> Part:
    (mean, first), (_, second) = bells
    ratio, wide = Fraction(first, second), int(second > first)
    steps = [
        r"At its mean, a Gaussian density has the height $1 / (\sigma \sqrt{2\pi})$. "
        rf"So the ratio of the two peaks is $\sigma_0 / \sigma_1$, with $\sigma_0 = {first}$ and "
        rf"$\sigma_1 = {second}$.",
        "Away from the mean the narrow density falls faster, so the wide one is larger there.",
    ]
    wrong = [slips.VARIANCE_FOR_SD.giving(it) for it in (ratio**2, math.sqrt(ratio))]
    wrong.append(slips.RATIO_INVERTED.giving(1 / ratio))
    return Part(
        label="a",
        skill="guide-gaussians",
        level="easy",
        question=rf"What is the likelihood ratio $p(x \mid 1) / p(x \mid 0)$ at $x = {mean}$? "
        "And which class does maximum likelihood predict far from the mean?",
        hint="Put the mean into the formula of the Gaussian density, and see what is left of it.",
        fields=(
            fields.number_field("a-ratio", "The likelihood ratio", parts.EASY / 2, ratio, wrong),
            fields.choice_field(
                "a-tails",
                "Far from the mean, ML predicts",
                parts.EASY / 2,
                ("0 on both sides", "1 on both sides", "0 on one side and 1 on the other"),
                (wide,),
            ),
        ),
        solution=brief(
            steps, f"The ratio is ${tex(ratio)}$, and far from the mean ML predicts {wide}."
        ),
    )


FAMILY = Family(
    id="gaussians",
    title="Gaussians",
    summary="Two Gaussian densities. Take logarithms for the boundary, and look up Φ for the risk.",
    link="lectures/decision-theory/gaussians/#gaussian-boundary",
    position=5,
    exam_shaped=True,
    kinds=(Kind(draw, build), Kind(draw_unequal, build, "unequal", 12)),
)
