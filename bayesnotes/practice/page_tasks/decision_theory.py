"""The lecture's own tasks as fields to fill in. Their pages hold the questions and solutions."""

from dataclasses import replace
from fractions import Fraction
from typing import Literal

from bayesnotes import PiecewiseLinear, prior_for
from bayesnotes.examples.decision_theory.diagram_tasks import boxes, triangles
from bayesnotes.examples.decision_theory.discrete_input import discrete_task
from bayesnotes.examples.decision_theory.gaussian_tasks import gaussians
from bayesnotes.examples.decision_theory.three_class_task import three_classes
from bayesnotes.practice import slips
from bayesnotes.practice.answers import stretches
from bayesnotes.practice.fields import (
    boundary_field,
    choice_field,
    critical_field,
    fit_field,
    number_field,
    posterior_field,
    range_field,
    risk_field,
    rule_field,
)
from bayesnotes.practice.parts import BOUNDARY_HINT
from bayesnotes.practice.recipes import bayes_recipe
from bayesnotes.practice.task import Field, FitField, Part, Stretch, Task

_EIGHTH, _QUARTER, _HALF, _ONE = (Fraction(1, n) for n in (8, 4, 2, 1))
_LEVELS: dict[str, Literal["easy", "harder"]] = {"a": "easy", "b": "harder"}


def tasks() -> tuple[Task, ...]:
    """The five tasks and their extra parts, under the ids of their blocks."""
    return (*_discrete(), _boxes(), _triangles(), _gaussians(), *_three_classes())


def _task(id: str, title: str, *parts: Part) -> Task:
    return Task(id=id, family="lecture", title=title, intro="", parts=parts)


def _part(label: str, skill: str, hint: str, *fields: Field) -> Part:
    level = _LEVELS.get(label) or "backwards"
    return Part(
        label=label, skill=skill, level=level, question="", hint=hint, fields=fields, solution=""
    )


def _discrete() -> tuple[Task, Task]:
    task = discrete_task()
    problem = task.a.problem
    a = _part(
        "a",
        "guide-table",
        r"Multiply each row by its prior. Both $\mu(x)$ and $\eta(x)$ come from these products.",
        *(
            number_field(
                f"a-marginal-{x}",
                rf"$\mu({x})$",
                _EIGHTH,
                problem.marginal(x),
                recipe=bayes_recipe(problem, x),
            )
            for x in problem.values
        ),
        *(
            posterior_field(f"a-posterior-{x}", rf"$\eta({x})$", _EIGHTH, problem, "1", x)
            for x in problem.values
        ),
        rule_field("a-rule", "The Bayes classifier", _QUARTER, task.a.solution),
    )
    b = _part(
        "b",
        "guide-flip",
        "At each $x$, the rule gets one class wrong. Costs do not change the posteriors. "
        "They change the threshold on the posterior.",
        replace(
            risk_field("b-error", "The Bayes error", _HALF, task.a.solution, follows="a-rule"),
            skill="guide-table",
        ),
        rule_field("b-rule", "The Bayes classifier with costs", _HALF, task.b.solution),
        risk_field("b-risk", "Its risk", _HALF, task.b.solution, follows="b-rule"),
    )
    c = _part(
        "c",
        "guide-flip",
        "Write down the conditional risk of each prediction at this $x$, with $a$ as a letter.",
        range_field("c-range", "The costs", 3 * _HALF, task.c.answer, symbol="a", ties_fixed=True),
    )
    d = _part(
        "d",
        "guide-flip",
        r"$\eta(x)$ was computed with the old prior, so start again from the table.",
        *(
            critical_field(
                f"d-prior-{x}",
                f"The smallest prior at $x = {x}$",
                _HALF,
                prior_for(problem, action="1", at=x),
            )
            for x in problem.values
        ),
    )
    return (
        _task("exam-discrete", "A table of probabilities", a, b, c),
        _task("extra-flipping-prior", "The smallest prior that changes the prediction", d),
    )


def _boxes() -> Task:
    task = boxes()
    a = _part(
        "a",
        "guide-boundaries",
        "At each $x$, find the class with the largest density.",
        rule_field("a-rule", "The ML rule", _ONE, task.a.solution),
    )
    b = _part(
        "b",
        "guide-error",
        "Multiply each density by its prior. The prediction can change only on the overlap.",
        replace(
            rule_field("b-rule", "The Bayes classifier", _ONE, task.b.solution),
            skill="guide-boundaries",
        ),
        risk_field("b-risk", "Its error", _HALF, task.b.solution, follows="b-rule"),
    )
    c = _part(
        "c",
        "guide-backwards",
        "Compare the two weighted densities on the overlap, with a letter for the unknown.",
        range_field("c-priors", "The priors", _ONE, task.c_prior.answer),
        range_field("c-costs", "The cost ratios", _HALF, task.c_costs.answer),
    )
    return _task("exam-boxes", "Two boxes", a, b, c)


