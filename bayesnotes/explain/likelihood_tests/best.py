"""The steps to the most powerful test and to the minimax rule."""

import math
from collections.abc import Iterator

from bayesnotes.explain.grid import Grid
from bayesnotes.explain.likelihood_tests.ratio import MOST_ROWS, cell, equals, interval, ratio_step
from bayesnotes.explain.writing.algebra import chain, listed, times, total
from bayesnotes.explain.writing.escape import escape_tex
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.rules import describe_rule
from bayesnotes.explain.writing.setting import Setting, pen_for
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.likelihood_tests.best import Minimax, MostPowerful, RatioTest, cost_lines
from bayesnotes.theory.numbers import Number


def level_steps(test: MostPowerful, style: str | None) -> list[Step]:
    """Use up the level, from the largest ratio down."""
    setting = Setting(test.problem, pen := pen_for(test.problem, style))
    goal = rf"\alpha = {pen.factor(test.level)}"
    lines: list[Working] = [
        "By the Neyman-Pearson lemma, no rule with at most this false-alarm rate has fewer misses "
        f"than a likelihood-ratio test. So lower $t$ until ${goal}$."
    ]
    if test.false_alarm_rate != test.level:
        lines.append(Key("No miss is left before the level is reached, so the test stops there."))
    lines += _threshold(setting, test, goal)
    power = rf"The power is $1 - \beta {equals(pen, 1 - test.miss_rate)}$."
    return [
        ratio_step(setting, test.family, test.threshold),
        step("threshold", "Find the threshold", lines),
        step("solve", "State the test", [*_rule(setting, test), power]),
        *_without_coin(setting, test),
    ]


def minimax_steps(test: Minimax, style: str | None) -> list[Step]:
    """Make the risks of the two classes equal, and find the prior whose Bayes rule that is."""
    setting = Setting(test.problem, pen := pen_for(test.problem, style))
    costs = cost_lines(test.problem)
    sides = [
        total([pen.factor(right), times(pen.factor(extra), rate)])
        for (right, extra), rate in zip(costs, (r"\alpha", r"\beta"), strict=True)
    ]
    first, second = (f"R_{{{label}}}" for label in setting.labels)
    lines: list[Working] = [
        f"In class ${setting.labels[0]}$ a rule has the risk ${first} = {sides[0]}$, and in class "
        f"${setting.labels[1]}$ it has ${second} = {sides[1]}$. Its largest risk over all priors "
        "is the larger of the two."
    ]
    worst = test.least_favourable_priors[1]
    prior = f"{setting.prior(1)} {equals(pen, worst)}"
    reasons: list[Working] = []
    if 0 < test.threshold < math.inf:
        goal = f"{sides[0]} = {sides[1]}"
        lines.append(Key(f"Move $t$ until the two risks are equal: ${goal}$."))
        lines += _threshold(setting, test, goal)
        false_alarm, miss = (pen.factor(extra) for _, extra in costs)
        top = times(false_alarm, f"(1 - {setting.prior(1)})")
        odds = rf"\frac{{{top}}}{{{times(miss, setting.prior(1))}}}"
        reasons = [f"The Bayes rule for a prior has the threshold ${odds}$. Set it equal to $t$."]
    else:
        label = setting.labels[bool(worst)]
        lines.append(
            Key(f"No rule has less risk in class ${label}$ than this test, and that risk decides.")
        )
    answer = [
        *_rule(setting, test),
        Key(f"Its largest risk over all priors is $R {equals(pen, test.risk)}$."),
    ]
    reasons += [
        Key(f"A least favourable prior is ${prior}$."),
        "There the Bayes risk equals $R$, so no rule can have a smaller largest risk.",
    ]
    return [
        ratio_step(setting, test.family, test.threshold),
        step("threshold", "Find the threshold", lines),
        step("solve", "State the rule", answer),
        step("prior", "Find the least favourable prior", reasons),
        *_without_coin(setting, test),
    ]


