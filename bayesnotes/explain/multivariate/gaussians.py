"""The worked solution for Gaussians of several inputs: discriminants, boundaries and the risk."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import (
    LINE_WIDTH,
    chain,
    listed,
    product,
    sum_rows,
    times,
    total,
)
from bayesnotes.explain.writing.escape import escape_markdown, escape_tex
from bayesnotes.explain.writing.pen import Pen, pen_suiting
from bayesnotes.explain.writing.plain_text import plain_formula, width
from bayesnotes.explain.writing.setting import quoted
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.multivariate.gaussians import Boundary, GaussianAnalysis
from bayesnotes.theory.multivariate.problem import MultivariateSolution
from bayesnotes.theory.multivariate.quadratic import Quadratic, Square
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution

_LARGEST_MATRIX = 4
_MOST_BOUNDARIES = 10
_SHAPES = {
    "point": "The square cancels, so the boundary is one **point**.",
    "two points": "The square stays, and the boundary is **two points**.",
    "line": "The squares cancel, so the boundary is a **line**.",
    "hyperplane": "The squares cancel, so the boundary is flat: a **hyperplane**.",
    "quadric": "The squares do not cancel, so the boundary is a **quadric**.",
    "ellipse": "The boundary is an **ellipse**.",
    "parabola": "The boundary is a **parabola**.",
    "hyperbola": "The boundary is a **hyperbola**.",
    "two lines": "This has two linear factors, so the boundary is **two lines**.",
}


@dataclass(frozen=True)
class NamedMatrix:
    """A displayed matrix with its symbol, both in TeX."""

    symbol: str
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        """The matrix between double dollar signs."""
        body = r" \\ ".join(map(" & ".join, self.rows))
        return f"$$\n{self.symbol} = \\begin{{pmatrix}} {body} \\end{{pmatrix}}\n$$"

    def text(self) -> str:
        """The matrix as a list of its rows."""
        rows = ", ".join(f"[{', '.join(map(plain_formula, row))}]" for row in self.rows)
        return f"    {plain_formula(self.symbol)} = [{rows}]"


def gaussian_steps(solution: MultivariateSolution, style: str | None = None) -> list[Step]:
    """Invert, take logs, compare, and integrate."""
    gaussians = solution.gaussians
    assert gaussians is not None
    given = [*gaussians.problem.priors]
    given += [x for bell in gaussians.normals for row in (bell.mean, *bell.cov) for x in row]
    writer = _Writer(gaussians, pen_suiting(given, style))
    # Independent inputs have a step before these, which says how the priors were read.
    readings = () if solution.problem.inputs else solution.problem.readings
    first = [*(Key(escape_markdown(sentence)) for sentence in readings), *writer.inverses()]
    return [
        step("read_off", "Invert the covariances", first),
        step("compare", "Take logs", writer.discriminants()),
        step("solve", "Compare", writer.boundaries()),
        step("integrate", "The risk", writer.risk()),
    ]


@dataclass(frozen=True)
class _Writer:
    gaussians: GaussianAnalysis
    pen: Pen

    def inverses(self) -> Iterator[Working]:
        normals, classes = self.gaussians.normals, self.gaussians.problem.classes
        shared = len({bell.cov for bell in normals}) == 1
        for name, bell in list(zip(classes, normals, strict=True))[: 1 if shared else None]:
            sigma = r"\Sigma" if shared else rf"\Sigma_{{{escape_tex(name)}}}"
            who = "All classes have one covariance, with" if shared else f"Class {quoted(name)} has"
            shown = bell.size <= _LARGEST_MATRIX
            determinant = self.pen.equal(bell.determinant)
            yield rf"{who} $\det {sigma} {determinant}${' and' if shown else '.'}"
            if shown:
                yield NamedMatrix(f"{sigma}^{{-1}}", self._entries(bell.precision))

    def _entries(self, matrix: Square) -> list[list[str]]:
        return [[self.pen.limit(entry) for entry in row] for row in matrix]

    def discriminants(self) -> Iterator[Working]:
        yield (
            r"The discriminant of a class is $\ln(\pi_y\,p(x \mid y))$, "
            r"without the term in $2\pi$ that all classes share:"
        )
        square = r"-\tfrac{1}{2}(x - \mu_y)^T \Sigma_y^{-1} (x - \mu_y)"
        terms = [r"\ln \pi_y", r"-\tfrac{1}{2} \ln \det \Sigma_y", square]
        yield Display(chain("d_y(x)", terms))
        yield "Put in the numbers and multiply out."
        for name in self.gaussians.problem.classes:
            if discriminant := self.gaussians.discriminants.get(name):
                yield Display(chain(_d(name), self._summands(discriminant)))
            else:
                yield f"Class {quoted(name)} has prior 0, so it plays no part."

    def _summands(self, polynomial: Quadratic) -> list[str]:
        """The terms, with the constant in its parts, so that a line may break between them."""
        constant, varying = (
            polynomial.constant,
            Quadratic(polynomial.square, polynomial.linear, Fraction(0)),
        )
        parts: list[Number] = [constant]
        if isinstance(constant, exact.ClosedForm):
            logs = (exact.ClosedForm(Fraction(0), (term,)) for term in constant.terms)
            parts = [constant.constant, *logs]
        return [*varying.summands(self.pen.factor), *map(self.pen.factor, parts)]

    def boundaries(self) -> Iterator[Working]:
        found = self.gaussians.boundaries
        if len(found) != 1:
            yield Key(
                "Take the action with the smallest conditional risk. "
                "A boundary between two actions counts only where no third one is better."
            )
        for boundary in found[:_MOST_BOUNDARIES]:
            yield from self._boundary(boundary)
        if len(found) > _MOST_BOUNDARIES:
            yield f"The other {len(found) - _MOST_BOUNDARIES} pairs are compared in the same way."
        if len(found) > 1 and (line := self.gaussians.on_a_line):
            unused = [self._who(a) for a in line.problem.actions if a not in line.rule.actions]
            if unused:
                yield Key(f"Taken together, the rule does without {listed(unused)}.")

    def _boundary(self, boundary: Boundary) -> Iterator[Working]:
        first, second = map(self._who, boundary.actions)
        beats = f"{second[0].upper()}{second[1:]} is better than {first}"
        gains = self._gains(*boundary.actions)
        if boundary.equation:
            if len(gains) == 2:
                against, favouring = sorted(gains, key=gains.__getitem__)
                ratio = -gains[favouring] / gains[against]
                odds = "0" if ratio == 1 else self.pen.ln(stand_in(ratio))
                if ratio != 1:
                    gain, loss = (
                        self.pen.factor(abs(stand_in(gains[name]))) for name in (favouring, against)
                    )
                    yield (
                        f"Against {first}, {second} saves ${gain}$ if class {quoted(favouring)} is "
                        f"true, and costs ${loss}$ more if class {quoted(against)} is."
                    )
                lead = total([_d(favouring), f"-{_d(against)}", odds])
                yield Key(f"{beats} iff ${lead} > 0$, that is, iff", f"{beats} iff")
            else:
                yield Key(
                    f"Add up the classes with the same density, and take logs. {beats} iff",
                    f"{beats} iff",
                )
            yield Key(Display(_positive(self._summands(boundary.equation))))
            yield from self._shape(boundary.equation, first, second)
        elif boundary.shape == "no conic":
            terms = [times(self.pen.factor(g), f"e^{{{_d(name)}}}") for name, g in gains.items()]
            yield Key(f"{beats} iff")
            yield Key(Display(_positive(terms)))
            yield Key("Logs do not simplify such a sum: in general it gives **no conic**.")
        elif boundary.weights:
            better, worse = (
                (second, first) if min(boundary.weights.values()) > 0 else (first, second)
            )
            yield Key(f"At every $x$, {better} is better than {worse}: they have **no boundary**.")
        else:
            yield Key(f"At every $x$, {first} and {second} are equally good.")

    def _gains(self, first: str, second: str) -> dict[str, Number]:
        """What the second action saves, for each class where it makes a difference."""
        problem = self.gaussians.problem
        a, b = problem.actions.index(first), problem.actions.index(second)
        rows = zip(problem.classes, problem.priors, problem.loss, strict=True)
        return {name: row[a] - row[b] for name, prior, row in rows if prior and row[a] != row[b]}

    def _shape(self, equation: Quadratic, first: str, second: str) -> Iterator[Working]:
        if equation.shape == "none":
            is_positive = any(row[n] > 0 for n, row in enumerate(equation.square))
            sign, best = ("negative", second) if is_positive else ("positive", first)
            yield Key(f"This is never {sign}, so {best} is never worse: there is **no boundary**.")
            return
        verdict = _SHAPES[equation.shape]
        if equation.shape in ("ellipse", "parabola", "hyperbola"):
            (a, half), (_, c) = equation.square
            test = 4 * (half * half - a * c)
            sign = "" if test == 0 else " > 0" if test > 0 else " < 0"
            form = "A x_1^2 + B x_1 x_2 + C x_2^2"
            yield Key(
                f"In ${form}$, you have $B^2 - 4AC {self.pen.equal(test)}{sign}$. {verdict}",
                verdict,
            )
        else:
            yield Key(verdict)

    def _who(self, action: str) -> str:
        is_class = action in self.gaussians.problem.classes
        return f"{'predicting' if is_class else 'choosing'} {quoted(action)}"

    def risk(self) -> Iterator[Working]:
        risk, line = self.gaussians.risk, self.gaussians.on_a_line
        if risk is None:
            yield Key(self.gaussians.reason)
        elif line and line.boundaries and self.gaussians.distance:
            yield from self._along(line, self.gaussians.distance)
        elif isinstance(risk, float) and not line:
            yield (
                r"Hold $x_1$ fixed. Then each class is a Gaussian in $x_2$, and $\Phi$ gives its "
                "mass in each region. The integral over $x_1$ is left, and is done numerically."
            )
            digits = 7 if 1e-5 <= abs(risk) < 1e5 else None
            yield Key(rf"The Bayes risk is $R^* \approx {numbers.tex(risk, 'decimal', digits)}$.")
        else:
            yield Key(f"The Bayes risk is $R^* {self.pen.equals(risk)}$.")

    def _along(self, line: Solution, distance: Number) -> Iterator[Working]:
        problem, pen = self.gaussians.problem, self.pen
        first, second = problem.classes
        zero, one = (rf"\mu_{{{escape_tex(name)}}}" for name in problem.classes)
        gap = f"({one} - {zero})"
        yield "With one covariance, only one direction matters. Measure the distance of the means:"
        squared = rf"{gap}^T \Sigma^{{-1}} {gap}"
        yield Key(Display(chain(r"\Delta^2", squared, *pen.result(distance * distance))))
        yield (
            rf"The score $t = {gap}^T \Sigma^{{-1}} (x - {zero}) / \Delta$ is a Gaussian with "
            rf"variance 1. Its mean is 0 in class {quoted(first)}, "
            rf"and $\Delta {pen.equals(distance)}$ "
            f"in class {quoted(second)}. So this is a problem with one input. Its rule changes at "
            f"{listed([f'$t {pen.equals(t)}$' for t in line.boundaries])}. Add up prior times "
            "loss times mass:"
        )
        cells = zip(
            pairwise([-math.inf, *line.boundaries, math.inf]), line.rule.actions, strict=True
        )
        terms = [
            product(pen.factor(prior), pen.factor(loss), _mass(low - mean, high - mean))
            for (low, high), action in cells
            for prior, row, mean in zip(
                problem.priors, problem.loss, (Fraction(0), distance), strict=True
            )
            if (loss := row[problem.actions.index(action)])
        ]
        (_, start), *rest = sum_rows(r"\approx", terms, LINE_WIDTH - 2)
        yield Display([("R^*", start), *rest])
        yield Key(f"The Bayes risk is $R^* {pen.equals(line.risk)}$.")


def _d(name: str) -> str:
    return f"d_{{{escape_tex(name)}}}(x)"


def _positive(terms: Sequence[str]) -> list[tuple[str, ...]]:
    *rows, (_, last) = sum_rows("", terms)
    fits = width(last) < LINE_WIDTH - 4
    return [*rows, *([("", f"{last} > 0")] if fits else [("", last), ("", r"\quad > 0")])]


def _mass(low: Number, high: Number) -> str:
    """The standard Gaussian's mass between two scores, as a look-up in a table."""

    def phi(z: Number) -> str:
        return rf"\Phi({numbers.tex(z, 'decimal')})"

    if low == -math.inf or high == math.inf:
        return phi(high if low == -math.inf else -low)
    return f"{phi(high)} - {phi(low)}"
