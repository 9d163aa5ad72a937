"""Other libraries' arrays as `out`, on a CPU or a GPU."""
import contextlib
import ctypes
import functools
import importlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from . import _core

# DLPack's devices.
CPU, CUDA, PINNED, MANAGED = 1, 2, 3, 13
NO_WAITING = -1


class Tensor(NamedTuple):
    capsule: object
    dtype: str
    gpu: tuple[int, ...]  # librngd-cuda's two calls and a stream, or nothing


@functools.cache
def gpu_calls() -> tuple[int, ...]:
    try:
        library = ctypes.CDLL("librngd-cuda.so.0")
    except OSError as error:
        raise RuntimeError(f"an array on a GPU needs librngd-cuda: {error}") from None

    # It is handed the objects of the librngd that this package carries.
    library.rngd_version.restype = ctypes.c_char_p
    version = library.rngd_version().decode()
    if version != _core.version:
        raise RuntimeError(f"rngd {_core.version} needs librngd-cuda of that release; "
                           f"got {version}")
    return tuple(ctypes.cast(call, ctypes.c_void_p).value or 0
                 for call in (library.rngd_cuda_sample, library.rngd_cuda_sample_part))


def library_of(out: Any) -> str | None:
    packages = {kind.__module__.partition(".")[0] for kind in type(out).__mro__}
    return next((name for name in ("torch", "cupy") if name in packages), None)


@contextlib.contextmanager
def current_stream(out: Any) -> Iterator[int]:
    """Makes its device the current one. DLPack cannot say which stream its library is using."""
    name = library_of(out)
    if not name:
        raise TypeError(f"on a GPU, out must be PyTorch's or CuPy's; got {type(out)}")

    cuda = importlib.import_module(name).cuda
    if name == "torch":
        with cuda.device(out.device):
            yield cuda.current_stream().cuda_stream
    else:
        with out.device:
            yield cuda.get_current_stream().ptr


@contextlib.contextmanager
def borrowed(out: Any) -> Iterator[Tensor]:
    if not hasattr(out, "__dlpack__"):
        raise TypeError(f"out must be a NumPy array, or support DLPack; got {type(out)}")
    if library_of(out) == "torch":
        out = out.detach()  # a parameter is filled as torch.nn.init would

    device = out.__dlpack_device__()[0]
    if device in (CPU, PINNED):
        capsule = out.__dlpack__()
        yield Tensor(capsule, _core.describe_tensor(capsule), ())
    elif device in (CUDA, MANAGED):
        with current_stream(out) as stream:
            capsule = out.__dlpack__(stream=NO_WAITING)
            yield Tensor(capsule, _core.describe_tensor(capsule), (*gpu_calls(), stream))
    else:
        raise ValueError(f"out must be on the CPU or a CUDA device; got DLPack's device {device}")
