"""Tasks to practise on, and how their answers are marked. Start with `task`.

- Where tasks come from: a module in `families` generates one `family`, and `page_tasks` has those
  that stand on the pages.
- What they are made of: exam-style `parts`, the `fields` to fill in, their `answers`, the `slips`
  and `recipes` that explain a wrong one, and `working` for solutions that the solver
  does not write.
"""
