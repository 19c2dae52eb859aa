"""The steps of deciding without a prior: first the `ratio`, then the `curve` or the `best` test."""
