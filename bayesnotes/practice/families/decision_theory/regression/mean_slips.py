"""The usual mistakes under the squared loss, and the variances that they give."""

from dataclasses import replace

from bayesnotes import Regression
from bayesnotes.practice.families.decision_theory.regression.outputs import Parameters
from bayesnotes.practice.slips import LECTURE, NOT_NORMALISED, Mistake

_MEAN, _SPLIT = (f"{LECTURE}/regression/#{part}" for part in ("conditional-mean", "decomposition"))
MEDIAN_FOR_MEAN = Mistake(
    "Median taken for mean",
    "taken the median, which belongs to the absolute loss",
    "For the squared loss, the Bayes predictor is the conditional mean.",
    _MEAN,
)
UNWEIGHTED_MEAN = Mistake(
    "Probabilities left out",
    "averaged the outputs without their probabilities",
    "Multiply each output by its probability, and then add.",
    _MEAN,
)
SD_FOR_VARIANCE = Mistake(
    "σ taken for the variance",
    r"used a standard deviation $\sigma$ in place of a variance",
    r"For the squared loss, average the variances $\sigma^2$.",
    _MEAN,
)
MEAN_NOT_SUBTRACTED = Mistake(
    "Mean not subtracted",
    "taken the average of $Y^2$ for the variance",
    "Subtract the mean from each output before you square it.",
    _MEAN,
)
NOISE_LEFT_OUT = Mistake(
    "Noise left out",
    r"used only the squared distance from $\eta$",
    "The risk is this squared distance plus the noise.",
    _SPLIT,
)
ROOT_LEFT_OUT = Mistake(
    "Square root left out",
    r"stopped at the squared distance from $\eta$",
    "Take the square root at the end.",
    _SPLIT,
)
JOINT_FOR_CONDITIONAL = replace(
    NOT_NORMALISED,
    done="weighted the outputs with the joint probabilities",
    right="Divide by $P(X = x)$, the sum of the column.",
)
OTHER_INPUT = Mistake(
    "The other input",
    "found $P(X = 1)$ instead of $P(X = 0)$",
    "Multiply the variance at $x = 0$ by $p$, and the other by $1 - p$.",
    _MEAN,
)


def misread_variances(given: Parameters, task: Regression) -> list[tuple[Mistake, list[float]]]:
    """The variance at each input, as the usual mistakes give it."""
    rows = [
        (kind, float(best.value), float(best.risk))
        for (kind, _, _), best in zip(given.outputs, task.solve().at.values(), strict=True)
    ]
    return [
        (SD_FOR_VARIANCE, [v**0.5 if kind == "normal" else v for kind, _, v in rows]),
        (SD_FOR_VARIANCE, [v**0.5 for _, _, v in rows]),
        (MEAN_NOT_SUBTRACTED, [v + mean**2 if kind == "table" else v for kind, mean, v in rows]),
    ]


def misread_noises(given: Parameters, task: Regression) -> list[tuple[Mistake, float]]:
    return [
        (mistake, sum(mu * v for mu, v in zip(given.marginal, variances, strict=True)))
        for mistake, variances in misread_variances(given, task)
    ]
