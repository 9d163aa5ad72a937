"""Labels and ids: text that names a subsequence."""
import hashlib
import numbers
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def encoded(field: str, text: Any) -> bytes:
    if isinstance(text, numbers.Integral) and not isinstance(text, bool):
        return b"%d" % int(text)
    if not isinstance(text, str):
        raise ValueError(f"{field} must be text or an integer; got {text!r}")
    if not text or "\0" in text:
        raise ValueError(f"{field} must be some text with no zero byte; got {text!r}")
    return text.encode()


def subsequence_of(label: Any) -> int:
    return int.from_bytes(hashlib.sha256(encoded("label", label)).digest()[:8], "little")


def subsequences_of(label: Any, ids: Iterable[Any]) -> NDArray[np.uint64]:
    if isinstance(ids, (str, bytes, set, frozenset)) or not isinstance(ids, Iterable):
        raise ValueError(f"ids must be a list, in some order; got a {type(ids).__name__}")
    # Iterating over a DataFrame would give the names of its columns.
    if (axes := getattr(ids, "ndim", 1)) != 1:
        raise ValueError(f"ids must be a list, or one column; got {axes} axes")
    prefix = b"" if label is None else encoded("label", label) + b"\0"
    digests = b"".join([hashlib.sha256(prefix + encoded("each id", text)).digest()[:8]
                        for text in ids])
    return np.frombuffer(digests, "<u8").copy()
