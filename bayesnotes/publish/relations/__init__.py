"""Tests what a formula claims, in numbers.

`tex` cuts a formula into its sides and `grammar` reads each. `evaluation` gives a side its value,
with the `operators` that run through many values and the `scope` that looks up symbols. It does so
in a `world`: a problem from `samples`, whose symbols a chapter's `notation` gives their meaning.
`reading` decides what a formula claims, and `arithmetic` and `claims` compare its sides.
"""
