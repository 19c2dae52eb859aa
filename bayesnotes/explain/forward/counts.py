"""The worked solution for counts whose likelihood ratio is start · base^x: a threshold."""

import math
from collections.abc import Iterator

from bayesnotes.explain.forward import action_pairs, read_off, weighting
from bayesnotes.explain.forward.action_pairs import Duel
from bayesnotes.explain.writing.algebra import Row, chain, product, total
from bayesnotes.explain.writing.pen import about
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.densities.discrete import Discrete, Growth
from bayesnotes.theory.solve.solver import Solution


def growths(setting: Setting, solution: Solution) -> list[tuple[Duel, Growth]]:
    """The likelihood ratios that settle the rule; none unless each is of that form."""
    found = [action_pairs.duel_of(setting, *pair) for pair in action_pairs.pairs(setting, solution)]
    ratios = [(duel, growth) for duel in found if duel and (growth := _growth(setting, duel))]
    return ratios if len(ratios) == len(found) else []


def _growth(setting: Setting, duel: Duel) -> Growth | None:
    one, other = (setting.problem.densities[k] for k in duel.classes)
    return one.growth(other, setting.pen) if isinstance(one, Discrete) and one != other else None


def count_steps(setting: Setting, ratios: list[tuple[Duel, Growth]]) -> list[Step]:
    """The steps from reading off to comparing."""
    opening = setting.legend() + r"Write $p(x \mid y)$ for $P(X = x \mid Y = y)$."
    given = [opening, *read_off.formulas(setting), *weighting.givens_for_rule(setting)]
    return [
        step("read_off", "Read off", given),
        *weighting.weight(setting),
        step("compare", "Compare", action_pairs.by_ratio(setting, [duel for duel, _ in ratios])),
    ]


def thresholds(setting: Setting, ratios: list[tuple[Duel, Growth]]) -> Iterator[Working]:
    """Each inequality, solved for x by taking logs."""
    for duel, ratio in ratios:
        between = action_pairs.between(setting, duel.actions)
        yield f"{between}In the ratio, {ratio.cancelled} cancels:"
        powers = product(ratio.start, setting.pen.power(ratio.base))
        yield Display(chain(setting.ratio(*duel.classes[::-1]), powers))
        flips = f" Dividing by ${setting.pen.ln(ratio.base)} < 0$ reverses the inequality."
        wins = f"{action_pairs.wins(setting, duel)} iff"
        yield Key(f"Take logs.{flips * (ratio.base < 1)} So {wins}", f"In logs, {wins}")
        yield Key(Display(_in_logs(setting, duel, ratio)))
    yield "A count is a whole number, which gives the rule."


def _in_logs(setting: Setting, duel: Duel, ratio: Growth) -> list[Row]:
    threshold, slope = duel.threshold, setting.pen.ln(ratio.base)
    level = "0" if threshold == 1 else setting.pen.ln(threshold)
    moved = ratio.log_start[1:] if ratio.log_start[0] == "-" else f"-{ratio.log_start}"
    value = (math.log(threshold) - ratio.log_start_value) / math.log(ratio.base)
    sign = r"\ge" if ratio.base > 1 else r"\le"
    return [
        (total([rf"x\,{slope}", ratio.log_start]), rf"\ge {level}"),
        ("x", rf"{sign} \frac{{{total([level, moved])}}}{{{slope}}}"),
        ("", about(round(value, 10))),
    ]
