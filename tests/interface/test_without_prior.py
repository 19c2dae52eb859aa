"""--roc, --level and --minimax, and the same questions from the Solve page."""

import json
import math
from statistics import NormalDist

import pytest

from bayesnotes.interface.command import main
from bayesnotes.interface.worker.solve import reply


def task(kind, first, second):
    rows = enumerate((first, second))
    return "classes:\n" + "".join(
        f"- {{name: {n}, density: {{kind: {kind}, {d}}}}}\n" for n, d in rows
    )


COINS = task("binomial", "n: 3, p: 1/2", "n: 3, p: 3/4")


@pytest.fixture
def run(tmp_path, capsys):
    def solve(text, *options):
        (file := tmp_path / "task.yaml").write_text(text)
        status = main(["solve", str(file), *options, "--json"])
        out, error = capsys.readouterr()
        return error if status else json.loads(out)

    return solve


def test_minimax(run):
    # The rates are u² and 1 − u, with u = e^(−x).
    u = (math.sqrt(5) - 1) / 2
    data = run(task("exponential", "rate: 2", "rate: 1"), "--minimax")
    assert [data["risk"], *data["boundaries"]] == pytest.approx([1 - u, -math.log(u)], abs=1e-12)
    assert (data["risk_exact"], data["coin"]) == (None, None)
    tables = task("table", "probabilities: {0: 0.9, 1: 0.1}", "probabilities: {0: 0.4, 1: 0.6}")
    data = run(tables, "--minimax")
    assert (data["risk_exact"], data["without_coin"]["risk_exact"]) == ("4/13", "2/5")
    assert data["least_favourable_priors_exact"] == ["4/13", "9/13"]


def test_level(run):
    data = run(COINS, "--level", "25%")
    assert (data["false_alarm_rate"], data["miss_rate_exact"]) == (0.25, "7/16")
    assert (data["coin"]["regions"], data["coin"]["probability_exact"]) == ([{"value": "2"}], "1/3")


def test_roc(run):
    data = run(task("normal", "mean: 0, sd: 1", "mean: 2, sd: 1"), "--roc")
    normal = NormalDist()
    assert data["auc"] == pytest.approx(normal.cdf(math.sqrt(2)), abs=1e-12)
    first, *inner, last = data["points"]
    assert (first, last) == ([0, 0], [1, 1]) and len(inner) > 20
    assert [y for _, y in inner] == pytest.approx(
        [normal.cdf(normal.inv_cdf(x) + 2) for x, _ in inner]
    )


def test_faults(run):
    assert "from 0 to 1" in run(COINS, "--level", "-0.1")
    assert "leave out --at" in run(COINS, "--roc", "--at", "1")
    assert reply(COINS, {"test": "level", "level": "5"})["path"] == ("question", "level")
