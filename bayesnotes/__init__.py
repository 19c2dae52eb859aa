"""Bayesian decision theory, solved exactly and shown step by step.

```python
from bayesnotes import Normal, Problem, worked_solution

problem = Problem({"0": Normal(2, 2), "1": Normal(6, 2)}, priors=["3/4", "1/4"])
solution = problem.solve()
assert str(solution.boundaries[0]) == "4 + ln 3"
assert "4 + ln 3" in worked_solution(solution).solve.text()
```

Only the names in `__all__` are public. Inside, each layer imports only those before it:

- `theory` is the mathematics, and `explain` turns its results into steps and diagrams.
- `plots` draws the diagrams, and `jupyter` says how a notebook shows each result.
- `examples` and `practice` hold the pages' worked examples and the generated tasks.
- `publish` builds the site, whose styles and scripts are in `web`.
- `interface` has the ways in: the command, problem files and the browser's worker.
"""

from bayesnotes import jupyter  # noqa: F401 (registers how results are shown)
from bayesnotes.explain import worked_solution
from bayesnotes.explain.writing.steps import Step, WorkedSolution
from bayesnotes.theory.backward.rule_constraints import Constraint
from bayesnotes.theory.backward.rule_fitting import RuleAnswer, loss_for_rule, priors_for_rule
from bayesnotes.theory.backward.two_classes import (
    Answer,
    cost_ratio_for,
    cost_ratio_for_threshold,
    prior_for,
)
from bayesnotes.theory.criteria.comparison import Comparison
from bayesnotes.theory.densities.kinds.beta import Beta
from bayesnotes.theory.densities.kinds.binomial import Binomial
from bayesnotes.theory.densities.kinds.cauchy import Cauchy
from bayesnotes.theory.densities.kinds.exponential import Exponential
from bayesnotes.theory.densities.kinds.formula import Formula
from bayesnotes.theory.densities.kinds.gamma import Gamma
from bayesnotes.theory.densities.kinds.laplace import Laplace
from bayesnotes.theory.densities.kinds.mixture import Mixture
from bayesnotes.theory.densities.kinds.normal import Normal
from bayesnotes.theory.densities.kinds.piecewise_linear import PiecewiseLinear
from bayesnotes.theory.densities.kinds.poisson import Poisson
from bayesnotes.theory.densities.kinds.polynomial import Polynomial
from bayesnotes.theory.densities.kinds.rayleigh import Rayleigh
from bayesnotes.theory.densities.kinds.triangular import Triangular
from bayesnotes.theory.densities.kinds.uniform import Uniform
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.evaluation import Evaluation
from bayesnotes.theory.exact.closed_form import ClosedForm
from bayesnotes.theory.letters.every_value import RuleFamily, Stretch, rules_for_every
from bayesnotes.theory.likelihood_tests.best import Coin, Minimax, MostPowerful
from bayesnotes.theory.likelihood_tests.roc import Roc
from bayesnotes.theory.likelihood_tests.without_coin import WithoutCoin
from bayesnotes.theory.multivariate.independent import Independent
from bayesnotes.theory.multivariate.normal import MultivariateNormal
from bayesnotes.theory.multivariate.observation import Observation
from bayesnotes.theory.multivariate.problem import MultivariateProblem, MultivariateSolution
from bayesnotes.theory.posteriors.joint import from_joint
from bayesnotes.theory.posteriors.marginal import from_posteriors
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.regression import BestGuess, BestPredictor, Decomposition, Regression
from bayesnotes.theory.rules import Region, Rule
from bayesnotes.theory.solve.solver import Solution
from bayesnotes.theory.surrogates import BestScore, Surrogate

__all__ = [
    "Answer",
    "BestGuess",
    "BestPredictor",
    "BestScore",
    "Beta",
    "Binomial",
    "Cauchy",
    "ClosedForm",
    "Coin",
    "Comparison",
    "Constraint",
    "Decomposition",
    "Evaluation",
    "Exponential",
    "Formula",
    "Gamma",
    "Independent",
    "Laplace",
    "Minimax",
    "Mixture",
    "MostPowerful",
    "MultivariateNormal",
    "MultivariateProblem",
    "MultivariateSolution",
    "Normal",
    "Observation",
    "PiecewiseLinear",
    "Poisson",
    "Polynomial",
    "Problem",
    "ProblemError",
    "Rayleigh",
    "Region",
    "Regression",
    "Roc",
    "Rule",
    "RuleAnswer",
    "RuleFamily",
    "Solution",
    "Step",
    "Stretch",
    "Surrogate",
    "Table",
    "Triangular",
    "Uniform",
    "WithoutCoin",
    "WorkedSolution",
    "cost_ratio_for",
    "cost_ratio_for_threshold",
    "from_joint",
    "from_posteriors",
    "loss_for_rule",
    "prior_for",
    "priors_for_rule",
    "rules_for_every",
    "worked_solution",
]
