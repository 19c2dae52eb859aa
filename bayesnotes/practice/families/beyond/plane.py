"""Tasks on two Gaussians in the plane: a line for one covariance, and a conic for two."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from statistics import NormalDist

from bayesnotes import MultivariateNormal, MultivariateProblem
from bayesnotes.explain import worked_solution
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.multivariate.plane import plane_figure
from bayesnotes.explain.writing.numbers import tex
from bayesnotes.explain.writing.steps import Block, Display
from bayesnotes.practice import fields, slips
from bayesnotes.practice.families.beyond.givens import CHAPTER
from bayesnotes.practice.family import Dice, Family, Kind
from bayesnotes.practice.parts import EASY, HARDER
from bayesnotes.practice.slips import Mistake
from bayesnotes.practice.task import Field, Part, Task
from bayesnotes.practice.working import brief, result, written
from bayesnotes.theory.multivariate.gaussians import GaussianAnalysis
from bayesnotes.theory.multivariate.quadratic import Quadratic
from bayesnotes.theory.numbers import Number

_SECTION = f"{CHAPTER}/several-inputs/#plane"
_SKILL = "skill-plane"

NOT_INVERTED = Mistake(
    "Covariance not inverted",
    r"used $\Sigma$ in place of $\Sigma^{-1}$",
    "Invert the matrix first: a direction with a large variance counts less.",
    _SECTION,
)
CORRELATION_LEFT_OUT = Mistake(
    "Correlation left out",
    r"used only the diagonal of $\Sigma$",
    "Invert the whole matrix: swap the two entries of the diagonal, change the sign of the "
    "others, and divide by the determinant.",
    _SECTION,
)
DETERMINANT_LEFT_OUT = Mistake(
    "Determinant left out",
    r"left out $-\tfrac{1}{2} \ln \det \Sigma_y$",
    "This term cancels only if the two determinants are equal.",
    _SECTION,
)
CLASSES_SWAPPED = Mistake(
    "Classes swapped",
    "subtracted in the other order",
    "Take class 1 minus class 0. Then a positive value means: predict 1.",
    _SECTION,
)
ALWAYS_A_LINE = Mistake(
    "Squares cancelled wrongly",
    "let the squares cancel",
    "They cancel iff the two covariances are equal.",
    f"{CHAPTER}/several-inputs/#quadratic-discriminant",
)
WHOLE_DISTANCE = Mistake(
    "Distance not halved",
    r"put $\Delta$ into $\Phi$",
    r"The boundary is halfway between the means, so use $\Delta / 2$.",
    _SECTION,
)
ROOT_LEFT_OUT = Mistake(
    "Square root left out", r"stopped at $\Delta^2$", "Take its square root.", _SECTION
)

Pair = tuple[int, ...]
Covariance = tuple[int | Fraction, ...]
"""The variance of x₁, the covariance, and the variance of x₂."""

_HALF = Fraction(1, 2)
_PRIORS = tuple(map(Fraction, ["1/2", "1/2", "1/3", "2/3", "1/4", "3/4"]))
_SHAPES = ("line", "ellipse", "parabola", "hyperbola", "two lines")
_LINEAR = {(0,): ("w_1", "x_1"), (1,): ("w_2", "x_2"), (): ("w_0", "")}
_SQUARES = {(0, 0): ("A", "x_1^2"), (1, 1): ("C", "x_2^2")}
_LEAD = r"d_1(x) - d_0(x)"


@dataclass(frozen=True)
class Parameters:
    """A mean and a covariance for each class, the prior of class 1, and the point of (b)."""

    means: tuple[Pair, ...]
    covariances: tuple[Covariance, ...]
    prior: Fraction
    point: Pair

    @property
    def normals(self) -> list[MultivariateNormal]:
        pairs = zip(self.means, self.covariances, strict=True)
        return [MultivariateNormal(mean, [[a, b], [b, c]]) for mean, (a, b, c) in pairs]

    @cached_property
    def problem(self) -> MultivariateProblem:
        priors = [1 - self.prior, self.prior]
        return MultivariateProblem(dict(enumerate(self.normals)), priors=priors)

    @cached_property
    def analysis(self) -> GaussianAnalysis:
        """Quicker than a solution, as it works out no risk until it is asked."""
        return GaussianAnalysis(self.problem, tuple(self.normals))

    @property
    def lead(self) -> Quadratic:
        """The discriminant of class 1 minus that of class 0."""
        (boundary,) = self.analysis.boundaries
        assert boundary.equation
        return boundary.equation

    @property
    def distance(self) -> Number:
        assert self.analysis.distance
        return self.analysis.distance


def _draw_point(dice: Dice, low: int = -1, high: int = 3) -> Pair:
    return dice.between(low, high), dice.between(low, high)


@cache
def _slanted(distance: int) -> list[tuple[Covariance, Pair]]:
    """Small covariances, with gaps of this length between the means and a slanted boundary."""
    found: list[tuple[Covariance, Pair]] = []
    variances, gaps = range(1, 7), (-4, -3, -2, -1, 1, 2, 3, 4)
    for a, b, c in product(variances, gaps[1:-1], variances):
        if 0 < (determinant := a * c - b * b) <= 16:
            for u, v in product(gaps, gaps):
                across, up = c * u - b * v, a * v - b * u
                if across and up and u * across + v * up == determinant * distance**2:
                    found.append(((a, b, c), (u, v)))
    return found


def draw_line(dice: Dice) -> Parameters:
    """One covariance, under which the means are 1, 2 or 3 apart."""
    covariance, (u, v) = dice.pick(_slanted(dice.pick([1, 2, 2, 2, 3, 3])))
    x, y = _draw_point(dice, 0, 1)
    means = (x, y), (x + u, y + v)
    return Parameters(means, (covariance,) * 2, dice.pick(_PRIORS), _draw_point(dice))


def draw_conic(dice: Dice) -> Parameters:
    """Two different diagonal covariances. Each input has the larger variance in either class."""
    first = dice.shuffled([1, dice.pick([2, 4])])
    second = dice.pick([(2, 2), (1, 1), (1, 2), (2, 1), (1, 4), (4, 1), (2, 4), (4, 2)])
    variances = zip(*dice.shuffled([first, second]), strict=True)
    means = dice.shuffled([(0, 0), _draw_point(dice, 0, 2)])
    covariances = tuple((a, 0, c) for a, c in variances)
    return Parameters(means, covariances, dice.pick(_PRIORS[:4]), _draw_point(dice))


def build(given: Parameters) -> Task | None:
    """The task, if there is a boundary, and the point is near it but clearly on one side."""
    if given.lead.shape == "none" or given.point in given.means:
        return None
    if not 0.3 < abs(float(given.lead(_read(given.point)))) < 3:
        return None
    shared = len({*given.covariances}) == 1
    matrices = [
        (
            r"\Sigma" if shared else rf"\Sigma_{y}",
            rf"= \begin{{pmatrix}} {a} & {b} \\ {b} & {c} \end{{pmatrix}}",
        )
        for y, (a, b, c) in enumerate(given.covariances[: 1 if shared else 2])
    ]
    means = " and ".join(rf"$\mu_{y} = {mean}$" for y, mean in enumerate(given.means))
    intro = f"The input $x = (x_1, x_2)$ is Gaussian in each class. The means are {means}. "
    intro += "Both classes have the covariance" if shared else "The covariances are"
    intro += f"\n\n{Display(matrices).markdown()}\n\n"
    intro += rf"Class 1 has the prior $\pi_1 = {tex(given.prior)}$. Use the 0-1 loss."
    parts = _boundary_part(given), _point_part(given)
    return Task(
        title="Two Gaussians with one covariance" if shared else "Two Gaussians, two covariances",
        intro=intro,
        parts=(*parts, _error_part(given)) if shared else parts,
    )


def _read(point: Pair) -> list[Fraction]:
    return list(map(Fraction, point))


def _misread_covariances(given: Parameters) -> Iterator[tuple[Mistake, Parameters]]:
    inverses = tuple(
        tuple(Fraction(n, a * c - b * b) for n in (c, -b, a)) for a, b, c in given.covariances
    )
    yield NOT_INVERTED, replace(given, covariances=inverses)
    diagonal = tuple((a, 0, c) for a, _, c in given.covariances)
    if diagonal != given.covariances:
        yield CORRELATION_LEFT_OUT, replace(given, covariances=diagonal)


def _misread_leads(given: Parameters, lead: Quadratic) -> Iterator[tuple[Mistake, Quadratic]]:
    first, second = (a * c - b * b for a, b, c in given.covariances)
    half_log = math.log(second / first) / 2
    yield CLASSES_SWAPPED, lead - lead - lead
    yield slips.PRIORS_LEFT_OUT, lead + math.log((1 - given.prior) / given.prior)
    yield DETERMINANT_LEFT_OUT, lead + half_log
    for mistake, misread in _misread_covariances(given):
        # The determinants stay those of the given covariances.
        yield mistake, misread.lead + (-2 * half_log if mistake is NOT_INVERTED else 0)


def _boundary_part(given: Parameters) -> Part:
    lead, solution = given.lead, given.problem.solve()
    straight, misread = lead.shape == "line", list(_misread_leads(given, lead))
    names = _LINEAR if straight else _SQUARES | _LINEAR
    asked: list[Field] = [
        fields.number_field(
            f"a-{letter.lower().replace('_', '')}",
            f"${letter}$",
            _HALF,
            lead.terms[term],
            [mistake.giving(wrong.terms[term]) for mistake, wrong in misread],
        )
        for term, (letter, _) in names.items()
    ]
    form = " + ".join(f"{letter} {power}".strip() for letter, power in names.values())
    question = rf"Let $d_y(x) = \ln(\pi_y \, p(x \mid y))$. Write ${_LEAD}$ in this form:"
    question += f"\n\n$$\n{form}\n$$\n\nThe decision boundary is where this is 0."
    answer = ", ".join(
        f"${letter} {result(lead.terms[term], 'exact')}$" for term, (letter, _) in names.items()
    )
    if not straight:
        right = (_SHAPES.index(lead.shape),)
        asked.append(
            fields.choice_field(
                "a-shape",
                "The shape of the boundary",
                _HALF,
                _SHAPES,
                right,
                [ALWAYS_A_LINE.giving((0,))],
            )
        )
        question += " What is its shape?"
        answer += f". The shape: {lead.shape}"
    return Part(
        label="a",
        skill=_SKILL,
        level="harder",
        question=question,
        hint=r"Invert each covariance. Then multiply out $-\tfrac{1}{2}(x - \mu_y)^T \Sigma_y^{-1} "
        r"(x - \mu_y)$, and add $\ln \pi_y - \tfrac{1}{2} \ln \det \Sigma_y$.",
        fields=tuple(asked),
        solution=written(worked_solution(solution, "exact").steps[:-1], f"{answer}."),
        figure=None if straight else plane_figure(solution, [given.point]),
    )


def _point_part(given: Parameters) -> Part:
    lead, point = given.lead, _read(given.point)
    posterior, action = given.problem.posterior(point)["1"], given.problem.at(point).action
    misread = [(it, float(wrong(point))) for it, wrong in _misread_leads(given, lead)]
    wrong = [it.giving(1 / (1 + math.exp(-value))) for it, value in misread]
    value = lead(point)
    working: list[Block] = [
        f"Put $x = {given.point}$ into $s = {_LEAD}$ from (a):",
        Display([("s", result(value, "exact"))]),
        f"This is {'positive' if value > 0 else 'negative'}, so the prediction is {action}. "
        "It is also the logarithm of the odds of class 1. So",
        Display([(r"P(Y = 1 \mid x)", rf"= \frac{{1}}{{1 + e^{{-s}}}} {result(posterior)}")]),
    ]
    return Part(
        label="b",
        skill=_SKILL,
        level="easy",
        question=f"What does the Bayes classifier predict at $x = {given.point}$, and what is the "
        "posterior of class 1 there?",
        hint=f"${_LEAD}$ is the logarithm of the odds of class 1.",
        fields=(
            fields.choice_field(
                "b-prediction",
                "The prediction",
                EASY / 2,
                ("0", "1"),
                (int(action),),
                (it.giving((int(s > 0),)) for it, s in misread),
            ),
            fields.number_field("b-posterior", r"$P(Y = 1 \mid x)$", EASY / 2, posterior, wrong),
        ),
        solution=brief(working, rf"Predict {action}, with $P(Y = 1 \mid x) {result(posterior)}$."),
    )


def _error_part(given: Parameters) -> Part:
    even, phi = replace(given, prior=_HALF), NormalDist().cdf
    solution, misread = even.problem.solve(), list(_misread_covariances(even))
    distance, error = even.distance, solution.risk
    assert error
    distances = [(it, wrong.distance) for it, wrong in misread] + [(ROOT_LEFT_OUT, distance**2)]
    errors = [it.giving(phi(-float(wrong) / 2)) for it, wrong in distances]
    errors.append(WHOLE_DISTANCE.giving(phi(-float(distance))))
    table = Grid(
        ["$z$", r"$\Phi(z)$"], [(f"${n / 2:g}$", f"${phi(n / 2):.4f}$") for n in range(1, 5)]
    )
    return Part(
        label="c",
        skill=_SKILL,
        level="harder",
        question=r"Find the Mahalanobis distance $\Delta$ between the means. What is the Bayes "
        rf"error if the priors are equal? You may use $\Phi(-z) = 1 - \Phi(z)$."
        f"\n\n{table.markdown()}",
        hint=r"$\Delta^2 = (\mu_1 - \mu_0)^T \Sigma^{-1} (\mu_1 - \mu_0)$. The error is that of "
        r"two Gaussians with one input and variance 1, whose means are $\Delta$ apart.",
        fields=(
            fields.number_field(
                "c-distance",
                r"$\Delta$",
                HARDER / 2,
                distance,
                [it.giving(d) for it, d in distances],
            ),
            fields.number_field("c-error", "The error $R^*$", HARDER / 2, error, errors),
        ),
        solution=written(
            worked_solution(solution, "decimal").steps[-1:],
            rf"$\Delta = {tex(distance)}$, and $R^* = \Phi(-\Delta / 2) {result(error)}$.",
        ),
    )


FAMILY = Family(
    id="plane",
    title="Gaussians in the plane",
    summary="The equation and the shape of the boundary, a decision, and the error.",
    link=_SECTION,
    position=12,
    exam_shaped=False,
    optional=True,
    kinds=(Kind(draw_line, build, count=12), Kind(draw_conic, build, "conic", 8)),
)
