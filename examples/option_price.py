"""Prices a European call by Monte Carlo, to the same last digit on any number of workers.

Each worker asks for its own slice of one sequence. Run: python3 option_price.py [WORKERS]
"""
import math
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import numpy as np

URL = os.environ.get("RNGD_URL", "http://127.0.0.1:7464")
SPOT, STRIKE, RATE, VOLATILITY, YEARS = 100.0, 105.0, 0.03, 0.2, 1.0
PATHS = 1_000_000


def payoffs(first: int, end: int) -> list[float]:
    draw = f"{URL}/v1/sample/normal?seed=42&skip={first}&count={end - first}&format=raw"
    with urlopen(draw) as reply:
        z = np.frombuffer(reply.read(), "<f8")
    growth = (RATE - VOLATILITY**2 / 2) * YEARS + VOLATILITY * math.sqrt(YEARS) * z
    return list(np.maximum(SPOT * np.exp(growth) - STRIKE, 0))


workers = int(sys.argv[1]) if len(sys.argv) > 1 else 1
cuts = [PATHS * i // workers for i in range(workers + 1)]
with ThreadPoolExecutor(workers) as pool:
    # fsum rounds once, so the total does not depend on where the slices were cut.
    total = math.fsum(payoff for part in pool.map(payoffs, cuts, cuts[1:]) for payoff in part)
print(math.exp(-RATE * YEARS) * total / PATHS)
