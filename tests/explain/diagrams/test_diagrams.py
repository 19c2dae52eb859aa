import math
import random
from itertools import pairwise

import pytest
from scipy import stats

from bayesnotes import Normal, PiecewiseLinear, Problem, ProblemError, Table, Triangular, Uniform
from bayesnotes.explain.diagrams import (
    conditional_risk_figure,
    decision_figure,
    densities_figure,
    marginal_figure,
    posterior_figure,
    threshold_risk_figure,
)
from bayesnotes.explain.figure import BREAK, Area, Band, Bars, Curve, Dots, Guide
from bayesnotes.theory.densities.from_scipy import as_density
from bayesnotes.theory.densities.kinds.poisson import Poisson

BOXES = Problem({"0": Uniform(0, 4), "1": Uniform(2, 8)})
TRIANGLES = Problem({"0": Triangular(0, 2, 4), "1": Triangular(2, 4, 6)}, priors=["2/3", "1/3"])
GAUSSIANS = Problem({"0": Normal(0, 1), "1": Normal(2, 1)})
TABLES = Problem({"0": Table({"a": 0.7, "b": 0.3}), "1": Table({"a": 0.2, "b": 0.8})})


def marks(figure, kind, panel=-1):
    return [mark for mark in figure.panels[panel].marks if isinstance(mark, kind)]


