# %% [markdown]
# # Learning from a sample
#
# The [Bayes classifier](../lectures/decision-theory/setup.md#bayes-classifier) needs the true priors
# and densities. In practice you have only examples. So estimate the model from them, and act as if
# the estimate were true. This is the **plug-in rule**.
#
# Its risk is never below the Bayes risk. Here you check that it gets closer as the sample grows.
#
# To change the numbers, open this notebook in Jupyter with
# [bayesnotes installed](../solver/index.md#install).

# %% Imports
import numpy as np

from bayesnotes import Normal, Problem
from bayesnotes.explain import describe_rule, diagrams
from bayesnotes.explain.figure import Axis, Curve, Dots, Figure, Guide, Panel
from bayesnotes.explain.grid import Grid

# %% [markdown]
# ## The truth {#truth}
#
# Take two Gaussian classes and the 0-1 loss. You know this model, but the learner will not.

# %% alt="Two weighted Gaussian densities that overlap. The decision boundary is where they cross, and the overlap is shaded as the Bayes risk."
truth = Problem(
    {"0": Normal(0, 1), "1": Normal(2, 1)},
    priors=[0.6, 0.4],
)
bayes = truth.solve()
diagrams.decision_figure(bayes)

# %% [markdown]
# ## Estimate, then solve {#estimate}
#
# The learner sees $n$ labelled examples. It estimates each prior by that class's share, each mean
# by that class's average, and one common $\sigma$ from the scatter around those averages.
#
# A sample that lacks one of the classes gives no mean for it, so it is drawn again.

# %% Learn a rule from ten examples
rng = np.random.default_rng(seed=1)
means = np.array([float(d.mean) for d in truth.densities])
sds = np.array([float(d.sd) for d in truth.densities])


def sample(n):
    y = rng.binomial(1, float(truth.priors[1]), n)
    x = rng.normal(means[y], sds[y])
    return (x, y) if 0 < y.sum() < n else sample(n)


def plug_in_rule(x, y):
    centres = np.array([x[y == k].mean() for k in (0, 1)])
    sd = float(np.std(x - centres[y], ddof=2))
    estimate = Problem(
        {str(k): Normal(float(centres[k]), sd) for k in (0, 1)},
        priors=[f"{count}/{len(y)}" for count in np.bincount(y)],
    )
    return estimate.solve().rule


rule = plug_in_rule(*sample(10))
describe_rule(rule, style="decimal")

# %% [markdown]
# How good is this rule? Judge it by the **truth**, not by the examples it was fitted to. Since you
# know the true model, you can compute its risk without a test set.

# %% Judge the rule
print(f"Its risk:   {truth.evaluate(rule).risk:.4f}")
print(f"Bayes risk: {bayes.risk:.4f}")

# %% [markdown]
# ## Let the sample grow {#grow}
#
# One sample may be lucky. So repeat the experiment many times for each $n$, and average the risks.

# %% Repeat the experiment
sizes = [10, 30, 100, 300, 1000]
risks = {n: [truth.evaluate(plug_in_rule(*sample(n))).risk for _ in range(60)] for n in sizes}
excess = {n: np.mean(risks[n]) - bayes.risk for n in sizes}

# No risk is below the Bayes risk.
assert min(map(min, risks.values())) >= bayes.risk - 1e-12
# More data closes the gap.
assert excess[10] > excess[100] > excess[1000]
assert excess[1000] < 0.001

# %% Draw the average risks alt="The average risk of the plug-in rule against the sample size. It falls quickly at first, then settles just above the horizontal line of the Bayes risk."
points = tuple((float(np.log10(n)), float(np.mean(risks[n]))) for n in sizes)
ticks = tuple((x, str(n)) for (x, _), n in zip(points, sizes, strict=True))
across = Axis("sample size n", points[0][0] - 0.15, points[-1][0] + 0.15, ticks)
up = Axis("risk", bayes.risk - 0.01, max(y for _, y in points) + 0.01)
least = Guide(float(bayes.risk), "Bayes risk", axis="y")
marks = (least, Curve(points, "accent", "plug-in rule"), Dots(points, "accent"))
Figure((Panel(across, up, marks),))

# %% [markdown]
# The gap $R(f_n) - R^*$ between the learnt rule $f_n$ and the Bayes classifier is the
# **excess risk**. Here it shrinks roughly like $1/n$: ten times the data leaves about a tenth of
# the gap.

# %% Tabulate the gap
rows = [[str(n), f"{np.mean(risks[n]):.4f}", f"{excess[n]:.4f}"] for n in sizes]
assert 5 < excess[100] / excess[1000] < 20
Grid(["$n$", "Average risk", "Excess risk"], rows)

# %% [markdown]
# ## What data cannot do {#limits}
#
# The risk approaches $R^*$, not zero. The classes overlap, and no amount of data removes that.
#
# The learner also assumed the right shape: Gaussians with one common spread. That is its
# [inductive bias](../lectures/decision-theory/induction.md#inductive-bias). Double the spread of
# class 1 in `truth` and run the notebook again. The risk then stays above $R^*$, and the check
# that the gap closes fails.
#
# Next, [solve a problem of your own](../solve.md).
