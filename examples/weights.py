"""Initial weights that are the same on every machine, whatever other layers the model has.

A layer's name chooses its subsequence. Run: python3 weights.py [LAYER]...
"""
import hashlib
import io
import math
import os
import sys
from urllib.parse import urlencode
from urllib.request import urlopen

import numpy as np

URL = os.environ.get("RNGD_URL", "http://127.0.0.1:7464")
LAYERS = {"input": (784, 256), "hidden": (256, 256), "output": (256, 10)}

for name in sys.argv[1:] or LAYERS:
    fan_in, fan_out = LAYERS[name]
    query = urlencode({
        "seed": 42,
        "subsequence": int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], "little"),
        "shape": f"{fan_in},{fan_out}",
        "std": math.sqrt(2 / fan_in),  # He's scale, then cut at 2 std
        "dtype": "float32",
        "format": "npy",
    })
    with urlopen(f"{URL}/v1/sample/truncated-normal?{query}") as reply:
        weights = np.load(io.BytesIO(reply.read()))
    print(name, weights.shape, weights.dtype, hashlib.sha256(weights.tobytes()).hexdigest()[:16])
