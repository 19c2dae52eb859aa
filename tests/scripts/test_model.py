"""The browser's model gives the Python solver's answers."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from bayesnotes import (
    Normal,
    Problem,
    ProblemError,
    Rule,
    Table,
    Triangular,
    Uniform,
)
from bayesnotes.explain.json_values import to_data
from tests.browser.modules import run
from tests.scripts.random_densities import bell, close, shape

MODEL = "model/model.js"
APPROACHES = ["bayes"] * 6 + ["map", "ml"] * 2
BOXES = {"0": Uniform(0, 6), "1": Uniform(2, 6)}
EDGES = [
    Problem(BOXES, priors=[0.6, 0.4]),
    Problem(BOXES, priors=["0.600001", "0.399999"]),
    Problem(BOXES, miss=0, false_alarm=0),
    Problem({"0": Normal(0, 1), "1": Normal(0, 2)}, priors=["1/3", "2/3"]),  # they only touch
    Problem({"0": Normal(0, 1), "1": Normal(0, 1)}, priors=[0.75, 0.25], miss=3),
    Problem({"0": Normal(0, 1), "1": Normal(1, "1.001")}),  # a boundary where both underflow
    Problem({"0": Normal(0, 1), "1": Normal(100, 1)}),
    Problem({"0": Normal(-1, 1), "1": Normal(0, 2), "2": Normal(1, 1)}),
    Problem({"0": Triangular(0, 0, 3), "1": Uniform(0, 3), "2": Triangular(0, 3, 3)}),
    Problem(BOXES, priors=[0.6, 0.4], actions=["treat", "wait"], loss=[[1, 0], [0, 1]]),
    Problem(BOXES, actions=["treat", "wait"], loss=[[1, 0], [4, 4]]),
    Problem({"a": Table({"constructor": 1}), "b": Table({"__proto__": 0.5, "x": 0.5})}),
]


def shares(dice, count):
    weights = [dice.randint(0, 4) for _ in range(count)]
    weights[dice.randrange(count)] += 1
    return [Fraction(weight, sum(weights)) for weight in weights]


def table(dice):
    return Table(dict(enumerate(shares(dice, 4), start=-1)))


def setting(dice, kinds):
    classes = [str(n) for n in range(len(kinds))]
    actions = classes + dice.choice([[], [], ["reject"]])
    costs = [0, 0.1, 0.3, 1, 1, 2, 3]
    loss = [
        [dice.choice([0, 0, 0, -1] if action == truth else costs) for action in actions]
        for truth in classes
    ]
    densities = {name: kind(dice) for name, kind in zip(classes, kinds, strict=True)}
    return Problem(densities, priors=shares(dice, len(kinds)), actions=actions, loss=loss)


@pytest.fixture
def page(shared):
    """The model keeps no state, so one page serves every test."""
    return shared("credits/")


@pytest.fixture(scope="module")
def settings():
    dice = random.Random(1)
    mixes = [[shape] * 2] * 2 + [[shape] * 3, [bell] * 2, [bell] * 2, [table] * 2, [table] * 3]
    drawn = [setting(dice, kinds) for kinds in [*mixes, [bell, shape]] * 60]
    return [(p, "bayes") for p in EDGES] + [(p, dice.choice(APPROACHES)) for p in drawn]


def assert_same_places(found, regions, field, problem):
    assert [one[field] for one in found] == [to_data(getattr(r, field)) for r in regions], problem
    ends = [float(one[end]) for one in found for end in ("low", "high")]
    assert ends == close(end for r in regions for end in (r.low, r.high)), problem


def test_solutions_are_the_solvers(page, settings):
    solve = "(model, all) => all.map(([problem, approach]) => model.solve(problem, approach))"
    answers = run(page, MODEL, solve, to_data(settings))
    seen = Counter()
    for (problem, approach), found in zip(settings, answers, strict=True):
        solution, case = problem.solve(approach), (problem, approach)
        assert found["actions"] == list(solution.actions), case
        assert found["decisions"] == solution.decisions, case
        assert found["boundaries"] == close(solution.boundaries), case
        assert [found["risk"]] == close([solution.risk]), case
        assert [found["error"]] == (close([solution.error]) if problem.right_actions else [None])
        assert_same_places(found["regions"], solution.regions, "action", case)
        assert_same_places(found["ties"], solution.ties, "tied", case)
        assert_same_places(found["gaps"], solution.gaps, "action", case)
        seen.update(tie=bool(solution.ties), gap=bool(solution.gaps), sure=1 in problem.priors)
        seen[len(solution.actions)] += 1
    assert all(seen[edge] >= 10 for edge in ("tie", "gap", "sure", 1, 2, 3)), seen


def test_any_rule_has_the_solvers_risk(page, settings):
    dice = random.Random(2)
    cases = []
    for problem, _ in settings[len(EDGES) :: 3]:
        boundaries = [
            Fraction(x, 2) for x in sorted(dice.sample(range(-6, 12), dice.randint(0, 3)))
        ]
        actions = dice.choices(problem.actions, k=len(boundaries) + 1)
        cases.append((problem, {"boundaries": boundaries, "actions": actions}))
    evaluate = "(model, all) => all.map(([problem, rule]) => model.evaluate(problem, rule))"
    for (problem, rule), found in zip(
        cases, run(page, MODEL, evaluate, to_data(cases)), strict=True
    ):
        wanted = problem.evaluate(Rule(**rule))
        assert [found["risk"], found["error"]] == close([wanted.risk, wanted.error]), problem
        assert found["rates"] == [close(row.values()) for row in wanted.rates.values()], problem


def test_values_at_a_point_are_the_solvers(page, settings):
    problems = [problem for problem, _ in settings[len(EDGES) :: 3]]
    cases = [(p, x) for p in problems for x in (p.values or [-1, 0.3, 2, 60])]
    ask = """(model, all) => all.map((at) =>
        [[model.marginal(...at)], model.posterior(...at), model.conditionalRisks(...at)])"""
    for (problem, x), found in zip(cases, run(page, MODEL, ask, to_data(cases)), strict=True):
        assert found[0] == close([problem.marginal(x)])
        try:
            wanted = [problem.posterior(x), problem.conditional_risks(x)]
        except ProblemError:
            assert {*found[1], *found[2]} == {None}
        else:
            assert found[1:] == [close(part.values()) for part in wanted], (problem, x)


def test_best_actions_name_every_tied_one(page):
    # 0.6 · 1/6 = 0.4 · 1/4 where the boxes overlap, and nothing happens at 7.
    ask = "(model, problem) => [1, 3, 7].map((x) => model.bestActions(problem, x))"
    assert run(page, MODEL, ask, to_data(EDGES[0])) == [["0"], ["0", "1"], ["0", "1"]]


def test_phi_keeps_its_digits_far_into_the_tail(page):
    scores = [n / 16 for n in range(-500, 150)]
    found = run(page, MODEL, "(model, all) => all.map((z) => model.phi(z))", scores)
    wanted = [math.erfc(-z / math.sqrt(2)) / 2 for z in scores]
    assert found == pytest.approx(wanted, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("solve(p)", "one other density at most"),
        ("evaluate(p, {boundaries: [2, 1], actions: ['0', '1', '0']})", "ascending"),
        ("evaluate(p, {boundaries: [], actions: ['x']})", "x is not an action"),
    ],
)
def test_what_it_cannot_answer_is_refused(page, call, message):
    loss = [[0, 1, 2], [3, 0, 1], [1, 2, 0]]
    problem = Problem({str(n): Normal(n, 1) for n in range(3)}, loss=loss)
    attempt = f"(model, p) => {{ try {{ model.{call}; }} catch (e) {{ return e.message; }} }}"
    assert message in run(page, MODEL, attempt, to_data(problem))
