"""The mathematics. Start with `problem`, then `solve.solver`.

- `problem` is the door: it reads a user's `numbers` and `problem_parts` once, into a `model`.
- `expressions` parses what is typed, and `posteriors` reads joint tables and posteriors.
- `densities` has the `kinds`, and `exact` keeps results such as 4 + ln 3 exact.
- `curves` integrates typed formulas; it alone imports mpmath, and only when one needs it.
- `solve` finds the Bayes rule of a model, and `criteria` has a function for each approach.
- `rules` and their `evaluation` are the results, and `display` lets Jupyter show them.
- `likelihood_tests` decide without a prior: ROC, a test at a level, and minimax.
- `multivariate` takes several inputs, and shares the `stakes` with a `model`.
- `backward` finds the priors or costs behind a result, and `letters` leaves one of them open.
- `surrogates` and `regression` are about scores and real outputs.
"""
