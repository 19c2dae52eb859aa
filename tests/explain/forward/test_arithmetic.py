"""Random tasks, marked as a tutor would: every displayed line is recalculated from its text."""

import math
import random
import re
from fractions import Fraction
from itertools import pairwise
from statistics import NormalDist

import pytest
from scipy import stats

from bayesnotes import (
    Normal,
    Problem,
    Regression,
    Table,
    Triangular,
    Uniform,
    cost_ratio_for,
    from_joint,
    from_posteriors,
    loss_for_rule,
    prior_for,
    priors_for_rule,
    rules_for_every,
)
from bayesnotes.explain import worked_solution
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.plain_text import plain_formula, width
from bayesnotes.explain.writing.steps import Display
from bayesnotes.theory.densities.kinds.binomial import Binomial
from bayesnotes.theory.densities.kinds.cauchy import Cauchy
from bayesnotes.theory.densities.kinds.exponential import Exponential
from bayesnotes.theory.densities.kinds.laplace import Laplace
from bayesnotes.theory.densities.kinds.mixture import Mixture
from bayesnotes.theory.densities.kinds.poisson import Poisson
from bayesnotes.theory.densities.kinds.polynomial import Polynomial
from bayesnotes.theory.densities.kinds.rayleigh import Rayleigh

FUNCTIONS = {
    "L": math.log,
    "S": math.sqrt,
    "F": NormalDist().cdf,
    "E": math.e,
    "A": abs,
    "T": math.atan,
    "P": math.pi,
    "D": lambda a, b, f: f(b) - f(a),
    # Simpson's rule, which is exact up to cubics.
    "I": lambda a, b, f: (b - a) * (f(a) + 4 * f((a + b) / 2) + f(b)) / 6,
}
TO_PYTHON = [
    (r"π₁|\ba\b|(?<=\d)a\b", "x"),
    (r"∫\[(.+?), (.+?)\] (.+?) dx", r"I(\1, \2, lambda x: \3)"),
    (r"\[([^]]+)\] over \[(.+?), (.+?)\]", r"D(\2, \3, lambda x: \1)"),
    (r"(?<!x )\|(.+?)\|", r"A(\1)"),
    ("arctan", "T"),
    ("π(?![₀-₉_])", "P"),
    (r"(ln |√)([\d.]+)", r"\1(\2)"),
    (r"ln ?", "L"),
    ("√", "S"),
    ("Φ", "F"),
    (r"(?<![a-z\d])e(?![a-z])", "E"),
    ("−", "-"),
    ("±", "+"),
    ("[·×]", "*"),
    (r"\^", "**"),
    (
        r"[⁻⁰¹²³⁴-⁹]+",
        lambda m: f"**({m[0].translate(str.maketrans('⁻⁰¹²³⁴⁵⁶⁷⁸⁹', '-0123456789'))})",
    ),
    (r"(?<=[\d)xP]) ?(?=[x(LSFETPA])", "*"),
]
AVOIDED = r"P[₀-₉_]|w[₀-₉_]|\b(curves?|wins?|beats?|says?|pays?|charges?|best)\b|nothing to weight"
FRACTION = r"(?<![\d.])\d+/\d+(?![\d.]*\d|…)"


def value(side, x):
    """The side's value, or None if it holds symbols."""
    if "P" in side:
        return None
    for pattern, python in TO_PYTHON:
        side = re.sub(pattern, python, side)
    if not re.fullmatch(r"([-+*/()., \dxLSFEIATPD]|lambda x:)+", side):
        return None
    return eval(side, {**FUNCTIONS, "x": x})


def chains(display):
    lines = []
    for left, right, *_ in display.rows:
        if left or not lines:
            lines.append("")
        lines[-1] += plain_formula(f" {left} {right}")
    lines = [re.sub(r"P\(f\(X\) = .*? Y = \w+\)", "P", line) for line in lines]
    return [[part.strip() for part in re.split("([=≈≥≤<>])", line)] for line in lines]


