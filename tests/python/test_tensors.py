"""`out` by DLPack."""
import numpy as np
import pytest
from conftest import assert_same

import rngd


class Lent:
    """An array that shows nothing but DLPack and its shape."""

    def __init__(self, array, device=None):
        self.shape, self.__dlpack__ = array.shape, array.__dlpack__
        self.__dlpack_device__ = (lambda: device) if device else array.__dlpack_device__


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16"])
def test_a_tensor_is_filled_in_place(dtype):
    whole = np.zeros((5, 3), dtype)
    out = Lent(whole[1:4])
    assert rngd.default_rng(3).standard_normal(out=out) is out
    assert_same(whole[1:4], rngd.default_rng(3).sample("normal", (3, 3), dtype=dtype))
    assert not whole[[0, 4]].any()


@pytest.mark.parametrize("out, message", [
    (Lent(np.zeros((3, 3)).T), "contiguous"), (Lent(np.zeros(3, int)), "float64"),
    (Lent(np.zeros(3), (7, 0)), "CPU or a CUDA device"), ([0.0], "DLPack")])
def test_an_unsuitable_one_is_refused(out, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rngd.default_rng(3).random(out=out)


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_pytorch(device):
    torch = pytest.importorskip("torch")
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("there is no GPU")
    for dtype in torch.float32, torch.bfloat16:
        shard = torch.nn.Parameter(torch.zeros(8, 3, dtype=dtype, device=device))
        rngd.default_rng(3).sample("normal", (8, 9), slice=np.s_[:, 3:6], label="w", out=shard)
        whole = rngd.default_rng(3).sample("normal", (8, 9), label="w", dtype=dtype)
        assert_same(shard.detach().float().cpu().numpy(), whole[:, 3:6])
