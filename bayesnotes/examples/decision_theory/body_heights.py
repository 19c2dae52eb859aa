"""The lecture's running example: predict female or male from a person's height."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

from bayesnotes import Normal, Problem, Rule
from bayesnotes.explain import diagrams
from bayesnotes.explain.figure import Band, Figure, Guide, Mark, NarrowFigure, Panel
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing import numbers
from bayesnotes.theory.evaluation import Evaluation
from bayesnotes.theory.numbers import Number, NumberLike, read_number
from bayesnotes.theory.solve.solver import Solution

FEMALE_MEAN, MALE_MEAN = 165, 178
# The lecture gives no spread. This one reproduces the thresholds on its slides.
FITTED_SD = "10.4"

# By slide: the prior of male, the cost of a miss, and the cost of a false alarm.
SETTINGS = {
    97: ("0.5", "1", "1"),
    98: ("0.8", "1", "1"),
    99: ("0.5", "2", "0.5"),
    100: ("0.8", "2", "0.5"),
    101: ("0.8", "0.5", "2"),
}

_LABEL, _RANGE = "height in cm", (130, 210)


def _problem(slide: int, sd: NumberLike) -> Problem:
    male, miss, false_alarm = map(Fraction, SETTINGS[slide])
    densities = {"female": Normal(FEMALE_MEAN, sd), "male": Normal(MALE_MEAN, sd)}
    return Problem(densities, priors=[1 - male, male], miss=miss, false_alarm=false_alarm)


def _with_guide(figure: Figure, x: Number, label: str = "") -> Panel:
    (panel,) = figure.panels
    return replace(panel, marks=(*panel.marks, Guide(float(x), label)))


def _briefly_labelled(mark: Mark) -> Mark:
    """Labels that need more room on one slide would put two slides' panels out of line."""
    if isinstance(mark, Band):
        return replace(mark, label=mark.short, short=mark.short[0])
    return replace(mark, label="") if isinstance(mark, Guide) else mark


@dataclass(frozen=True)
class Heights:
    """One person, judged by each of the four approaches."""

    height: Fraction
    female_mean: int
    male_mean: int
    sd: Fraction
    problem: Problem
    likelihoods: dict[str, Number]
    likelihood_ratio: Number
    prior_odds: Number
    posterior: dict[str, Number]
    conditional_risks: dict[str, Number]
    prior_rule: Solution
    map_rule: Solution
    answers: dict[str, str]
    diagram: Figure
    map_figure: Figure


def heights(*, height: NumberLike = 160, sd: NumberLike = FITTED_SD) -> Heights:
    """What the four approaches predict for one height, with the priors and costs of slide 101."""
    x, problem = read_number(height, "height"), _problem(101, sd)
    female, male = (density(x) for density in problem.densities)
    rules = (problem.solve("prior"), problem.solve("ml"), problem.solve("map"), problem.solve())
    map_rule = problem.replace(miss=1, false_alarm=1).solve()
    densities = diagrams.densities_figure(problem, x_label=_LABEL, x_range=_RANGE)
    return Heights(
        height=x,
        female_mean=FEMALE_MEAN,
        male_mean=MALE_MEAN,
        sd=read_number(sd),
        problem=problem,
        likelihoods={"female": female, "male": male},
        likelihood_ratio=female / male,
        prior_odds=problem.priors[1] / problem.priors[0],
        posterior=problem.posterior(x),
        conditional_risks=problem.conditional_risks(x),
        prior_rule=rules[0],
        map_rule=map_rule,
        answers={solution.approach: solution.rule(x) for solution in rules},
        diagram=Figure((_with_guide(densities, x, f"{numbers.text(x, 'decimal')} cm"),)),
        map_figure=diagrams.decision_figure(map_rule, x_label=_LABEL, x_range=_RANGE),
    )


def taller_person(*, height: NumberLike = 166) -> Heights:
    """A height at which the prior clearly reverses ML. At the lecture's, MAP is almost a tie."""
    return heights(height=height)


@dataclass(frozen=True)
class Slide:
    """One setting of the demo."""

    solution: Solution

    @property
    def problem(self) -> Problem:
        """The densities, with this slide's priors and costs."""
        return cast(Problem, self.solution.problem)

    @property
    def threshold(self) -> Number:
        """The height from which the Bayes decision rule predicts male."""
        return self.solution.boundaries[0]

    @property
    def weights(self) -> tuple[Number, Number]:
        """Prior times cost, for female and for male."""
        female, male = self.problem.priors
        return female * self.problem.false_alarm, male * self.problem.miss

    @property
    def weight_ratio(self) -> Number:
        """The weight of male against female, which alone fixes the threshold."""
        return self.weights[1] / self.weights[0]

    @property
    def figure(self) -> Figure:
        """The way from the densities to the risk of each threshold, panel by panel."""
        steps = {
            "1. Densities": diagrams.densities_figure,
            "2. Marginal": diagrams.marginal_figure,
            "3. Posteriors": diagrams.posterior_figure,
            "4. Conditional risks": diagrams.conditional_risk_figure,
            "5. Risk of a threshold": diagrams.threshold_risk_figure,
        }
        panels = []
        for title, draw in steps.items():
            (panel,) = draw(self.problem, x_label=_LABEL, x_range=_RANGE).panels
            marks = tuple(map(_briefly_labelled, panel.marks))
            panels.append(replace(panel, title=title, marks=marks, y=replace(panel.y, label="")))
        return NarrowFigure(tuple(panels))


@dataclass(frozen=True)
class HeightDemo:
    """The five settings of slides 97 to 101."""

    female_mean: int
    male_mean: int
    sd: Fraction
    slides: dict[int, Slide]
    table: Grid


def height_demo(*, sd: NumberLike = FITTED_SD) -> HeightDemo:
    """The best threshold for each setting of priors and costs on the slides."""
    slides = {number: Slide(_problem(number, sd).solve()) for number in SETTINGS}
    rows = [
        (
            str(number),
            *(
                numbers.text(value, "decimal")
                for value in (
                    slide.problem.priors[1],
                    slide.problem.miss,
                    slide.problem.false_alarm,
                )
            ),
            numbers.text(slide.weight_ratio),
            numbers.text(slide.threshold, "decimal", 1),
        )
        for number, slide in slides.items()
    ]
    table = Grid(["Slide", r"$\pi_1$", r"$\ell_{01}$", r"$\ell_{10}$", "$k$", "$t$"], rows)
    return HeightDemo(FEMALE_MEAN, MALE_MEAN, read_number(sd), slides, table)


@dataclass(frozen=True)
class HeightThreshold:
    """A given threshold beside the best one."""

    threshold: Number
    problem: Problem
    outcome: Evaluation
    best: Solution


def height_threshold(*, threshold: NumberLike = 170, sd: NumberLike = FITTED_SD) -> HeightThreshold:
    """The risk of predicting male above a threshold, with the priors and costs of slide 100."""
    problem = _problem(100, sd)
    rule = Rule(boundaries=[threshold], actions=problem.classes)
    return HeightThreshold(rule.boundaries[0], problem, problem.evaluate(rule), problem.solve())
