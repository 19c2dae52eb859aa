# %% [markdown]
# # Simulating heights
#
# Slides 96–104
# {.slides}
#
# A risk is an average cost, so you can check it by counting. Here you make up a large crowd, predict
# female or male from each person's height, and add up what the mistakes cost. The
# [Bayes threshold](../lectures/decision-theory/thresholds.md) should cost least.
#
# To change the numbers, open this notebook in Jupyter with
# [bayesnotes installed](../solver/index.md#install).

# %% Imports
import numpy as np

from bayesnotes import Normal, Problem, Rule
from bayesnotes.explain import diagrams
from bayesnotes.explain.figure import Dots, Figure, Panel
from bayesnotes.explain.grid import Grid

# %% [markdown]
# ## The model {#model}
#
# Heights in centimetres are Gaussian in each class. The means are the lecture's. It states no
# spread, so $\sigma$ is **our fit**, chosen to reproduce the thresholds on its slides.
#
# Start with slide 98, where most of the crowd is male and every mistake costs the same.

# %% alt="The weighted densities of height for women and men. They cross at the Bayes threshold, left of the female peak. The tails on the wrong side of it are shaded."
sd = 10.4
problem = Problem(
    {
        "female": Normal(165, sd),
        "male": Normal(178, sd),
    },
    priors=[0.2, 0.8],
)
best = problem.solve()
diagrams.decision_figure(best, x_label="height in cm")

# %% [markdown]
# The shaded area is the Bayes risk. That is the claim to be tested.
#
# ## Draw a crowd {#crowd}
#
# Make each person in two steps, as the model does. Draw the class from the prior, and then the
# height from its class-conditional density.

# %% Draw the crowd
rng = np.random.default_rng(seed=1)


def crowd(problem, size=100_000):
    male = rng.random(size) < float(problem.priors[1])
    means = np.array([float(d.mean) for d in problem.densities])
    return rng.normal(np.where(male, means[1], means[0]), sd), male


height, male = crowd(problem)
print(f"Share of men: {male.mean():.3f}")
print(f"Mean height: {height.mean():.1f} cm")

# %% [markdown]
# ## Count the cost {#count}
#
# Predict male from the height $t$ upwards. The men below $t$ are then misses (false negatives), and
# the women above it are false alarms (false positives).
#
# $$
# \begin{aligned}
# R_t = {} & \ell_{01} \, P(\text{male}, X < t) \\
# & {} + \ell_{10} \, P(\text{female}, X \ge t).
# \end{aligned}
# $$
#
# Both probabilities are **joint**: shares of the whole crowd, not of one class.


# %% Count at the Bayes threshold
def average_cost(problem, height, male, t):
    misses = np.mean(male & (height < t))
    alarms = np.mean(~male & (height >= t))
    return problem.miss * misses + problem.false_alarm * alarms


(t,) = best.boundaries
counted = average_cost(problem, height, male, t)
print(f"Threshold: {float(t):.1f} cm")
print(f"Counted cost: {counted:.4f}")
print(f"Bayes risk:   {best.risk:.4f}")
assert abs(counted - best.risk) < 0.005

# %% [markdown]
# The two nearly agree. The difference is due to chance, and it tends to shrink as the crowd grows.
#
# ## Try other thresholds {#other-thresholds}
#
# Could another threshold cost less? The curve is the exact risk of each threshold, and the dots
# are counted in your crowd.

# %% Draw the risk of each threshold alt="Risk against threshold. The counted costs lie on the exact curve, which has its minimum at the Bayes threshold and rises steeply to the right of it."
dots = tuple((t, average_cost(problem, height, male, t)) for t in range(135, 210, 5))
for t, cost in dots:
    rule = Rule(boundaries=[t], actions=problem.classes)
    assert abs(cost - problem.evaluate(rule).risk) < 0.01

(exact,) = diagrams.threshold_risk_figure(problem, x_range=(130, 210)).panels
marks = (*exact.marks, Dots(dots, "accent", "counted"))
Figure((Panel(exact.x, exact.y, marks),))

# %% [markdown]
# Far to the left you predict male for everyone, so every woman is a false alarm. Far to the right
# every man is a miss. Near its minimum the curve is almost flat, so a small change of the
# threshold adds little risk.
#
# ## All five slides {#five-slides}
#
# Slides 97 to 101 vary the prior and the costs. Each row has a new crowd and its own Bayes
# threshold $t$.

# %% Repeat the count for each slide
settings = {  # share of men, miss, false alarm
    97: (0.5, 1, 1),
    98: (0.8, 1, 1),
    99: (0.5, 2, 0.5),
    100: (0.8, 2, 0.5),
    101: (0.8, 0.5, 2),
}
rows = []
for slide, (men, miss, alarm) in settings.items():
    priors = [round(1 - men, 10), men]
    setting = problem.replace(priors=priors, miss=miss, false_alarm=alarm)
    solution = setting.solve()
    (t,) = solution.boundaries
    counted = average_cost(setting, *crowd(setting), t)
    assert abs(counted - solution.risk) < 0.01
    rows.append([str(slide), f"{float(t):.1f}", f"{solution.risk:.3f}", f"{counted:.3f}"])

assert [row[1] for row in rows] == ["171.5", "160.0", "160.0", "148.4", "171.5"]
Grid(["Slide", "$t$ in cm", "Bayes risk", "Counted"], rows)

# %% [markdown]
# Slides 98 and 99 share a threshold but not a risk. A prior and a cost can move the threshold to the
# same place, and still give different risks.
#
# ## The same on paper {#on-paper}
#
# In the exam there is no crowd to count. A solution shows its own working, so here is slide 98
# again, as you would write it.

# %% alt="The weighted densities again, with the threshold and the shaded risk that the steps arrive at."
best

# %% [markdown]
# All of this took the model as known. Next, see what happens when you must
# [learn it from data](plug-in.md).