def _threshold(setting: Setting, test: RatioTest, goal: str) -> Iterator[Working]:
    pen, cut, yes = setting.pen, test.cut, test.family.yes
    found = f"$t {equals(pen, test.threshold)}$"
    if not test.coin:
        can_move = not setting.problem.discrete and 0 < test.threshold < math.inf
        if can_move and 0 < len(test.rule.boundaries) < 5:
            yield "Each rate is an area under one density:"
            yield Display([*_area(setting, test, 0), *_area(setting, test, 1)])
            yield rf"At each boundary that can move, $\Lambda(x) = t$. Solve this with ${goal}$."
        side = r"\ge" if test.chance == 1 else ">"
        where = (
            rf"$\Lambda(x) {side} t$"
            if test.threshold < math.inf
            else f"${setting.density(0)} = 0$"
        )
        yield Key(f"The threshold is {found}: {setting.do(yes)} only where {where}.")
        return
    yield Key(rf"The rates jump at the threshold {found}, so toss a coin where $\Lambda(x) = t$.")
    ends = {r"$\Lambda > t$": cut.above, r"$\Lambda \ge t$": cut.at_least}
    rows = [(k, cell(pen, e.false_alarm_rate), cell(pen, e.miss_rate)) for k, e in ends.items()]
    yield Grid([f"{setting.do(yes, True)} if", r"$\alpha$", r"$\beta$"], rows)
    yield rf"Where $\Lambda(x) = t$, {setting.do(yes)} with probability $\gamma$. Then"
    alpha = _mixed(pen, cut.above.false_alarm_rate, cut.at_least.false_alarm_rate)
    beta = _mixed(pen, cut.above.miss_rate, cut.at_least.miss_rate)
    yield Display([*chain(r"\alpha", alpha), *chain(r"\beta", beta)])
    yield rf"So ${goal}$ gives $\gamma {equals(pen, test.chance)}$."


def _mixed(pen: Pen, never: Number, always: Number) -> list[str]:
    slope = times(pen.factor(max(always - never, never - always)), r"\gamma")
    return [pen.factor(never), "-" * (always < never) + slope]


def _area(setting: Setting, test: RatioTest, truth: int) -> list[tuple[str, ...]]:
    """The rate of the mistakes in one class, as integrals between the boundaries."""
    count = len(test.rule.boundaries)
    names = ["x^*"] if count == 1 else [f"x_{{{n + 1}}}" for n in range(count)]
    ends = [r"-\infty", *names, r"\infty"]
    terms = [
        rf"\int_{{{ends[n]}}}^{{{ends[n + 1]}}} {setting.density(truth)}\,dx"
        for n, action in enumerate(test.rule.actions)
        if action != setting.answers[truth]
    ]
    return chain((r"\alpha", r"\beta")[truth], terms)


def _rule(setting: Setting, test: RatioTest) -> Iterator[Working]:
    pen = setting.pen
    sentence = describe_rule(test.rule, pen.style).markdown()
    if coin := test.coin:
        places = [
            f"$x = {escape_tex(r.value)}$"
            if r.value is not None
            else f"$x$ in ${interval(pen, r.low, r.high)}$"
            for r in coin.regions[:MOST_ROWS]
        ] + ["further places"] * (len(coin.regions) > MOST_ROWS)
        sentence += (
            f" But for {listed(places)}, toss a coin: {setting.do(test.family.yes)} "
            rf"with probability $\gamma {equals(pen, coin.probability)}$."
        )
    yield Key(sentence)
    yield Key(_rates(pen, test.false_alarm_rate, test.miss_rate))


def _rates(pen: Pen, false_alarms: Number, misses: Number) -> str:
    return (
        rf"The false-alarm rate is $\alpha {equals(pen, false_alarms)}$, "
        rf"and the miss rate is $\beta {equals(pen, misses)}$."
    )


def _without_coin(setting: Setting, test: RatioTest) -> Iterator[Step]:
    if not test.coin:
        return
    pen, best = setting.pen, test.without_coin
    if not best:
        reason = "The best rule without a coin is not worked out: too many rules come close to it."
        yield step("without_coin", "Do without the coin", [Key(reason)])
        return
    if not setting.problem.discrete:
        claim = (
            r"Without a coin, split the inputs where $\Lambda(x) = t$. This rule is just as good:"
        )
    else:
        claim = "Among all rules without a coin, this one is the best:"
    lines: list[Working] = [Key(f"{claim} {describe_rule(best.rule, pen.style).clause()}")]
    rates = _rates(pen, best.false_alarm_rate, best.miss_rate)
    if isinstance(test, Minimax):
        rates += f" Its largest risk is $R {equals(pen, best.risk)}$."
    lines.append(Key(rates) if setting.problem.discrete else rates)
    if setting.problem.discrete and best.rule not in (test.rule, test.cut.at_least.rule):
        lines.append("It is neither of the two threshold rules in the table above.")
    yield step("without_coin", "Do without the coin", lines)
