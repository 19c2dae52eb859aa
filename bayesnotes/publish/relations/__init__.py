"""Tests what a formula claims, in numbers.

`tex` cuts a formula into its sides and `grammar` reads each. `evaluation` gives a side its value in
one case of a `world`: a solved problem, in which a chapter's `notation` gives the symbols their
meaning. `claims` compares the sides.
"""
