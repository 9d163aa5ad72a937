"""Writes one rank's share of a model's initial weights.

Run: python3 shards.py RANK RANKS FILE.npz
"""
import math
import sys

import numpy as np

import rngd

LAYERS = {"embed": (1000, 256), "block.0/up": (256, 1024), "block.0/down": (1024, 256)}

if len(sys.argv) != 4:
    sys.exit(__doc__)
rank, ranks = int(sys.argv[1]), int(sys.argv[2])
rng, shards = rngd.default_rng(42), {}
for name, (rows, columns) in LAYERS.items():
    mine = np.s_[:, columns * rank // ranks:columns * (rank + 1) // ranks]
    shards[name] = rng.sample("truncated-normal", (rows, columns), std=math.sqrt(2 / rows),
                              dtype="float32", label=name, slice=mine)
np.savez(sys.argv[3], **shards)
