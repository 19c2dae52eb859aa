"""The class-conditional densities p(x | y): the `kinds`, and beside them what they are built on.

- `table.Table` is a finite input, and a kind itself;
- `discrete.Discrete` is a count;
- `piecewise.Piecewise` has polynomial pieces, with which everything stays exact;
- `decaying.Decaying` is a power of x times an exponential, as in a Gaussian;
- `integrated.Integrated` has formulas that a user types, which need mpmath;
- `density.Continuous` is any other curve.
"""
