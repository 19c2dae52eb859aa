"""Steps and figures for several inputs. Start with `steps`.

`point` and `evidence` are about one observed point, and `gaussians` and `plane` about Gaussians.
"""
