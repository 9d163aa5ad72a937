"""State strings, as the daemon writes them, and the seeds that lead to them."""
import numbers
import operator
from typing import Any

import numpy as np


def fields_of(state: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in state.split("&"))


def state_of(fields: dict[str, Any]) -> str:
    given = {name: str(value) for name, value in fields.items() if value is not None}
    for name, text in given.items():
        if "&" in text:
            raise ValueError(f"{name} cannot be {text!r}")
    return "&".join(f"{name}={text}" for name, text in given.items())


def seed_for(seed: Any, like: str | None) -> int | str | np.random.SeedSequence | None:
    """The field of a state, or else the sequence whose words stand for it."""
    if seed is None or isinstance(seed, np.random.SeedSequence):
        return seed
    if like is not None and np.iterable(seed):
        return f"[{','.join(str(operator.index(number)) for number in seed)}]"
    if like is not None or (isinstance(seed, numbers.Integral) and int(seed) < 2**64):
        return operator.index(seed)
    return np.random.SeedSequence(seed)
