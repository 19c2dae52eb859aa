"""Deciding without a prior: the tests that predict 1 where p(x | 1) / p(x | 0) passes a threshold.

- `family` has the test at any threshold, and follows the `likelihood_ratio` by its `leading_terms`.
- `roc` is the curve of them all, and `best` picks the most powerful and the minimax one.
- `search` finds the threshold for either, and `without_coin` the best rule that tosses none.
"""
