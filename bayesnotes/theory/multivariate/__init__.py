"""Problems with several inputs. Start with `problem`.

- `density` says what a density of several inputs offers; `independent` and `normal` are the kinds.
- `observation` is what one point says, which is always known.
- `product_table` finds the risk for discrete inputs, and `gaussians` that for Gaussians.
"""
