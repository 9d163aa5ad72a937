"""bootstrap.R, line for line."""
from typing import Any

import numpy as np

import rngd

rng = rngd.default_rng(2024, like="r")
treated = rng.normal(10.8, 2, size=40)
control = rng.uniform(6, 14, size=40)

medians = [np.median(rng.choice(treated, 40)) for _ in range(1000)]
print("interval {:.8f} {:.8f}".format(*np.quantile(medians, [0.025, 0.975])))


def gap(x: Any) -> float:
    return float(abs(x[:40].mean() - x[40:].mean()))


pooled = np.concatenate([treated, control])
print(f"p {np.mean([gap(rng.permutation(pooled)) >= gap(pooled) for _ in range(1000)]):.3f}")