def _triangles() -> Task:
    task = triangles()
    (low, high), lines = task.overlap, []
    for y, density in enumerate(task.a.problem.densities):
        assert isinstance(density, PiecewiseLinear)
        slope = (density(high) - density(low)) / (high - low)
        label = rf"$m$ in $p(x \mid {y}) = mx + c$"
        lines.append(number_field(f"a-slope-{y}", label, _EIGHTH, slope))
        label = rf"$c$ in $p(x \mid {y}) = mx + c$"
        lines.append(number_field(f"a-intercept-{y}", label, _EIGHTH, density(low) - slope * low))
    a = _part(
        "a",
        "guide-boundaries",
        "On the overlap each density is a straight line, and you can read off both its ends.",
        *lines,
        boundary_field("a-boundary", "The ML boundary", _HALF, task.a.solution),
    )
    b = _part(
        "b",
        "guide-error",
        "Multiply each line of (a) by its prior, and find where they cross now. "
        "The error is the area under the smaller weighted density.",
        replace(
            rule_field("b-rule", "The Bayes classifier", 3 * _QUARTER, task.b.solution),
            skill="guide-boundaries",
        ),
        risk_field("b-risk", "The Bayes error", 3 * _QUARTER, task.b.solution, follows="b-rule"),
    )
    c = _part(
        "c",
        "guide-backwards",
        BOUNDARY_HINT,
        critical_field("c-value", r"The prior $\pi_1$", 3 * _HALF, task.c.answer),
    )
    return _task("exam-triangles", "Two triangles", a, b, c)


def _gaussians() -> Task:
    task = gaussians()
    a = _part(
        "a",
        "guide-gaussians",
        "You need no logarithm here. Look for a symmetry in the diagram.",
        boundary_field("a-boundary", "The boundary $x^*$", _ONE, task.a.solution),
    )
    # The page prints the formula, so the field asks for the step that leads to it.
    step = r"$\frac{{(x - \mu_{})^2 - (x - \mu_{})^2}}{{2\sigma{}}} \ge \ln c$".format
    derivation = choice_field(
        "b-derivation",
        r"Taking logarithms of $p(x \mid 1) / p(x \mid 0) \ge c$ gives",
        _ONE,
        (step(1, 0, "^2"), step(0, 1, ""), step(0, 1, "^2")),
        (2,),
        [slips.SIGN_AFTER_LOGARITHM.giving((0,)), slips.VARIANCE_FOR_SD.giving((1,))],
    )
    b = _part(
        "b",
        "guide-gaussians",
        "Start from the likelihood ratio and its threshold. The factor in front of the "
        "exponentials is the same for both classes.",
        derivation,
        boundary_field("b-boundary", "The boundary $x^*$", _HALF, task.b.solution),
    )
    ratio = critical_field("c-value", r"The ratio $\ell_{01} / \ell_{10}$", _ONE, task.c.answer)
    larger = int(ratio.answer > 1)
    meaning = choice_field(
        "c-meaning",
        "The mistake that costs more is",
        _HALF,
        ("a false alarm (false positive)", "a miss (false negative)"),
        (larger,),
        [slips.COSTS_TRANSPOSED.giving((1 - larger,))],
    )
    c = _part(
        "c",
        "guide-gaussians",
        "Put the boundary into the formula of (b), and solve for the logarithm.",
        ratio,
        meaning,
    )
    return _task("exam-gaussians", "Two Gaussians", a, b, c)


def _three_classes() -> tuple[Task, Task]:
    task = three_classes()
    a = _part(
        "a",
        "guide-three-classes",
        "At each $x$, find the class with the largest density.",
        rule_field("a-rule", "The ML rule", _ONE, task.a.solution),
    )
    b = _part(
        "b",
        "guide-three-classes",
        "Multiply each density by its prior, and compare again on the two overlaps.",
        rule_field("b-rule", "The MAP rule", 3 * _HALF, task.b.solution),
    )
    line = stretches(task.a.solution)
    never_b = FitField(
        id="c-loss",
        label="A loss under which B is never predicted, not even in a tie",
        points=3 * _HALF,
        unknown="loss",
        problem=task.a.problem,
        answer=(Stretch(line[0].low, line[-1].high, ("A", "C")),),
        example=tuple(cost for row in task.c.problem.loss for cost in row),
        strict=True,
    )
    c = _part(
        "c",
        "guide-three-classes",
        "Look at the interval where only B occurs. Which entries of the loss matter there?",
        never_b,
    )
    d = _part(
        "d",
        "guide-three-classes",
        "Each overlap gives one inequality between two priors.",
        fit_field("d-priors", "The priors", _ONE, task.d.answer),
    )
    e = _part(
        "e",
        "guide-three-classes",
        "A cost for misclassifying a class multiplies its density, just as a prior does.",
        fit_field("e-loss", "The loss", _ONE, task.e.answer),
    )
    return (
        _task("exam-three-classes", "Three boxes", a, b, c),
        _task("extra-rule-backwards", "From a rule to priors and a loss", d, e),
    )
