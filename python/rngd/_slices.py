"""NumPy's indices, as a box within a whole draw."""
import operator
import re
from typing import Any, NamedTuple

Shape = tuple[int, ...]
BOUND = r"\s*([-+]?\d+\s*)?"


class Box(NamedTuple):
    start: Shape
    lengths: Shape
    shape: Shape  # which lacks each axis that one index chose


def parse_term(text: str) -> Any:
    if text.strip() == "...":
        return ...
    if not text.strip() or not re.fullmatch(f"{BOUND}(:{BOUND}){{0,2}}", text):
        raise ValueError(f"slice: {text!r} is not START:STOP or an index")
    bounds = [int(bound) if bound.strip() else None for bound in text.split(":")]
    return slice(*bounds) if len(bounds) > 1 else bounds[0]


def terms_of(index: Any, rank: int) -> list[Any]:
    """One for each axis."""
    if isinstance(index, str):
        index = tuple(map(parse_term, index.strip().strip("[]").rstrip(", ").split(",")))
    terms = list(index) if isinstance(index, tuple) else [index]
    gaps = [at for at, term in enumerate(terms) if term is ...]
    if len(gaps) > 1 or len(terms) - len(gaps) > rank:
        raise ValueError(f"slice must have at most one ... and {rank} axes; got {index}")
    at = gaps[0] if gaps else len(terms)
    terms[at:at + 1] = [slice(None)] * (rank - len(terms) + len(gaps))
    return terms


def box_of(index: Any, whole: Shape) -> Box:
    start, lengths, shape = [], [], []
    for axis, (term, length) in enumerate(zip(terms_of(index, len(whole)), whole)):
        if isinstance(term, slice):
            first, stop, step = term.indices(length)
            if step != 1:
                raise ValueError(f"slice cannot have a step; got {term}")
            shape.append(max(0, stop - first))
        elif -length <= operator.index(term) < length:
            first = operator.index(term) % length
        else:
            raise ValueError(f"slice: index {term} is outside axis {axis}, which has {length}")
        start.append(first)
        lengths.append(shape[-1] if isinstance(term, slice) else 1)
    return Box(tuple(start), tuple(lengths), tuple(shape))
