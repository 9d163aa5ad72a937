"""The special functions, as ufuncs in float32 and float64. Each has its own docstring."""
from ._core import ufuncs as _ufuncs

globals().update(_ufuncs)
__all__ = list(_ufuncs)
