"""A random walk that can be stopped at any moment, and resumes as if it never had been.

The checkpoint holds the generator's whole state. Run: python3 checkpoint.py FILE ROUNDS
"""
import json
import math
import os
import sys
from pathlib import Path
from urllib.request import urlopen

URL = os.environ.get("RNGD_URL", "http://127.0.0.1:7464")

if len(sys.argv) != 3:
    sys.exit(__doc__)
saved, rounds = Path(sys.argv[1]), int(sys.argv[2])
walk = json.loads(saved.read_text()) if saved.exists() else {"round": 0, "x": 0, "rng": {"seed": 7}}

while walk["round"] < rounds:
    fields = {**walk["rng"], "count": 1000}
    with urlopen(f"{URL}/v1/sample/normal", json.dumps(fields).encode()) as reply:
        draw = json.load(reply)
    x = walk["x"] + math.fsum(draw["values"])
    walk = {"round": walk["round"] + 1, "x": x, "rng": draw["next"]}

    # Renamed into place, so that a stop never leaves half a checkpoint.
    partial = saved.with_name(saved.name + ".partial")
    partial.write_text(json.dumps(walk))
    partial.replace(saved)
print(f"after {walk['round']} rounds: {walk['x']}")
