"""Keeps numba from a generator that cannot lend its words.

numba ignores an exception from a Generator's bit_generator.ctypes, and then calls a null pointer.
So the refusal must come earlier, when it asks for the argument's type.
"""
import functools
import sys
from typing import Any

import numpy as np


@functools.cache
def register(typeof: Any) -> None:
    numpys = typeof.dispatch(np.random.Generator)

    def type_if_lent(generator: Any, context: Any) -> Any:
        try:
            generator._source.lend()
        except ValueError as refusal:  # which numba would take to mean "any Python object"
            raise TypeError(f"numba cannot use this generator: {refusal}") from None
        return numpys(generator, context)
    typeof.register(KnownToNumba, type_if_lent)


class KnownToNumba:
    # numba is slow to import, and may be imported after us. Its typeof is a singledispatch
    # function, which reads this just before it looks for a rule.
    @property  # type: ignore[misc]
    def __class__(self) -> type:
        if typeof := getattr(sys.modules.get("numba.extending"), "typeof_impl", None):
            register(typeof)
        return type(self)
