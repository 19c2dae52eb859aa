from fractions import Fraction

import pytest

from bayesnotes.practice.families import all_families
from bayesnotes.practice.family import Dice, Family, Kind, handy, task_id
from bayesnotes.practice.task import Task


def toy(build, count=5, sides=20, names=("",)):
    described = {"id": "toy", "title": "", "summary": "", "link": ""}
    described |= {"position": 0, "exam_shaped": False}
    kinds = (Kind(lambda dice: dice.between(1, sides), build, name, count) for name in names)
    return Family(**described, kinds=tuple(kinds))


def task(number):
    return Task(title="", intro=str(number), parts=())


def test_the_dice_are_the_same_everywhere():
    # Saved links depend on these throws.
    dice = Dice("seed")
    assert [dice.between(1, 100) for _ in range(4)] == [5, 31, 98, 21]


def test_the_dice_reach_both_ends():
    dice = Dice("ends")
    assert {dice.between(2, 4) for _ in range(100)} == {2, 3, 4}


def test_an_id_is_the_hash_of_the_parameters():
    # printf '[1, "1/2", "a"]' | sha256sum
    assert task_id("toy", (Fraction(1), Fraction(1, 2), "a")) == "toy-84dd5c92"


def test_variants_differ_and_are_named_by_their_parameters():
    variants = toy(task, count=6, sides=6).variants()
    assert {(each.intro, each.id) for each in variants} == {
        (str(number), task_id("toy", number)) for number in range(1, 7)
    }


def test_rejecting_one_variant_leaves_the_others():
    first, *others = toy(task, sides=10**6).variants()
    stricter = toy(lambda n: None if str(n) == first.intro else task(n), sides=10**6).variants()
    assert stricter[0] != first
    assert list(stricter[1:]) == others


def test_a_further_kind_leaves_the_first_and_repeats_neither_a_task_nor_an_id():
    both = toy(task, sides=10, names=("", "more"))
    variants = both.variants()
    assert variants[:5] == toy(task, sides=10).variants()
    assert len({each.intro for each in variants}) == both.count == 10
    assert {each.id for each in variants[5:]}.isdisjoint(task_id("toy", n) for n in range(1, 11))


def test_a_family_that_runs_out_says_so():
    with pytest.raises(ValueError, match="toy ran out of variants after 3"):
        toy(task, sides=3).variants()


def test_handy_numbers_are_small_fractions():
    assert handy(3, Fraction(-7, 100))
    assert not any(map(handy, [Fraction(1, 101), 0.5, None]))


def test_families_are_found_and_ordered():
    shapes = ["boxes", "triangles", "gaussians"]
    assert [family.id for family in all_families() if family.id in shapes] == shapes
