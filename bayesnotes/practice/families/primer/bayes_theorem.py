"""Tasks on Bayes' theorem: one observation, a second, and what it takes to reach a posterior."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from bayesnotes import Problem, Table
from bayesnotes.explain.grid import Grid
from bayesnotes.explain.writing.algebra import listed
from bayesnotes.explain.writing.steps import Display, Key, Step, step
from bayesnotes.practice import fields, slips
from bayesnotes.practice.families.primer.stories import STORIES, Story
from bayesnotes.practice.family import Dice, Family, Kind, handy
from bayesnotes.practice.parts import BACKWARDS, EASY, HARDER
from bayesnotes.practice.recipes import bayes_recipe
from bayesnotes.practice.slips import UNWEIGHTED_MARGINAL, Mistake
from bayesnotes.practice.task import NumberField, Part, Task
from bayesnotes.practice.working import average, chain, result, short, written
from bayesnotes.theory.numbers import Number

ONE_OBSERVATION = Mistake(
    "One observation left out",
    "used only one of the two results",
    "Multiply the prior by the likelihoods of both.",
    "lectures/primer/#bayes-theorem",
)
ODDS_FOR_PROBABILITY = Mistake(
    "Odds taken for a probability",
    "mixed up odds and probability",
    "A probability $p$ has the odds $p / (1 - p)$. The posterior is a probability.",
    "lectures/primer/#bayes-vocabulary",
)
OTHER_PRIOR = Mistake(
    "The other hypothesis",
    "found the prior of the other hypothesis",
    "Multiply each likelihood by the prior of its own hypothesis.",
    "lectures/primer/#bayes-vocabulary",
)
JOINT_FOR_LIKELIHOOD = Mistake(
    "Joint probability taken for likelihood",
    "stopped at prior times likelihood",
    "Divide this by the prior.",
    "lectures/primer/#bayes-vocabulary",
)
PRIOR_LEFT_OUT = Mistake(
    "Prior left out",
    "started from equal priors",
    "Start from the priors in the table: a rare hypothesis needs more results.",
    "lectures/primer/#normaliser",
)

_RARE = tuple(map(Fraction, ["0.01", "0.02", "0.05", "0.1", "0.2", "0.25", "0.3", "0.4"]))
_TARGETS = tuple(map(Fraction, ["0.2", "0.6", "0.75", "0.8", "0.9"]))
_MOST_REPEATS = 6
# Fewer throws with three hypotheses have handy numbers, so these stories get more throws.
_STORIES = (*STORIES, *[name for name in STORIES if len(STORIES[name].hypotheses) == 3] * 2)


@dataclass(frozen=True)
class Parameters:
    """`chances` are those of the first outcome. `seen` and `about` are positions in the story."""

    story: str
    priors: tuple[Fraction, ...]
    chances: tuple[Fraction, ...]
    about: int
    seen: tuple[int, int]
    unknown: str
    target: Fraction


def draw(dice: Dice) -> Parameters:
    story = dice.pick(_STORIES)
    if len(STORIES[story].hypotheses) == 2:
        rare = dice.pick(_RARE)
        priors: tuple[Fraction, ...] = (rare, 1 - rare)
        tenths, about = [dice.between(6, 9), dice.between(1, 3)], 0
        unknown = dice.pick(["prior", "prior", "likelihood", "repeats", "repeats"])
    else:
        priors = tuple(Fraction(share, 10) for share in dice.tenths(3))
        tenths = sorted(dice.shuffled(range(1, 10))[:3], reverse=True)
        about, unknown = dice.between(0, 2), "likelihood"
    chances = tuple(Fraction(share, 10) for share in tenths)
    seen = (dice.pick([0, 0, 1]), dice.between(0, 1))
    return Parameters(story, priors, chances, about, seen, unknown, dice.pick(_TARGETS))


def build(given: Parameters) -> Task | None:
    story = STORIES[given.story]
    name, first = story.hypotheses[given.about], story.outcomes[0]
    once = _problem(given, _likelihoods(given, given.seen[0]))
    twice = _problem(given, _likelihoods(given, *given.seen))
    posteriors = [problem.posterior("seen")[name] for problem in (once, twice)]
    if not handy(*posteriors, limit=400) or given.priors[given.about] in posteriors:
        return None
    backward = {"prior": _prior_part, "likelihood": _likelihood_part, "repeats": _repeats_part}
    if (last := backward[given.unknown](given, story)) is None:
        return None
    rows = zip(story.hypotheses, given.priors, given.chances, strict=True)
    table = Grid(["$H$", "$P(H)$", _given(first, "H", dollars=True)], rows).markdown("decimal")
    return Task(
        title=story.title,
        intro=f"{story.opening} The table gives the prior of each hypothesis $H$, and the "
        f"probability of “{first}” under it.\n\n{table}",
        parts=(_once_part(given, story, once), _twice_part(given, story, once, twice), last),
    )


def _likelihoods(given: Parameters, *seen: int) -> list[Fraction]:
    """The probability of these outcomes under each hypothesis."""
    return [p ** seen.count(0) * (1 - p) ** seen.count(1) for p in given.chances]


def _problem(given: Parameters, likelihoods: list[Fraction]) -> Problem:
    tables = [Table({"seen": p, "other": 1 - p}) for p in likelihoods]
    names = STORIES[given.story].hypotheses
    return Problem(dict(zip(names, tables, strict=True)), priors=given.priors)


def _given(event: str, condition: str, dollars: bool = False) -> str:
    left, right = (word if len(word) == 1 else rf"\text{{{word}}}" for word in (event, condition))
    return rf"$P({left} \mid {right})$" if dollars else rf"P({left} \mid {right})"


def _steps(given: Parameters, problem: Problem, seen: tuple[int, ...], opening: str) -> list[Step]:
    name, joint = problem.classes[given.about], problem.joint("seen")
    evidence = problem.marginal("seen")
    likelihoods = [r" \cdot ".join(short(1 - p if n else p) for n in seen) for p in given.chances]
    rows = [
        (y, rf"${short(prior)} \cdot {likelihood} = {short(joint[y])}$")
        for y, prior, likelihood in zip(problem.classes, given.priors, likelihoods, strict=True)
    ]
    at_once = chain("P(D)", average(given.priors, likelihoods, evidence))
    total = [("P(D)", "= " + " + ".join(map(short, joint.values()))), ("", result(evidence))]
    share = [
        (_given(name, "D"), rf"= \frac{{{short(joint[name])}}}{{{short(evidence)}}}"),
        ("", result(problem.posterior("seen")[name])),
    ]
    if 1 in seen:
        yes, no = STORIES[given.story].outcomes
        opening += f" The likelihood of “{no}” is 1 minus that of “{yes}”."
    return [
        step("multiply", "Multiply", [opening, Grid(["$H$", "Prior × likelihood"], rows)]),
        step("add", "Add", ["The products sum to the evidence.", Key(Display(total), at_once)]),
        step(
            "divide",
            "Divide",
            [f"Divide the product for “{name}” by that sum.", Key(Display(share))],
        ),
    ]


def _once_part(given: Parameters, story: Story, problem: Problem) -> Part:
    name, evidence = story.hypotheses[given.about], problem.marginal("seen")
    symbol, even = _given(name, "D"), problem.replace(priors=None).marginal("seen")
    wrong = [UNWEIGHTED_MARGINAL.giving(even * scale) for scale in (len(given.priors), 1)]
    posterior = fields.posterior_field(
        "a-posterior", f"${symbol}$", EASY / 2, problem, name, "seen"
    )
    return Part(
        label="a",
        skill="guide-bayes-theorem",
        level="easy",
        question=f"The result of one {story.check} is “{story.outcomes[given.seen[0]]}”. "
        f"Call this the data $D$. Find the evidence $P(D)$ and the posterior ${symbol}$.",
        hint="The data can occur under every hypothesis. Find prior × likelihood for each.",
        fields=(
            fields.number_field(
                "a-evidence", "$P(D)$", EASY / 2, evidence, wrong, bayes_recipe(problem, "seen")
            ),
            posterior,
        ),
        solution=written(
            _steps(given, problem, given.seen[:1], "Multiply each likelihood by its prior."),
            f"$P(D) {result(evidence)}$ and ${symbol} {result(posterior.answer)}$.",
        ),
    )


def _twice_part(given: Parameters, story: Story, once: Problem, twice: Problem) -> Part:
    name = story.hypotheses[given.about]
    symbol, posterior = _given(name, "D"), twice.posterior("seen")[name]
    second = _problem(given, _likelihoods(given, given.seen[1]))
    wrong = [
        *(ONE_OBSERVATION.giving(problem.posterior("seen")[name]) for problem in (once, second)),
        *slips.for_posterior(twice, name, "seen"),
    ]
    opening = "Under each hypothesis the results are independent, so their likelihoods multiply."
    return Part(
        label="b",
        skill="guide-bayes-theorem",
        level="harder",
        question=f"The result of a second {story.check} is “{story.outcomes[given.seen[1]]}”. "
        "Under each hypothesis, the results are independent. Now $D$ is both results, in this "
        f"order. Find ${symbol}$.",
        hint="The posterior after the first result is your prior for the second.",
        fields=(
            fields.number_field(
                "b-posterior",
                f"${symbol}$",
                HARDER,
                posterior,
                wrong,
                bayes_recipe(twice, "seen", name),
            ),
        ),
        solution=written(
            _steps(given, twice, given.seen, opening), f"${symbol} {result(posterior)}$."
        ),
    )


def _backward(question: str, hint: str, field: NumberField, steps: list[Step], end: str) -> Part:
    return Part(
        label="c",
        skill="guide-bayes-theorem",
        level="backwards",
        question=question,
        hint=hint,
        fields=(field,),
        solution=written(steps, end),
    )


def _odds_step(target: Fraction, name: str) -> Step:
    odds = rf"\frac{{{short(target)}}}{{{short(1 - target)}}} = {short(target / (1 - target))}"
    return step(
        "odds",
        "Turn the posterior into odds",
        [
            Key(
                f"A posterior of ${short(target)}$ has the odds ${odds}$. The odds are "
                f"prior × likelihood for “{name}”, divided by that of the rest.",
                f"A posterior of ${short(target)}$ has the odds ${odds}$.",
            )
        ],
    )


def _solving(opening: str, lines: list[tuple[str, str]]) -> Step:
    return step("solve", "Solve", [opening, Key(Display(lines), Display(lines).ends())])


def _prior_part(given: Parameters, story: Story) -> Part | None:
    (hit, false), odds = given.chances, given.target / (1 - given.target)
    prior, name = odds * false / (hit + odds * false), story.hypotheses[0]
    if not handy(prior, limit=30) or prior == given.priors[0]:
        return None
    wrong = [OTHER_PRIOR.giving(1 - prior), ODDS_FOR_PROBABILITY.giving(prior / (1 - prior))]
    lines = [
        (rf"{short(hit)}\,p", rf"\ge {short(odds)} \cdot {short(false)}\,(1 - p)"),
        (rf"{short(hit + odds * false)}\,p", rf"\ge {short(odds * false)}"),
        ("p", rf"\ge {_over(odds * false, hit + odds * false)} {result(prior)}"),
    ]
    opening = "The other hypothesis has the prior $1 - p$."
    return _backward(
        f"Start again with the same likelihoods, and call the prior of “{name}” $p$. What is the "
        f"smallest $p$ for which ${_given(name, story.outcomes[0])}$ is at least "
        f"${short(given.target)}$?",
        "Write Bayes’ theorem with a letter for the prior. It appears in the evidence too.",
        fields.number_field("c-prior", "The smallest prior $p$", BACKWARDS, prior, wrong),
        [_odds_step(given.target, name), _solving(opening, lines)],
        f"$p {result(prior)}$.",
    )


def _likelihood_part(given: Parameters, story: Story) -> Part | None:
    """The likelihood of one rival hypothesis that gives the target posterior."""
    about, rival = given.about, (given.about + 1) % len(given.priors)
    name, outcome = story.hypotheses[about], story.outcomes[0]
    joint = [prior * p for prior, p in zip(given.priors, given.chances, strict=True)]
    rest, odds = sum(joint) - joint[about] - joint[rival], given.target / (1 - given.target)
    share = joint[about] / odds - rest
    chance = share / given.priors[rival]
    if not 0 < chance < 1 or not handy(chance, limit=25) or chance == given.chances[rival]:
        return None
    wrong = [
        ODDS_FOR_PROBABILITY.giving((joint[about] / given.target - rest) / given.priors[rival]),
        JOINT_FOR_LIKELIHOOD.giving(share),
    ]
    unknown = rf"{short(given.priors[rival])}\,q"
    rivals = f"({unknown} + {short(rest)})" if rest else unknown
    lines = [
        (short(joint[about]), rf"= {short(odds)} \cdot {rivals}"),
        (rf"{short(odds * given.priors[rival])}\,q", f"= {short(odds * share)}"),
        ("q", f"= {_over(odds * share, odds * given.priors[rival])} {result(chance)}"),
    ]
    products = (
        rf"${short(prior)} \cdot {'q' if n == rival else short(p)}$ for “{story.hypotheses[n]}”"
        for n, (prior, p) in enumerate(zip(given.priors, given.chances, strict=True))
    )
    opening = f"The products are {listed(list(products))}."
    return _backward(
        f"Start again, and change one entry of the table to "
        f"${_given(outcome, story.hypotheses[rival])} = q$. Which $q$ makes "
        f"${_given(name, outcome)}$ exactly ${short(given.target)}$?",
        "Write Bayes’ theorem with $q$ in it. Only one term of the evidence changes.",
        fields.number_field("c-likelihood", "The likelihood $q$", BACKWARDS, chance, wrong),
        [_odds_step(given.target, name), _solving(opening, lines)],
        f"$q {result(chance)}$.",
    )


def _repeats_part(given: Parameters, story: Story) -> Part | None:
    name, outcome = story.hypotheses[0], story.outcomes[0]
    start, ratio = given.priors[0] / given.priors[1], given.chances[0] / given.chances[1]

    def needed(odds: Number) -> int:
        return next(n for n in count(1) if odds * ratio**n >= given.target / (1 - given.target))

    repeats = needed(start)
    if not 3 <= repeats <= _MOST_REPEATS:
        return None
    opening = (
        rf"The odds start at ${_over(*given.priors)}$, and each “{outcome}” multiplies them by "
        rf"${_over(*given.chances)} {result(ratio)}$."
    )
    table = Grid(["$n$", "Odds"], [(n, start * ratio**n) for n in range(1, repeats + 1)])
    before, after = (result(start * ratio**n).removeprefix("= ") for n in (repeats - 1, repeats))
    reached = f"They are ${before}$ for $n = {repeats - 1}$, and ${after}$ for $n = {repeats}$."
    wrong = [PRIOR_LEFT_OUT.giving(needed(1))]
    return _backward(
        f"Start again. You see “{outcome}” $n$ times in a row, independently as in (b). What is "
        f"the smallest $n$ that raises the posterior of “{name}” to at least "
        f"${short(given.target)}$?",
        "Follow the ratio of the two joint probabilities. What does one more result do to it?",
        fields.number_field("c-repeats", "The smallest $n$", BACKWARDS, repeats, wrong),
        [
            _odds_step(given.target, name),
            step("count", "Count", [Key(opening), Key(table.markdown("decimal"), reached)]),
        ],
        f"$n = {repeats}$.",
    )


def _over(top: Fraction, bottom: Fraction) -> str:
    return rf"\frac{{{short(top)}}}{{{short(bottom)}}}"


FAMILY = Family(
    id="bayes-theorem",
    title="Bayes’ theorem",
    summary="Update a belief on one result and on two, then work backwards from a posterior.",
    link="lectures/primer/#bayes-theorem",
    position=1,
    exam_shaped=False,
    kinds=(Kind(draw, build),),
)
