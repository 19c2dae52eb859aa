"""Backward parts on three classes: the priors, costs or loss behind a stated rule."""

from bayesnotes import Problem
from bayesnotes.explain import describe_rule, worked_solution
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.steps import Key, step
from bayesnotes.practice import fields
from bayesnotes.practice.parts import BACKWARDS
from bayesnotes.practice.task import FitField, Part
from bayesnotes.practice.working import short, written
from bayesnotes.theory.backward.rule_fitting import RuleAnswer
from bayesnotes.theory.numbers import Number

CLASSES = "ABC"


def for_each_class(symbol: str, values: tuple[Number, ...], style: str = "decimal") -> str:
    """A value for each class, in a sentence. `symbol` is the name of a TeX command."""
    pairs = zip(CLASSES, values, strict=True)
    a, b, c = (f"$\\{symbol}_{y} = {short(value, style)}$" for y, value in pairs)
    return f"{a}, {b} and {c}"


def _fitting_part(answer: RuleAnswer, ask: str, hint: str, field: FitField, solution: str) -> Part:
    return Part(
        label="c",
        skill="guide-three-classes",
        level="backwards",
        question=f"Here is another rule: {describe_rule(answer.rule).clause()}\n\n{ask} "
        "Many answers are right, and you need only one.",
        hint=hint,
        fields=(field,),
        solution=solution,
    )


def weights_part(answer: RuleAnswer) -> Part:
    """Priors, or one cost for each class, that give the rule."""
    if answer.unknown == "priors":
        ask, label, symbol = "Find priors for which it is the MAP rule.", "The priors", "pi"
    else:
        ask = "Let the priors be equal, and let a right prediction cost 0. For each class, find a "
        ask += "cost of getting it wrong, so that this is the Bayes classifier."
        label, symbol = "The cost of getting each class wrong", "ell"
    field = fields.fit_field("c-fit", label, BACKWARDS, answer)
    hint = "At each $x$, prior × cost × likelihood must be largest for the predicted class. "
    hint += "Write this as inequalities."
    choice = f"One choice is {for_each_class(symbol, field.example, 'exact')}."
    solution = written(worked_solution(answer).steps[1:], choice)
    return _fitting_part(answer, ask, hint, field, solution)


def loss_part(equal: Problem, dropped: int, stand_in: int, other: int) -> Part:
    """A rule that never predicts one class, although that class is alone somewhere."""
    loss = [
        [2 if said == dropped else int((truth == other) != (said == other)) for said in range(3)]
        for truth in range(3)
    ]
    solved = equal.replace(loss=loss).solve()
    answer = RuleAnswer(equal, solved.rule, "loss", choice=solved.problem.loss, solution=solved)
    never, helped, rival = (CLASSES[n] for n in (dropped, stand_in, other))
    rows = []
    for cell in solved.cells:
        heights = [density((cell.low + cell.high) / 2) for density in equal.densities]
        place = f"{short(cell.low)} to {short(cell.high)}"
        rows.append((place, heights[dropped] + heights[stand_in], heights[other], cell.action))
    shut_out = (
        f"Let predicting {never} cost 2 for every true class, and any other prediction at most 1. "
        f"Then {never} has the largest conditional risk at every $x$."
    )
    hand_over = (
        f"Where only {never} occurs, the rule predicts {helped}. So treat {helped} and {never} "
        f"as one class: predicting {helped} costs 0 for both, and predicting {rival} costs 1."
    )
    check = f"With this loss, {never} is never predicted, and {helped} is predicted where "
    check += f"the densities of {helped} and {never} add up to more than that of {rival}."
    table = Grid(
        ["Truth", *(f"Predict {y}" for y in CLASSES)],
        zip(CLASSES, *zip(*loss, strict=True), strict=True),
    )
    steps = [
        step("shut_out", f"Exclude {never}", [Key(shut_out, "One loss that gives the rule is:")]),
        step("hand_over", f"Predict {helped} instead", [hand_over, Key(table)]),
        step(
            "check",
            "Check",
            [Key(check), Grid(["$x$", f"{helped} + {never}", rival, "Predict"], rows)],
        ),
    ]
    return _fitting_part(
        answer,
        "Let the priors be equal. Find a loss for which this is the Bayes classifier.",
        f"The rule never predicts {never}, not even where only {never} occurs. What must "
        f"predicting {never} cost then? And which class is predicted instead?",
        fields.fit_field("c-fit", "The loss", BACKWARDS, answer),
        written(steps, "The loss of step 2 is one of many that give the rule."),
    )
