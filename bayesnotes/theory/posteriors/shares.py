"""From μ and the posteriors to priors and class densities: π = Σ μη, and p(x | y) = μη/π.

A prior that is not rational is rounded first, and the density divided by just that number. Their
product is then μη again, so that a tie such as η = 1/2 stays one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from bayesnotes.theory.curves import NegativeCurve
from bayesnotes.theory.densities.density import Continuous, Density
from bayesnotes.theory.densities.discrete import FAR_COUNT, Discrete
from bayesnotes.theory.densities.formula_parts import Part
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.posteriors.curves import share_of
from bayesnotes.theory.posteriors.form import PosteriorForm
from bayesnotes.theory.problem import Problem

Share = tuple[Number, Density]
"""A class's prior and its density."""

_ZERO = Fraction(0)


def problem_of(form: PosteriorForm, **costs: Any) -> Problem:
    """The problem that has this marginal and these posteriors, and remembers them."""
    # Names and costs are checked first, as the shares may take a while.
    problem = Problem(dict.fromkeys(form.posteriors, form.marginal), **costs)
    priors, densities = zip(*_shares(form), strict=True)
    for name, prior in zip(problem.classes, priors, strict=True):
        if not prior:
            raise ProblemError(
                f"class {name} never occurs, as its probability is 0 at every x; leave it out",
                ("joint" if form.total else "posteriors", name),
            )
    return problem.assuming(priors=priors, densities=densities).assuming(form=form)


def _shares(form: PosteriorForm) -> list[Share]:
    marginal, classes = form.marginal, range(len(form.posteriors))
    if isinstance(marginal, Continuous):
        # What was given comes first, so that a fault in it is named before one in the rest.
        order = sorted(classes, key=lambda k: list(form.posteriors.values())[k] is None)
        found = {k: _curve_share(form, k) for k in order}
        return [found[k] for k in classes]
    at = cache(form.at)
    if isinstance(marginal, Table):
        rows = {x: at(x) for x in marginal.values if marginal(x)}
        return [_table_share(form, {x: row[k] for x, row in rows.items()}) for k in classes]
    assert isinstance(marginal, Discrete)
    shares = [_CountShare(marginal, at, k) for k in classes]
    count = len(marginal.chances)
    while marginal.endless and count < FAR_COUNT:  # The rule decides these counts too.
        at(str(count))
        count += 1 + count // 4
    return [(share.prior, share) for share in shares]


def _table_share(form: PosteriorForm, posterior: Mapping[str, Number]) -> Share:
    marginal = form.marginal
    assert isinstance(marginal, Table)
    joints = [marginal(x) * chance for x, chance in posterior.items() if chance]
    prior = exact.rounded(exact.dot([1] * len(joints), joints))
    scale = Fraction(prior or 1)
    chances = dict.fromkeys(marginal.values, _ZERO)
    for x, chance in posterior.items():
        chances[x] = exact.approximation(marginal(x)) * exact.approximation(chance) / scale
    given = joints if form.total else [*map(marginal, posterior), *posterior.values()]
    return prior, _TableShare(chances, given)


def _curve_share(form: PosteriorForm, k: int) -> Share:
    assert isinstance(form.marginal, Continuous)
    parts = [Part(stretch.formulas[k], stretch.low, stretch.high) for stretch in form.stretches]
    name, given = list(form.posteriors.items())[k]
    try:
        with concerning("posteriors", name):
            return share_of(form.marginal, parts)
    except NegativeCurve as error:
        if given is None and len(form.posteriors) > 2:
            cause = f"the posteriors sum to more than 1 at x = {error.place}"
            raise ProblemError(cause, ("posteriors",)) from None
        name = list(form.posteriors)[1 - k] if given is None else name
        fault = "above 1" if given is None else "negative"
        cause = f"the posterior of class {name} is {fault} at x = {error.place}"
        raise ProblemError(cause, ("posteriors", name)) from None


class _TableShare(Table):
    """Computed probabilities, which the limits on typed numbers do not bind."""

    def __init__(self, probabilities: Mapping[str, Number], given: Sequence[Number]) -> None:
        self.probabilities, self._given = probabilities, given

    @property
    def given_numbers(self) -> Iterable[object]:
        return self._given


class _CountShare(Discrete):
    def __init__(
        self, marginal: Discrete, posteriors: Callable[[str], list[Number]], k: int
    ) -> None:
        self._marginal = marginal
        self._posterior: Callable[[int], Number] = lambda count: posteriors(str(count))[k]
        self._joints = [
            p * self._posterior(n) if p else _ZERO for n, p in enumerate(marginal.chances)
        ]
        self.prior = exact.rounded(exact.dot([1] * len(self._joints), self._joints))

    def split(self, count: int) -> tuple[Fraction, float]:
        factor, exponent = self._marginal.split(count)
        share = exact.approximation(self._posterior(count)) if factor else _ZERO
        return factor * share / Fraction(self.prior), exponent

    @cached_property
    def chances(self) -> tuple[Number, ...]:
        return tuple(joint / self.prior for joint in self._joints)

    @cached_property
    def values(self) -> tuple[str, ...]:
        return self._marginal.values

    @property
    def given_numbers(self) -> Iterable[object]:
        return self._marginal.given_numbers
