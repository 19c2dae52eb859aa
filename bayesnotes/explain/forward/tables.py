"""The worked solution for a discrete input: joints, marginal, posterior, decisions and a sum."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction

from bayesnotes.explain.forward import risk, weighting
from bayesnotes.explain.forward.read_off import formulas
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.algebra import Row, chain, listed, product
from bayesnotes.explain.writing.escape import escape_markdown, escape_tex
from bayesnotes.explain.writing.rules import count_runs
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.explain.writing.steps import Display, Key, Step, Working, step
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import Solution

MOST_VALUES = 16
"""Of more values than this, a table shows only those next to a change of decision."""


def table_steps(setting: Setting, solution: Solution) -> list[Step]:
    """The steps from reading off to comparing."""
    return [
        step("read_off", "Read off", _read_off(setting, solution)),
        *([] if setting.ignores_priors else [step("weight", "Weight", _weight(setting, solution))]),
        step("compare", "Compare", _compare(setting, solution)),
    ]


def value_table(
    decisions: Mapping[str, str], header: Sequence[str], cells: Callable[[str], list[str]]
) -> Grid:
    """A row for each value of x, or for those that matter if there are many."""
    values, actions = list(decisions), list(decisions.values())
    rows: list[list[str]] = []
    dots = ["…"] * (len(header) + 1)
    for n, value in enumerate(values):
        near_change = len(set(actions[max(n - 2, 0) : n + 3])) > 1
        if len(values) <= MOST_VALUES or n < 2 or (near_change and len(rows) < MOST_VALUES):
            rows.append([escape_markdown(str(value)), *cells(value)])
        elif rows[-1] != dots:
            rows.append(dots)
    return Grid(["$x$", *header], rows)


def _likelihoods(setting: Setting, x: str) -> list[Number]:
    return [density(x) for density in setting.problem.densities]


def _scores(setting: Setting, x: str) -> dict[str, Number]:
    likelihoods = _likelihoods(setting, x)
    return {
        action: sum(
            (w * p for w, p in zip(setting.weights(action), likelihoods, strict=True) if w),
            Fraction(0),
        )
        for action in setting.actions
    }


def _read_off(setting: Setting, solution: Solution) -> Iterator[Working]:
    yield setting.legend() + r"Write $p(x \mid y)$ for $P(X = x \mid Y = y)$."
    yield from formulas(setting)
    yield likelihood_table(setting, solution.decisions)
    yield from weighting.givens_for_rule(setting)


def likelihood_table(setting: Setting, decisions: Mapping[str, str]) -> Grid:
    """The probability of each value under each class."""
    return value_table(
        decisions,
        [f"${setting.density(k)}$" for k in range(len(setting.labels))],
        lambda x: [setting.pen.cell(p) for p in _likelihoods(setting, x)],
    )


def _weight(setting: Setting, solution: Solution) -> Iterator[Working]:
    pen, problem, classes = setting.pen, setting.problem, range(len(setting.labels))
    share = rf" The share of class ${setting.labels[-1]}$ in it is the posterior $\eta(x)$."
    yield (
        "Multiply each probability by its prior to get the joint probability $P(x, y)$. "
        rf"These add up to the marginal $\mu(x)$.{share if setting.two_class else ''}"
    )
    first = next(x for x in solution.decisions if problem.marginal(x))
    if all(isinstance(p, Fraction) and numbers.is_exact(p) for p in problem.joint(first).values()):
        yield f"At $x = {escape_tex(str(first))}$:"
        yield Display(_first_row(setting, first))

    def cells(x: str) -> list[str]:
        joints, marginal = list(problem.joint(x).values()), problem.marginal(x)
        eta = [pen.cell(joints[-1] / marginal) if marginal else "–"] * setting.two_class
        return [*map(pen.cell, joints), pen.cell(marginal), *eta]

    joints = [f"$P(x, {setting.labels[k]})$" for k in classes]
    yield value_table(
        solution.decisions, [*joints, r"$\mu(x)$", *[r"$\eta(x)$"] * setting.two_class], cells
    )


def _first_row(setting: Setting, x: str) -> list[Row]:
    pen, problem = setting.pen, setting.problem
    joints, marginal = list(problem.joint(x).values()), problem.marginal(x)
    rows = []
    for k, likelihood in enumerate(_likelihoods(setting, x)):
        filled = product(pen(problem.priors[k]), pen(likelihood))
        rows += chain(f"P(x, {setting.labels[k]})", filled, pen(joints[k]))
    rows += chain(r"\mu(x)", [pen(joint) for joint in joints], pen(marginal))
    if setting.two_class:
        share = pen.quotient(joints[1], marginal)
        rows += chain(r"\eta(x)", share, *pen.result(joints[1] / marginal)[-pen.decimals :])
    return rows


def _compare(setting: Setting, solution: Solution) -> Iterator[Working]:
    pen, costs = setting.pen, setting.class_costs
    decided = "Predict" if setting.largest_wins else "Choose"
    if setting.two_class and not setting.ignores_priors and costs and sum(costs):
        threshold = exact.rounded(costs[0] / sum(costs)) if setting.uses_costs else Fraction(1, 2)
        yield from threshold_rule(setting, threshold)

        def verdict(x: str) -> list[str]:
            if not setting.problem.marginal(x):
                return ["–", setting.name(solution.decisions[x])]
            eta = list(setting.problem.posterior(x).values())[1]
            sign = ">" if eta > threshold else "<" if eta < threshold else "="
            comparison = f"{pen.cell(eta)[:-1]} {sign} {pen(threshold)}$"
            return [comparison, setting.name(solution.decisions[x])]

        yield Key(value_table(solution.decisions, [r"$\eta(x)$", decided], verdict))
        return
    if not setting.ignores_priors and setting.zero_one and setting.largest_wins:
        yield "The joint probabilities decide. Write $g_y(x)$ for $P(x, y)$."
    elif not setting.ignores_priors:
        yield from weighting.weighted_curves(setting)
    yield Key(weighting.criterion(setting))
    table = value_table(
        solution.decisions,
        [*(f"${setting.curve(action)}$" for action in setting.actions), decided],
        lambda x: [
            *map(pen.cell, _scores(setting, x).values()),
            setting.name(solution.decisions[x]),
        ],
    )
    yield Key(table)


def threshold_rule(setting: Setting, threshold: Number) -> Iterator[Working]:
    """From which posterior upwards the second of two classes is predicted."""
    pen, (first, second) = setting.pen, setting.answers
    if (label := setting.labels[1]) != "1":  # the lecture's η belongs to class 1
        yield Key(rf"Here $\eta(x)$ is the posterior of class ${label}$.")
    if not setting.uses_costs or not setting.class_costs:
        yield Key(rf"{setting.do(second, capital=True)} iff $\eta(x) \ge {pen(threshold)}$.")
        return
    false_alarm, miss = setting.cost_symbol(0), setting.cost_symbol(1)
    yield (
        rf"The conditional risk is ${miss}\,\eta(x)$ if you predict {setting.name(first)}, and "
        rf"${false_alarm}\,(1 - \eta(x))$ if you predict {setting.name(second)}."
    )
    yield Key(rf"{setting.do(second, capital=True)} iff $\eta(x)$ is at least the threshold")
    top, other = map(pen, setting.class_costs)
    symbols = rf"\frac{{{false_alarm}}}{{{false_alarm} + {miss}}}"
    value = pen(threshold) if pen.dots else pen.result(threshold)[0]
    yield Key(Display(chain(symbols, rf"\frac{{{top}}}{{{top} + {other}}}", value)))


def ties_and_gaps(solution: Solution) -> Iterator[str]:
    """The values at which the decision is a matter of convention."""
    ties, gaps = (
        [f"$x = {escape_tex(str(region.value))}$" for region in regions]
        for regions in (solution.ties, solution.gaps)
    )
    if ties:
        yield f"There is a tie at {_some(ties)}: another prediction would be just as good."
    if gaps:
        yield f"No class ever gives {_some(gaps, 'or')}, so the prediction there does not matter."


def _some(items: list[str], last: str = "and") -> str:
    return listed(items if len(items) <= 6 else [*items[:5], f"{len(items) - 5} more"], last)


def add_up(setting: Setting, solution: Solution) -> Step:
    """The risk as a sum over the values."""
    return step("integrate", "Add up", _add_up(setting, solution))


def adding_joints(setting: Setting, solution: Solution) -> str:
    """The sentence that says which joint probabilities make up the risk."""
    if setting.zero_one:
        what = "the joint probabilities of the classes that you did not predict"
    else:
        what = "cost × joint probability for what you predict"
    return f"At each $x$, take {what}, and add up. {risk.true_weights(setting, solution)}".strip()


def _add_up(setting: Setting, solution: Solution) -> Iterator[Working]:
    problem, decisions = setting.problem, solution.decisions
    counted = not all(density.tabulated for density in problem.densities)
    if counted or len(decisions) > MOST_VALUES or not isinstance(solution.risk, Fraction):
        yield from _add_up_by_outcome(setting, solution)
        return
    outcomes = [
        (setting.cost(k, action), joint, name != action)
        for x, action in decisions.items()
        for k, (name, joint) in enumerate(
            zip(setting.answers, problem.joint(x).values(), strict=True)
        )
        if joint
    ]
    yield from weighting.givens_for_risk(setting)
    yield adding_joints(setting, solution)
    pen = setting.pen
    filled = [product(pen(cost), pen(joint)) for cost, joint, _ in outcomes if cost]
    values = [pen(cost * joint) for cost, joint, _ in outcomes if cost]
    sides = [filled, values, *pen.result(solution.risk)]
    yield Key(Display(chain(risk.risk_symbol(solution), *sides)))
    if setting.has_separate_error:
        yield "For the probability of an error, leave out the costs."
        wrong = [pen(joint) for _, joint, is_wrong in outcomes if is_wrong]
        yield Display(chain(r"P(\text{error})", wrong, *pen.result(solution.error)))


def _add_up_by_outcome(setting: Setting, solution: Solution) -> Iterator[Working]:
    runs = count_runs(solution.rule)

    def sums(truth: int, action: str) -> list[list[str]]:
        spans = [(first, last) for first, last, chosen in runs if chosen == action]
        if not 0 < len(spans) <= 3:
            return []
        terms = []
        for first, last in spans:
            label, limits = setting.labels[truth], f"_{{x = {first}}}^{{{numbers.tex(last)}}}"
            single = rf"p({first} \mid {label})"
            terms.append(single if first == last else rf"\sum{limits} {setting.density(truth)}")
        return [terms]

    method = r"Each is the sum of $p(x \mid y)$ over the values with that decision."
    yield from risk.from_masses(setting, solution, sums, [method])
