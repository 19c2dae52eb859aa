"""Regression tasks: on `means` under the squared loss, and on `medians` under the absolute."""

from bayesnotes.practice.families.decision_theory.regression import means, medians
from bayesnotes.practice.family import Family, Kind

FAMILY = Family(
    id="regression",
    title="Regression",
    summary="The conditional mean or median, the Bayes risk, and the risk of other predictors.",
    link="lectures/decision-theory/regression/#conditional-mean",
    position=8,
    exam_shaped=False,
    kinds=(
        Kind(means.draw, means.build),
        Kind(means.draw_joint, means.build_joint, "joint", 20),
        Kind(medians.draw, medians.build, "medians", 20),
    ),
)
