"""The state, in the form that NumPy's own code takes."""
from typing import Any

import numpy as np

from . import _core, _draws
from ._catalogue import spelled, whole_number
from ._naming import subsequence_of
from ._states import fields_of, flags_of, seed_for_like, seeding, sequence_of, state_of


def named_fields(label: Any, fields: dict[str, Any], field: str = "label") -> dict[str, Any]:
    """Checks that a state suits a label or ids, and gives it any label's subsequence."""
    if fields.get("like"):
        raise ValueError(f"like {fields['like']} replays one sequence, so it takes no {field}")
    if not flags_of(fields.get("engine")) & _core.ENGINE_COUNTER:
        raise ValueError(f"{field} needs a counter-based engine, such as the default; "
                         f"got {fields.get('engine')}")
    if int(fields.get("subsequence") or 0):
        raise ValueError(f"{field} chooses the subsequence, so it needs a generator that has "
                         "none: one made from a seed below 2^64, and nothing more")
    return {**fields, "subsequence": None if label is None else subsequence_of(label)}


class BitGenerator(np.random.BitGenerator):
    """An engine and its position, which a Generator's own methods and NumPy's both advance.

    It takes what default_rng() takes.
    """

    def __init__(self, seed: Any = None, *, engine: str | None = None,
                 subsequence: int | None = None, position: int | None = None,
                 dimensions: int | None = None, label: str | int | None = None,
                 like: str | None = None) -> None:
        engine = None if engine is None else spelled("engine", engine, _core.engines)
        like = None if like is None else spelled("like", like, _core.likes)
        counts = {"subsequence": subsequence, "position": position, "dimensions": dimensions}
        fields: dict[str, Any] = {"engine": engine, "like": like, **{
            name: whole_number(name, count) for name, count in counts.items() if count is not None}}
        if isinstance(seed, str):
            if label is not None or any(value is not None for value in fields.values()):
                raise ValueError("a state is whole, so give nothing beside it")
            self._serve(_core.Source(seed.strip()), None)
            return

        seeded, sequence = seeding(seed, engine) if like is None else (seed_for_like(seed), None)
        if subsequence is not None and (label is not None or seeded.get("subsequence")):
            raise ValueError("give subsequence only beside a seed below 2^64, and no label")
        fields.update((name, value) for name, value in seeded.items() if value is not None)
        if label is not None and seed is None:
            raise ValueError("label needs a seed, or the same text would give new values each time")
        if label is not None:
            fields = named_fields(label, fields)
        self._serve(_core.Source(state_of(fields)), sequence)

    def _serve(self, source: _core.Source, sequence: np.random.SeedSequence | None) -> None:
        self._source = source
        self._sequence = sequence or sequence_of(source.state)
        super().__init__(self._sequence)
        source.serve_numpy(self.capsule)  # type: ignore[attr-defined]

    @property
    def lock(self) -> Any:  # type: ignore[override]
        """Held by each draw. It refuses NumPy's own samplers where they cannot be served."""
        return self._source

    @property
    def seed_seq(self) -> np.random.SeedSequence:
        """What children are spawned from."""
        if self._source.like:
            raise ValueError(f"like {self._source.like} replays one sequence, so it cannot spawn")
        return self._sequence

    @property
    def _seed_seq(self) -> np.random.SeedSequence:
        return self.seed_seq

    @property  # type: ignore[override]
    def state(self) -> str:
        """The whole state, as in the daemon's Rngd-State and Rngd-Next."""
        return self._source.state

    @state.setter
    def state(self, state: str) -> None:
        if not isinstance(state, str):
            raise TypeError(f"a state is a string, as .state gives; got a {type(state).__name__}")
        before = sequence_of(self._source.state)
        self._source.restore(state.strip())
        after = sequence_of(self._source.state)
        if after.entropy != before.entropy:
            self._sequence = after

    def spawn(self, n_children: int) -> list["BitGenerator"]:
        """Independent children on the same engine, one for each child of seed_seq."""
        fields = fields_of(self.state)
        dimensions = int(fields["dimensions"]) if "dimensions" in fields else None
        if dimensions and not flags_of(fields["engine"]) & _core.ENGINE_SEEDED:
            raise ValueError(f"{fields['engine']} has only one sequence, so it cannot spawn")
        # A SeedSequence counts its children with no lock of its own.
        children = self._source.call_locked(lambda: self.seed_seq.spawn(n_children))
        return [BitGenerator(child, engine=fields["engine"], dimensions=dimensions)
                for child in children]

    def random_raw(self, size: Any = None, output: bool = True) -> Any:
        """The engine's own words, as uint64."""
        words = _draws.draw(self._source, "words", size, {})
        if output:
            return words if size is None else words.astype(np.uint64)

    def _source_for(self, label: Any, field: str) -> _core.Source:
        """The start of what a label or ids name, under this seed."""
        fields = fields_of(self.state)
        start = {name: fields.get(name) for name in ("engine", "seed", "subsequence", "like")}
        return _core.Source(state_of(named_fields(label, start, field)))

    def __repr__(self) -> str:
        return f"rngd.BitGenerator({self.state!r})"

    def __reduce__(self) -> Any:
        return restored, (self.state, self._sequence)


def restored(state: str, sequence: np.random.SeedSequence) -> BitGenerator:
    """Pickles name this, so it must stay."""
    bit_generator = BitGenerator.__new__(BitGenerator)
    bit_generator._serve(_core.Source(state), sequence)
    return bit_generator
