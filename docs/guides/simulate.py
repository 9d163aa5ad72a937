"""Prices an Asian call by Monte Carlo. It may be killed at any moment, and run again.

Run: python3 simulate.py FOLDER WORKERS
"""
import math
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import rngd

SEED, TASKS, PATHS, DAYS = 42, 200, 4000, 250
SPOT, STRIKE, RATE, VOLATILITY = 100.0, 105.0, 0.03, 0.2


def mean_payoff(task: int) -> float:
    rng = rngd.default_rng(SEED, subsequence=task)
    growth = rng.lognormal((RATE - VOLATILITY**2 / 2) / DAYS, VOLATILITY / math.sqrt(DAYS),
                           size=(PATHS, DAYS))
    averages = SPOT * np.cumprod(growth, axis=1).mean(axis=1)
    return float(np.maximum(averages - STRIKE, 0).mean())


def saved_result(task: int) -> float:
    saved = folder / f"{task}.txt"
    if not saved.exists():
        # Renamed into place, so that a kill never leaves half a result.
        partial = saved.with_suffix(".partial")
        partial.write_text(repr(mean_payoff(task)))
        partial.replace(saved)
    return float(saved.read_text())


if len(sys.argv) != 3:
    sys.exit(__doc__)
folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
with ThreadPoolExecutor(int(sys.argv[2])) as pool:
    total = math.fsum(pool.map(saved_result, range(TASKS)))
print(f"{math.exp(-RATE) * total / TASKS:.10f}")
