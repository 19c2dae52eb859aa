from bayesnotes import Binomial, Poisson, Problem, Table, worked_solution
from bayesnotes.explain import describe_rule


def test_a_poisson_threshold_comes_from_logs():
    # 4·e⁻⁶·6^x ≥ e⁻⁴·4^x from x = (2 − ln 4) / ln 1.5 = 1.5136 on.
    problem = Problem({"0": Poisson(4), "1": Poisson(6)}, priors=["1/5", "4/5"])
    text = worked_solution(problem.solve()).text()
    for line in ("e⁻² · 1.5^x", "≈ 1.5136", "1 for x ∈ {2, 3, …}", "Σ[x = 0 to 1] p(x | 1)"):
        assert line in text


def test_a_falling_ratio_turns_the_sign_round():
    # (7/4)¹⁰·(2/7)^x ≥ 1 up to x = 10·ln 1.75 / ln 3.5 = 4.4671.
    problem = Problem({"0": Binomial(10, 0.6), "1": Binomial(10, 0.3)})
    text = worked_solution(problem.solve()).solve.text()
    assert "x ≤" in text and "≈ 4.4671" in text and "1 for x ∈ {0, …, 4}" in text


def test_a_change_beyond_the_listed_counts_is_in_the_rule():
    # 10⁻¹²·e⁻¹·2^x ≥ 1 from x = (1 + 12·ln 10) / ln 2 = 41.3 on.
    problem = Problem({"0": Poisson(1), "1": Poisson(2)}, miss="1e-12", false_alarm=1)
    assert "1 for x ∈ {42, 43, …}" in describe_rule(problem.solve()).text()


def test_a_long_table_with_many_changes_stays_short():
    even, odd = (Table(dict.fromkeys(range(start, 500, 2), "1/250")) for start in (0, 1))
    mixed = Table(dict.fromkeys(range(500), "1/500"))
    for rival in (odd, mixed):
        text = worked_solution(Problem({"0": rival, "1": even}).solve()).text()
        assert len(text.splitlines()) < 130 and "further values" in text


def test_the_opening_says_whose_posterior_it_compares():
    tables = {"1": Table({"a": 0.2, "b": 0.8}), "0": Table({"a": 0.7, "b": 0.3})}
    opening = worked_solution(Problem(tables, priors=[0.4, 0.6]).solve()).opening.text()
    assert "η(x) is the posterior of class 0" in opening
