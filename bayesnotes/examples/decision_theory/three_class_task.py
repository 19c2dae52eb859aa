"""The exam task with three boxes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Problem, Rule, Uniform, loss_for_rule, priors_for_rule
from bayesnotes.examples.decision_theory._parts import Backward, Forward
from bayesnotes.explain import describe_rule
from bayesnotes.explain.diagrams import densities_figure
from bayesnotes.explain.figure import Figure
from bayesnotes.explain.writing.steps import Sentence
from bayesnotes.theory.backward.rule_fitting import RuleAnswer
from bayesnotes.theory.numbers import NumberLike, read_number


@dataclass(frozen=True)
class ThreeClasses:
    """The task's parts. `c_penalty` is the course's attempt at (c); `d` and `e` are our own."""

    diagram: Figure
    only_b: tuple[Fraction, Fraction]
    a: Forward
    b: Forward
    penalty: Fraction
    c_penalty: Forward
    fee: Fraction
    c: Forward
    wanted: Sentence
    d: Backward[RuleAnswer]
    e: Backward[RuleAnswer]


def three_classes(
    *,
    priors: Sequence[NumberLike] = ("0.2", "0.5", "0.3"),
    penalty: NumberLike = 100,
    fee: NumberLike = 2,
    boundaries: tuple[NumberLike, NumberLike] = (2, 5),
) -> ThreeClasses:
    """Three box densities: ML, MAP, a loss that shuts out B, and the priors or loss for a rule.

    `penalty` is the cost of predicting B wrongly, and `fee` that of predicting B at all.
    """
    penalty, fee = read_number(penalty, "penalty"), read_number(fee, "fee")
    a, b, c = Uniform(0, 2), Uniform(1, 5), Uniform(4, 7)
    equal = Problem({"A": a, "B": b, "C": c})
    wanted = Rule(boundaries=boundaries, actions=equal.classes, at_boundaries=["A", "B"])
    shut_out = equal.replace(loss=[[0, fee, 1], [1, fee, 1], [1, fee, 0]])
    return ThreeClasses(
        diagram=densities_figure(equal),
        only_b=(a.high, c.low),
        a=Forward(equal.solve("ml")),
        b=Forward(equal.replace(priors=priors).solve()),
        penalty=penalty,
        c_penalty=Forward(
            equal.replace(loss=[[0, penalty, 1], [1, 0, 1], [1, penalty, 0]]).solve()
        ),
        fee=fee,
        c=Forward(shut_out.solve()),
        wanted=describe_rule(wanted),
        d=Backward(priors_for_rule(equal, wanted)),
        e=Backward(loss_for_rule(equal, wanted)),
    )
