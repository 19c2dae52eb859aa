"""The worked solution and the figure for several inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bayesnotes.explain.diagrams import decision_figure
from bayesnotes.explain.figure import Figure
from bayesnotes.explain.forward import weighting
from bayesnotes.explain.forward.usual_steps import usual_steps
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.multivariate.evidence import evidence_figure
from bayesnotes.explain.multivariate.gaussians import gaussian_steps
from bayesnotes.explain.multivariate.plane import plane_figure
from bayesnotes.explain.multivariate.point import setting_for
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import chain, product
from bayesnotes.explain.writing.escape import escape_markdown, escape_tex
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.multivariate.observation import Observation
from bayesnotes.theory.multivariate.problem import MultivariateSolution


def multivariate_steps(solution: MultivariateSolution, style: str | None = None) -> list[Step]:
    """Multiply the densities, find the rule, and find its risk where there is a method."""
    setting = setting_for(solution.problem, style)
    first = [step("multiply", "Multiply", _multiply(setting, solution))]
    if solution.gaussians:
        return first * bool(solution.problem.inputs) + gaussian_steps(solution, style)
    if table := solution.table:
        return first + usual_steps(replace(setting, problem=table.problem), table)
    rule = _rule(setting)
    return [*first, step("solve", "Compare", rule), step("integrate", "The risk", _risk(solution))]


def multivariate_figure(
    solution: MultivariateSolution, seen: Sequence[Observation] = ()
) -> Figure | None:
    """The plane of two Gaussian inputs; else the evidence at the first point, or the table."""
    if solution.gaussians and solution.problem.size == 2:
        return plane_figure(solution, [each.point for each in seen])
    if seen:
        return evidence_figure(seen[0])
    return decision_figure(solution.table) if solution.table else None


def _multiply(setting: Setting, solution: MultivariateSolution) -> Iterator[Working]:
    problem, legend = solution.problem, setting.legend().strip()
    yield Key(legend)
    if not problem.inputs:
        yield r"Within a class whose inputs are independent, their densities multiply."
        return
    yield Key("Within each class the inputs are independent, so their likelihoods multiply.")
    factors = [rf"p(x_{{{n}}} \mid y)" for n in range(1, problem.size + 1)]
    shown = factors if problem.size <= 3 else [factors[0], r"\dots", factors[-1]]
    yield Key(Display([(r"p(x \mid y)", "= " + r"\,".join(shown))]))
    if solution.gaussians:
        yield r"This is a Gaussian with a diagonal covariance, made of the variances $\sigma^2$."
    elif table := solution.table:
        point = next(iter(table.decisions))
        yield (
            f"So $x$ is one input with {len(table.decisions)} values, one for each combination. "
            f"At $x = {escape_tex(point)}$:"
        )
        pen = replace(setting.pen, dots=setting.pen.decimals)
        for k, whole in enumerate(table.problem.densities):
            parts = [pen(each.densities[k](each.values[0])) for each in problem.inputs]
            yield Display(chain(setting.density(k), product(*parts), pen(whole(point))))


def _rule(setting: Setting) -> Iterator[Working]:
    yield from weighting.givens(setting)
    yield from (Key(b) if isinstance(b, Display) else b for b in weighting.weighted_curves(setting))
    yield Key(weighting.criterion(setting))


def _risk(solution: MultivariateSolution) -> Iterator[Working]:
    if solution.risk is None or solution.rates is None:
        yield Key(f"{solution.reason} The rule still gives the decision at any point.")
        return
    yield (
        "Only the likelihood ratios decide, so take together all points that share them. "
        "This gives the probability of each action in each class."
    )
    rows = [
        [escape_markdown(name), *map(numbers.cell, rates.values())]
        for name, rates in solution.rates.items()
    ]
    yield Grid(["True class", *map(escape_markdown, solution.problem.actions)], rows)
    risk = f"$R^* {numbers.equals(solution.risk)}$"
    yield Key(f"Add up prior times loss times probability: {risk}.", f"The Bayes risk is {risk}.")
