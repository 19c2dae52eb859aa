import pytest

from bayesnotes import (
    Normal,
    PiecewiseLinear,
    Polynomial,
    Problem,
    Triangular,
    Uniform,
    worked_solution,
)
from bayesnotes.theory.densities.kinds.cauchy import Cauchy
from bayesnotes.theory.densities.kinds.exponential import Exponential
from bayesnotes.theory.densities.kinds.laplace import Laplace
from bayesnotes.theory.densities.kinds.rayleigh import Rayleigh

SAW = PiecewiseLinear([(f"{i}/60", 2 * (i % 2)) for i in range(61)])
CASES = {
    # 2·e^(−2x) = e^(−x) at ln 2.
    "exponentials": (Exponential(2), Exponential(1), ["2x − x = ln 2", "F₀(x) = 1 − e^(−2x)"]),
    "Laplace": (Laplace(0, 1), Laplace(2, 1), ["x − (2 − x) = 0", "x = 1", "never equal"]),
    # 3x²/8 = ln 4 at 1.9227.
    "Rayleigh": (Rayleigh(1), Rayleigh(2), ["Divide by x", "x²/2 − x²/8 = ln 4", "±", "1.9227"]),
    # x² + 4 = 2(x² + 1) at ±√2.
    "Cauchy": (Cauchy(0, 1), Cauchy(0, 2), ["x² + 4 = 2x² + 2", "x² = 2"]),
    "parabola": (Polynomial(0, 1, [0, 6, -6]), Uniform(0, 1), ["6x² − 6x + 1 = 0", "[3x² − 2x³]"]),
    "touch": (
        Polynomial(0, 1, [0, 6, -6]),
        Uniform("1/6", "5/6"),
        ["At x = 1/2 two densities touch"],
    ),
    "no algebra": (Normal(0, 1), Triangular(-1, 0, 1), ["solved numerically"]),
    "jump": (Uniform(0, 2), Exponential(1), ["At x = 2, p(x | 0) ends"]),
    # The exponents differ by ln 10⁴ about 4.407 spike widths from 1.
    "spike": (Normal(0, 1), Normal(1, "1e-4"), ["0.9995593 ≤ x ≤ 1.0004407"]),
    "many boundaries": (SAW, Uniform(0, 1), ["60 boundaries", "56 more intervals"]),
}


@pytest.mark.parametrize(("first", "second", "lines"), CASES.values(), ids=CASES)
def test_each_pairing_gets_its_paper_method(first, second, lines):
    text = worked_solution(Problem({"0": first, "1": second}).solve()).text()
    assert [line for line in lines if line not in text] == []
