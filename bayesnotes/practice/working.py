"""Writing out the solution of a part. Its numbers are all decimals, or all fractions."""

from collections.abc import Iterable
from fractions import Fraction

from bayesnotes.explain import describe_rule
from bayesnotes.explain.writing.numbers import is_exact, tex
from bayesnotes.explain.writing.steps import Block, Display, Step, WorkedSolution
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution

_LINE = 22


def written(steps: Iterable[Step], answer: str) -> str:
    """The key lines of the steps, the steps in full, and then the answer, as Markdown."""
    return brief([WorkedSolution(tuple(steps)).markdown()], answer)


def brief(blocks: Iterable[Block], answer: str) -> str:
    """A solution that is too short to need steps, and then the answer, as Markdown."""
    lines = (block if isinstance(block, str) else block.markdown() for block in blocks)
    return "\n\n".join([*lines, f"**Answer.** {answer}"])


def rule_and_risk(solution: Solution, style: str = "decimal", measure: str = "risk") -> str:
    """The answer of a part that asks for both. `measure` is what the question calls the risk."""
    risk = result(solution.risk, style)
    return f"{describe_rule(solution).markdown()} The {measure} is $R^* {risk}$."


def style_for(*numbers: Number) -> str:
    """Decimals, unless one of the numbers is a fraction that has no short decimal."""
    endless = any(isinstance(n, Fraction) and not is_exact(n, "decimal") for n in numbers)
    return "exact" if endless else "decimal"


def short(number: Number, style: str = "decimal") -> str:
    """The number as TeX: in the style if that is exact, and else a fraction or a closed form."""
    return tex(number, style if is_exact(number, style) else "exact")


def factor(number: Number, style: str = "decimal") -> str:
    """The number as TeX, in brackets if it is negative."""
    return rf"\left({short(number, style)}\right)" if number < 0 else short(number, style)


def result(number: Number, style: str = "decimal") -> str:
    """= or ≈, and the number. An irrational one gets its decimal in any style."""
    if style == "exact" and not isinstance(number, int | Fraction):
        style = "decimal" if r"\Phi" in tex(number) else "both"
    sign = "=" if is_exact(number, style) else r"\approx"
    return f"{sign} {tex(number, style)}"


def average(
    weights: Iterable[Number], terms: Iterable[str], total: Number, style: str = "decimal"
) -> list[str]:
    """The lines of a weighted sum, broken where it would not fit a phone, and its total."""
    pairs = zip(weights, terms, strict=True)
    products = [rf"{short(w, style)} \cdot {term}" for w, term in pairs if w]
    end = result(total, style)
    if len(line := " + ".join(products)) <= _LINE + len(r" \cdot") * len(products):
        return [f"= {line}", end]
    return [f"= {products[0]}", *(rf"\quad + {rest}" for rest in products[1:]), end]


def chain(name: str, lines: Iterable[str]) -> Display:
    """A calculation with `name` in front of its first line."""
    return Display([("" if position else name, line) for position, line in enumerate(lines)])