def area(mark):
    return sum((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in pairwise(mark.points))


def near(*points):
    return [pytest.approx(point) for point in points]


def test_boxes_have_upright_sides_and_can_be_read_off_exactly():
    figure = densities_figure(BOXES)
    (panel,) = figure.panels
    assert list(panel.marks[0].points) == [(0, 0), (0, 0.25), (4, 0.25), (4, 0)]
    assert [text for _, text in panel.x.ticks] == ["0", "2", "4", "8"]
    assert [text for _, text in panel.y.ticks] == ["0", "1/6", "1/4"]
    assert not marks(figure, Band | Guide | Area)


def test_weighted_densities_enclose_the_priors_and_the_marginal_one():
    assert [area(c) for c in marks(densities_figure(TRIANGLES, weighted=True), Curve)] == near(
        2 / 3, 1 / 3
    )
    assert area(marks(marginal_figure(TRIANGLES), Curve)[-1]) == pytest.approx(1)


def test_the_triangles_boundary_regions_and_errors():
    # (2/3)(4 − x)/4 = (1/3)(x − 2)/4 at x = 10/3, where both are 1/9.
    figure = decision_figure(TRIANGLES.solve())
    assert [guide.label for guide in marks(figure, Guide)] == ["x = 10/3"]
    assert [(b.label, b.colour) for b in marks(figure, Band)] == [
        ("predict 0", 0),
        ("predict 1", 1),
    ]
    assert [area(a) for a in marks(figure, Area)] == near(1 / 27, 2 / 27)
    assert "1/9" in [text for _, text in figure.panels[0].y.ticks]


def test_ml_compares_plain_densities_but_pays_by_the_true_priors():
    figure = decision_figure(TRIANGLES.solve("ml"))
    assert [area(curve) for curve in marks(figure, Curve, panel=0)] == near(1, 1)
    assert [area(a) for a in marks(figure, Area)] == near(2 / 3 / 8, 1 / 3 / 8)
    assert len(decision_figure(BOXES.solve("ml")).panels) == 1


@pytest.mark.parametrize("seed", range(30))
def test_the_shaded_area_is_the_risk(seed):
    rng = random.Random(seed)
    count = rng.choice([2, 2, 3])

    def density():
        low, width = rng.randint(-3, 3), rng.randint(1, 5)
        kinds = Uniform(low, low + width), Triangular(low, low + 1, low + width), Normal(low, width)
        return rng.choice(kinds)

    names, shares = "abc"[:count], [rng.randint(1, 5) for _ in range(count)]
    costs = [rng.randint(1, 4) for _ in names]
    by_class = [[cost * (i != j) for j in range(count)] for i, cost in enumerate(costs)]
    with_reject = [[rng.randint(-1, 4) for _ in range(count + 1)] for _ in names]
    problem = Problem(
        {name: density() for name in names},
        priors=[f"{share}/{sum(shares)}" for share in shares],
        loss=by_class if seed % 3 else with_reject,
        actions=[*names] if seed % 3 else [*names, "reject"],
    )
    solution = problem.solve(rng.choice(["bayes", "bayes", "map", "ml", "prior"]))
    figure = decision_figure(solution)
    whole = -2 if figure.panels[-1].title == "Close-up" else -1
    shaded = sum(map(area, marks(figure, Area, whole)))
    assert shaded == pytest.approx(float(solution.risk), abs=0.004)


def test_a_table_shows_each_values_share_of_the_risk():
    figure = decision_figure(TABLES.solve())
    assert [bars.texts for bars in marks(figure, Bars, 0)] == [("0.35", "0.15"), ("0.1", "0.4")]
    assert [(b.low, b.high, b.short) for b in marks(figure, Band, 0)] == [
        (-0.5, 0.5, "0"),
        (0.5, 1.5, "1"),
    ]
    assert marks(figure, Bars)[0].texts == ("0.1", "0.15")


def test_the_posterior_is_logistic_and_its_threshold_follows_the_costs():
    figure = posterior_figure(GAUSSIANS.replace(miss=3))
    for x, y in marks(figure, Curve)[1].points:
        assert y == pytest.approx(1 / (1 + math.exp(2 - 2 * x)))
    assert [(g.axis, g.at) for g in marks(figure, Guide)] == [
        ("y", 0.25),
        ("x", pytest.approx(1 - math.log(3) / 2)),
    ]
    assert not marks(posterior_figure(GAUSSIANS, regions=False), Guide | Band)


def test_no_posterior_is_drawn_where_x_never_occurs():
    apart = Problem({"0": Uniform(0, 1), "1": Uniform(2, 3)})
    assert marks(posterior_figure(apart), Curve)[0].points == (
        (0, 1),
        (1, 1),
        BREAK,
        (2, 0),
        (3, 0),
    )


def test_conditional_risks_are_the_other_posterior_times_the_cost():
    say_0, say_1 = marks(conditional_risk_figure(TABLES.replace(miss=3)), Bars)
    assert (say_0.texts, say_1.texts) == (("2/3", "24/11"), ("7/9", "3/11"))


@pytest.mark.parametrize("means", [(0, 2), (2, 0)])
def test_the_best_threshold_is_marked_whichever_class_lies_left(means):
    problem = Problem({"0": Normal(means[0], 1), "1": Normal(means[1], 1)})
    (dot,) = marks(threshold_risk_figure(problem), Dots)
    assert list(dot.points) == near((1, math.erfc(1 / math.sqrt(2)) / 2))


def test_a_tables_thresholds_stand_at_its_values():
    assert marks(threshold_risk_figure(TABLES), Bars)[0].texts == ("0.5", "0.25")


def test_a_spike_is_cut_off_to_show_the_wide_curve_and_gets_a_close_up():
    whole, close = decision_figure(
        Problem({"0": Normal(3, 0.01), "1": Normal(0, 100)}).solve()
    ).panels
    wide_peak = 0.5 / (100 * math.sqrt(2 * math.pi))
    assert wide_peak < whole.y.high < 3 * wide_peak and "cut off" in whole.y.label
    assert 300 < whole.x.high < 400
    assert 2.8 < close.x.low < close.x.high < 3.2
    assert max(y for _, y in close.marks[0].points) == pytest.approx(39.894 / 2, abs=0.001)


def test_a_range_cuts_off_boundaries_and_regions():
    figure = decision_figure(TRIANGLES.solve(), x_label="size", x_range=(0, "5/2"))
    assert (figure.panels[0].x.label, figure.panels[0].x.high) == ("size", 2.5)
    assert [band.short for band in marks(figure, Band)] == ["0"]
    assert not marks(figure, Guide)


def test_a_backward_range_and_a_third_action_are_refused():
    with pytest.raises(ProblemError, match="smaller first"):
        densities_figure(BOXES, x_range=(3, 1))
    with pytest.raises(ProblemError, match="two actions"):
        threshold_risk_figure(
            BOXES.replace(actions=["0", "1", "?"], loss=[[0, 1, 0.2], [1, 0, 0.2]])
        )


def test_a_boundary_far_out_in_a_tail_is_named_instead_of_shown():
    # 0.005 + ln(9) / 0.01 = 219.727...
    problem = Problem({"0": Normal(0, 1), "1": Normal(0.01, 1)}, priors=[0.9, 0.1])
    axis = decision_figure(problem.solve()).panels[0].x
    assert axis.high < 5
    assert "x ≈ 219.73" in axis.label


def test_corners_typed_as_decimals_stay_decimals():
    figure = densities_figure(Problem({"0": Uniform(0.1, 0.35), "1": Uniform(0.3, 0.5)}))
    assert [text for _, text in figure.panels[0].x.ticks] == ["0.1", "0.3", "0.35", "0.5"]


def test_a_narrow_picture_far_from_zero_has_ticks_in_full():
    # The box is 4e-6 wide, with margins of 6%, so its quarter points round to these.
    box = Uniform(1000000, "1000000.000004")
    ticks = densities_figure(Problem({"0": box, "1": box})).panels[0].x.ticks
    assert ticks == ((1000000.000001, "1000000.000001"), (1000000.000003, "1000000.000003"))


def test_what_cannot_be_drawn_is_refused_with_the_cause():
    with pytest.raises(ProblemError, match="varies too little"):
        densities_figure(Problem({"0": Normal(1e20, 1), "1": Normal(1e20, 2)}))


def test_many_boundaries_are_drawn_as_bands_without_guides():
    saw = PiecewiseLinear([(f"{i}/60", 2 * (i % 2)) for i in range(61)])
    figure = decision_figure(Problem({"0": saw, "1": Uniform(0, 1)}).solve())
    assert len(marks(figure, Band, 0)) == 61 and not marks(figure, Guide, 0)


def test_a_pole_does_not_flatten_the_picture():
    problem = Problem({"0": as_density(stats.gamma(0.1)), "1": Uniform(0, 2)})
    panel = decision_figure(problem.solve()).panels[0]
    assert 0.25 < panel.y.high < 5 and "cut off" in panel.y.label


def test_large_counts_are_shown_where_their_mass_is():
    figure = densities_figure(Problem({"0": Poisson(1000), "1": Poisson(1050)}))
    assert [text for _, text in figure.panels[0].x.ticks] == [*map(str, range(900, 1151, 50))]
    assert [area(curve) for curve in marks(figure, Curve)] == pytest.approx([1, 1], abs=0.002)


def test_a_large_boundary_is_labelled_with_four_digits():
    # 171.5 − (10.4² / 13) · ln 4 = 159.966
    problem = Problem({"f": Normal(165, 10.4), "m": Normal(178, 10.4)}, priors=[0.2, 0.8])
    (panel,) = decision_figure(problem.solve()).panels
    assert [mark.label for mark in panel.marks if isinstance(mark, Guide)] == ["x ≈ 160.0"]