def check(display):
    """Recalculate each link. An equation must hold at the root that its last line gives."""
    lines = chains(display)
    solved = lines[-1][0] in ("x", "π₁", "a")
    x = value(lines[-1][2], None) if solved else 0.37
    is_equation = not lines[-1][0] or value(lines[-1][0], 0.37) is not None
    if x is None or (not solved and is_equation):
        return 0  # There is no root to put in.
    rough = solved and (lines[-1][1] == "≈" or "." in lines[-1][2])
    checked = 0
    for line in lines:
        sides = [
            (sign, value(side, x)) for sign, side in zip(["=", *line[1::2]], line[::2], strict=True)
        ]
        for (_, left), (sign, right) in pairwise(sides):
            if left is None or right is None or not (solved or sign in "=≈"):
                continue
            tolerance = {"rel": 0.02, "abs": 0.02} if rough else {"rel": 1e-9, "abs": 1e-12}
            if sign == "≈" and not rough:
                tolerance = {"rel": 0.006, "abs": 5e-4}
            assert left == pytest.approx(right, **tolerance), display.text()
            checked += 1
    return checked


def check_opening(worked):
    """It comes first, is the shorter part, and has no number that the steps lack."""
    opening, steps = worked.opening.text(), "\n".join(step.text() for step in worked.steps)
    assert worked.opening.blocks and worked.text().startswith(opening)
    assert len(opening) < 0.7 * len(steps), opening
    assert set(re.findall(r"[\d.]*\d", opening)) <= set(re.findall(r"[\d.]*\d", steps))


def check_one_kind_of_number(worked):
    """The working is in decimals or in fractions. What is rounded, or a result, may differ."""
    displays = [b for step in worked.steps for b in step.blocks if isinstance(b, Display)]
    working = []
    for line in (" ".join(line) for display in displays for line in chains(display)):
        line = re.sub(r"[=≥≤<>] −?\d+/\d+ [=≈] \S+$|≈.*|ln\(\d+/\d+\)", "", line)
        working.append(line)
    text = "\n".join(working)
    assert not (re.search(r"\d\.\d", text) and re.search(FRACTION, text)), text


def shares(rng, size, whole):
    cuts = sorted(rng.sample(range(1, whole), size - 1))
    return [Fraction(b - a, whole) for a, b in pairwise([0, *cuts, whole])]


def density(rng, kind):
    low, span = rng.randint(-3, 3), rng.randint(1, 6)
    if kind == "table":
        return Table(dict(enumerate(shares(rng, 3, 10))))
    if kind == "normal":
        return Normal(low, rng.choice([1, 1, 2, "1/2"]))
    if kind == "mixed":
        return density(
            rng, rng.choice(["normal", "pieces", "smooth", "smooth", "polynomial", "mixture"])
        )
    if kind == "mixture":
        return Mixture(
            shares(rng, 2, 4), [density(rng, rng.choice(["normal", "pieces"])) for _ in "ab"]
        )
    if kind == "smooth":
        scale = Fraction(span, 2)
        return rng.choice(
            [Exponential(scale), Rayleigh(scale), Laplace(low, scale), Cauchy(low, scale)]
        )
    if kind == "polynomial":
        return Polynomial(0, 1, rng.choice([[1], [0, 2], [0, 6, -6], [3, -6, 3], [0, 0, 12, -12]]))
    if kind == "count":
        return rng.choice([Poisson(span), Binomial(rng.choice([8, 8, 30]), Fraction(span, 10))])
    if rng.random() < 0.5:
        return Uniform(low, low + span)
    return Triangular(low, low + rng.randint(0, span), low + span)


def answers(rng, kind):
    names = ["0", "1"] if rng.random() < 0.7 else ["A", "B", "C"]
    problem = Problem(
        {name: density(rng, kind) for name in names},
        priors=shares(rng, len(names), rng.choice([4, 6, 10])),
    )
    if (draw := rng.random()) < 0.3:
        actions = names + ["reject"] * rng.randint(0, 1)
        loss = [[rng.randint(-1, 4) for _ in actions] for _ in names]
        problem = problem.replace(actions=actions, loss=loss)
    elif draw < 0.7 and len(names) == 2:
        problem = problem.replace(miss=rng.randint(0, 5), false_alarm=rng.choice([1, 2, "1/2"]))
    yield problem.solve()
    yield problem.solve(rng.choice(["map", "ml", "prior", "constant"]))
    if len(problem.actions) == 2:
        ask, x, action = (
            rng.choice([prior_for, cost_ratio_for]),
            rng.randint(0, 2),
            rng.randint(0, 1),
        )
        yield ask(problem, action=action, at=x)
        yield ask(problem, action=action, on=(x, rng.choice([x + 1, x + 3, math.inf])))
        if not problem.discrete:
            yield ask(problem, boundary=Fraction(rng.randint(-4, 8), 2))
    elif kind in ("table", "pieces"):
        yield rng.choice([priors_for_rule, loss_for_rule])(problem, problem.solve("ml").rule)


