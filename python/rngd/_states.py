"""State strings, as the daemon writes them, and the seeds that lead to them."""
import numbers
import operator
import secrets
from typing import Any

import numpy as np

from . import _core

DEFAULT_ENGINE = next(iter(_core.engines))
FEW_SUBSEQUENCES = {"mtgp32": 512}


def fields_of(state: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in state.split("&"))


def state_of(fields: dict[str, Any]) -> str:
    given = {name: str(value) for name, value in fields.items() if value is not None}
    for name, text in given.items():
        if "&" in text:
            raise ValueError(f"{name} cannot be {text!r}")
    return "&".join(f"{name}={text}" for name, text in given.items())


def flags_of(engine: str | None) -> int:
    """The library itself refuses an unknown one."""
    return _core.engines.get(engine or DEFAULT_ENGINE, 0)


def fields_from_sequence(sequence: np.random.SeedSequence, engine: str | None) -> dict[str, Any]:
    seed, subsequence = map(int, sequence.generate_state(2, np.uint64))
    flags = flags_of(engine)
    if not flags & _core.ENGINE_SEEDED:
        return {}
    subsequence %= FEW_SUBSEQUENCES.get(engine or DEFAULT_ENGINE, 2**64)
    return {"seed": seed % 2**32 if flags & _core.ENGINE_SHORT_SEED else seed,
            "subsequence": subsequence if flags & _core.ENGINE_SUBSEQUENCES else None}


def seed_for_like(seed: Any) -> dict[str, Any]:
    """The library knows which numbers and lists each original takes."""
    if seed is None:
        raise ValueError("like needs the seed that the original was given")
    if isinstance(seed, np.random.SeedSequence):
        raise ValueError("like takes a number or a list as its seed, and not a SeedSequence")
    if np.iterable(seed):
        return {"seed": f"[{','.join(str(operator.index(number)) for number in seed)}]"}
    return {"seed": operator.index(seed)}


def seeding(seed: Any, engine: str | None) -> tuple[dict[str, Any], np.random.SeedSequence | None]:
    """A seed's fields, and the SeedSequence if they came from one."""
    if seed is None:
        flags = flags_of(engine)
        if flags & _core.ENGINE_SHORT_SEED:
            raise ValueError(f"{engine} keeps only 32 bits of a seed, so random ones would soon "
                             "repeat; give a seed")
        return {"seed": secrets.randbits(64) if flags & _core.ENGINE_SEEDED else None}, None
    if isinstance(seed, numbers.Integral) and int(seed) < 2**64:
        return {"seed": operator.index(seed)}, None

    sequence = seed if isinstance(seed, np.random.SeedSequence) else np.random.SeedSequence(seed)
    return fields_from_sequence(sequence, engine), sequence
