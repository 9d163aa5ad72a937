"""Five normal values, as a NumPy array. Run: python3 normal.py"""
import io
import os
from urllib.request import urlopen

import numpy as np

URL = os.environ.get("RNGD_URL", "http://127.0.0.1:7464")

with urlopen(f"{URL}/v1/sample/normal?seed=42&count=5&format=npy") as reply:
    values = np.load(io.BytesIO(reply.read()))
print(*values, sep="\n")