@pytest.mark.parametrize(
    ("kind", "tasks"),
    [
        ("table", 20),
        ("pieces", 30),
        ("normal", 16),
        ("mixed", 12),
        ("smooth", 12),
        ("polynomial", 15),
        ("count", 10),
    ],
)
def test_every_line_is_true_tidy_and_narrow(kind, tasks):
    rng, checked = random.Random(kind), 0
    for answer in (answer for _ in range(tasks) for answer in answers(rng, kind)):
        worked = worked_solution(answer, rng.choice([None, "exact", "decimal"]))
        text = worked.text()
        assert not re.search(
            r"[+−·] −|(?<![\d./])1 ·|· 1(?![\d./)²]| [=+−e])|(?<![\d./])1x|[\\$]|[_^]\{", text
        ), text
        assert not re.search(AVOIDED, text), text
        check_opening(worked)
        if kind in ("table", "pieces"):  # Other kinds have irrational numbers, which are rounded.
            check_one_kind_of_number(worked)
        blocks = (block for step in (worked.opening, *worked.steps) for block in step.blocks)
        for block in (block for block in blocks if isinstance(block, Display)):
            checked += check(block)
            columns = (max(width(row[n]) for row in block.rows) for n in (0, 1))
            assert sum(columns) <= 40, block.text()
    assert checked > (3 if kind in ("table", "pieces", "normal") else 1) * tasks


def other_forms(rng):
    """A joint table, posteriors, a letter and a regression, in tenths or in sixths."""
    whole, miss = rng.choice([6, 10]), rng.randint(1, 4)
    a, b, c, d = shares(rng, 4, whole)
    joint = from_joint({"0": {"u": a, "v": b}, "1": {"u": c, "v": d}})
    yield joint.replace(miss=miss).solve(rng.choice(["bayes", "map", "ml"]))
    yield cost_ratio_for(joint, action="1", at="u")
    yield from_posteriors(Uniform(0, 1), {"0": None, "1": f"{a + b} * x"}, miss=miss).solve()
    boxes = {"0": Uniform(0, rng.randint(2, 5)), "1": Uniform(1, rng.randint(5, 6))}
    yield rules_for_every(Problem(boxes, priors=[a, 1 - a]), miss="a")
    outputs = {"u": Table({1: a, 3: 1 - a}), "v": Table({0: b, 2: c, 5: a + d})}
    loss = rng.choice(["squared", "absolute"])
    yield Regression(outputs, marginal={"u": d, "v": 1 - d}, loss=loss).solve()


def test_every_form_of_a_task_opens_briefly_in_the_words_of_the_course():
    rng = random.Random(0)
    for answer in (answer for _ in range(12) for answer in other_forms(rng)):
        worked = worked_solution(answer)
        assert not re.search(AVOIDED, worked.text()), worked.text()
        check_opening(worked)
        check_one_kind_of_number(worked)


@pytest.mark.parametrize(
    ("kind", "oracle"),
    [
        (Exponential("3/2"), stats.expon(scale=2 / 3)),
        (Laplace(-1, "0.4"), stats.laplace(-1, 0.4)),
        (Cauchy(2, 1), stats.cauchy(2, 1)),
        (Cauchy("1/3", "5/2"), stats.cauchy(1 / 3, 2.5)),
        (Rayleigh("3/2"), stats.rayleigh(scale=1.5)),
        (Normal(-2, "1/2"), stats.norm(-2, 0.5)),
    ],
)
@pytest.mark.parametrize("decimals", [False, True])
def test_the_formulas_are_those_of_scipy(kind, oracle, decimals):
    pen = Pen(decimals)
    written = kind.tex(pen)
    assert value(plain_formula(written), 0.75) == pytest.approx(oracle.pdf(0.75))
    filled = plain_formula(pen.put_in(written, Fraction(3, 4)))
    assert value(filled, None) == pytest.approx(oracle.pdf(0.75))
    for area, _ in kind.below_tex(pen)[-1:]:
        assert value(plain_formula(area), 0.75) == pytest.approx(oracle.cdf(0.75))


def test_the_marking_catches_a_slip():
    with pytest.raises(AssertionError):
        check(Display([("8 - 2x", "= x + 2"), ("x", r"= \frac{10}{3}")]))
