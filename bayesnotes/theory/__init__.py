"""The mathematics. Start with `problem`, then `solve.solver`.

- `problem` is the door: it reads a user's `numbers` and `problem_parts` once, into a `model`.
- `densities` has a file for each kind, and `exact` keeps results such as 4 + ln 3 exact.
- `curves` integrates typed formulas; it alone imports mpmath, and only when one needs it.
- `solve` finds the Bayes rule of a model, and `criteria` has a function for each approach.
- `rules` and their `evaluation` are the results, and `display` lets Jupyter show them.
- `likelihood_tests` decide without a prior: ROC, a test at a level, and minimax.
- `backward` finds the priors or costs behind a result.
- `surrogates` and `regression` are about scores and real outputs.
"""
