"""The questions that need no prior: the ROC curve, a test at a level, and the minimax rule."""

from bayesnotes.explain import worked_solution
from bayesnotes.explain.diagrams.likelihood_tests import result_figure
from bayesnotes.interface.files.problem_file import Task
from bayesnotes.interface.json_output import Data, closed_form, number_data, region_data, rule_data
from bayesnotes.interface.questions import one_input
from bayesnotes.interface.reply import Reply
from bayesnotes.theory.errors import ProblemError, concerning, quoted
from bayesnotes.theory.likelihood_tests.best import Minimax, RatioTest, read_level
from bayesnotes.theory.likelihood_tests.roc import Roc
from bayesnotes.theory.likelihood_tests.without_coin import WithoutCoin

TESTS = ("roc", "level", "minimax")


def ask_test(task: Task, test: str, level: str = "") -> Reply:
    """The answer to one of the `TESTS`; "level" needs a `level`."""
    problem = one_input(task)
    result: Roc | RatioTest
    if test == "roc":
        result = problem.roc()
        data = number_data(auc=result.auc, points=result.points)
        data["auc_closed_form"] = closed_form(result.auc)
    elif test == "level":
        with concerning("question", "level"):
            allowed = read_level(level)
        result = problem.most_powerful(level)
        data = number_data(level=allowed) | _test_data(result)
    elif test == "minimax":
        result = problem.minimax()
        data = number_data(risk=result.risk, least_favourable_priors=result.least_favourable_priors)
        data |= {"risk_closed_form": closed_form(result.risk)} | _test_data(result)
    else:
        raise ProblemError(f"the test is one of {', '.join(TESTS)}, not {quoted(test)}")

    def summary() -> list[str]:
        return [str(line) for step in worked_solution(result).steps[2:] for line in step.key]

    data["readings"] = list(problem.readings)
    return Reply(
        data, lambda: worked_solution(result), draw=lambda: result_figure(result), summary=summary
    )


def _test_data(test: RatioTest) -> Data:
    def rule_and_rates(each: RatioTest | WithoutCoin) -> Data:
        rates = number_data(false_alarm_rate=each.false_alarm_rate, miss_rate=each.miss_rate)
        return rule_data(test.problem, each.rule) | rates

    best = test.without_coin
    risk = number_data(risk=best.risk) if best and isinstance(test, Minimax) else {}
    coin = test.coin and {
        "regions": [*map(region_data, test.coin.regions)],
        **number_data(probability=test.coin.probability),
    }
    rest = {"coin": coin, "without_coin": best and rule_and_rates(best) | risk}
    return rule_and_rates(test) | number_data(threshold=test.threshold) | rest
