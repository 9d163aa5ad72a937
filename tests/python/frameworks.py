"""The package beside the real PyTorch, JAX and numba, with NumPy 2.1 or later.

`make check` has only mocks of them. Where they are installed, name this file to pytest.
"""
import subprocess
import sys

import jax
import numba
import numpy as np
import pytest
import torch
from conftest import assert_same, in_a_fork
from scipy.stats import qmc
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.distributed.tensor import DTensor, Shard, init_device_mesh
from torch.testing._internal.distributed.fake_pg import FakeStore

import rngd


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_a_parameter_is_filled(device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("there is no GPU")
    for dtype in torch.float32, torch.bfloat16:
        shard = torch.nn.Parameter(torch.zeros(8, 3, dtype=dtype, device=device))
        rngd.default_rng(3).sample("normal", (8, 9), slice=np.s_[:, 3:6], label="w", out=shard)
        whole = rngd.default_rng(3).sample("normal", (8, 9), label="w", dtype=dtype)
        assert_same(shard.detach().float().cpu().numpy(), whole[:, 3:6])


@pytest.mark.parametrize("part", [lambda t: t, lambda t: t[1:], torch.Tensor.detach])
def test_autograd_notices_a_fill(part):
    noise = torch.ones(3)
    total = (torch.ones(3, requires_grad=True) * noise).sum()
    rngd.default_rng(3).random(out=part(noise))
    with pytest.raises(RuntimeError, match="inplace"):
        total.backward()


def test_no_gradient_flows_through_values_that_were_overwritten():
    weights = torch.ones(3, requires_grad=True)
    doubled = weights * 2
    rngd.default_rng(3).random(out=doubled[:2])
    doubled.sum().backward()
    assert weights.grad.tolist() == [0, 0, 2]
    rngd.default_rng(3).random(out=weights[:2])
    assert_same(weights.detach().numpy()[:2], rngd.default_rng(3).random(2, np.float32))


def test_unusual_tensors_with_plain_memory_are_filled():
    with torch.inference_mode():
        inferred = torch.zeros(4)
    original = torch.zeros(4)
    for out in inferred, torch._lazy_clone(original), torch.zeros(()), torch.zeros(0, 3):
        rngd.default_rng(3).random(out=out)
        assert_same(out.numpy(), rngd.default_rng(3).random(tuple(out.shape), np.float32))
    assert not original.any()


def fake():
    with FakeTensorMode():
        return torch.zeros(6)[2:]


def freed():
    view = torch.zeros(6)[2:]
    view.untyped_storage().resize_(0)
    return view


@pytest.mark.parametrize("make", [
    fake, freed, lambda: torch.zeros(4, device="meta"), lambda: torch.zeros(1).expand(4),
    lambda: torch.zeros(1, dtype=torch.complex64).conj().imag, lambda: torch.zeros(4).to_sparse(),
    lambda: torch.zeros(4, dtype=torch.complex64).conj(), lambda: torch._efficientzerotensor(4),
    lambda: torch._to_functional_tensor(torch.zeros(4)), lambda: torch.zeros(4).to_mkldnn(),
    lambda: jax.numpy.zeros(4)])
def test_what_cannot_be_filled_is_refused(make):
    with pytest.raises(ValueError, match="out"):
        rngd.default_rng(3).sample("uniform", out=make())


def test_a_dtensor_is_filled_through_its_local_part():
    torch.distributed.init_process_group("fake", store=FakeStore(), rank=0, world_size=1)
    whole = DTensor.from_local(torch.zeros(4), init_device_mesh("cpu", (1,)), [Shard(0)])
    with pytest.raises(ValueError, match="to_local"):
        rngd.default_rng(3).random(out=whole)
    rngd.default_rng(3).random(out=whole.to_local())
    assert_same(whole.to_local().numpy(), rngd.default_rng(3).random(4, np.float32))
    torch.distributed.destroy_process_group()


@numba.njit
def uniform(rng):
    return rng.random()


def test_numba_gets_the_engines_words_or_a_refusal(daemon):
    assert uniform(rngd.default_rng(3)) == rngd.default_rng(3).random()
    for rng in (rngd.connect(daemon.url).stream("numba", seed=1), rngd.default_rng(1, like="r"),
                rngd.default_rng(engine="sobol32", dimensions=1)):
        with pytest.raises(TypeError, match="numba cannot"):
            uniform(rng)
        with pytest.raises(ValueError, match="varying"):
            numba.njit(lambda bits: 0)(rng.bit_generator)
    seedless = rngd.default_rng()
    uniform(seedless)
    assert in_a_fork(lambda: uniform(seedless)) != uniform(seedless)


def test_numba_may_be_imported_last_and_given_a_tuple():
    script = ("import rngd; rng = rngd.default_rng(1, like='r'); import numba; "
              "numba.njit(lambda pair: pair[0].random())((rng, 1))")
    assert b"TypeError: numba cannot" in subprocess.run(
        [sys.executable, "-c", script], capture_output=True).stderr


def test_scipys_qmc_engines_never_repeat():
    def points(rng):
        return tuple(qmc.LatinHypercube(2, seed=rng).random(4).flat)

    rng = rngd.default_rng(3)
    assert points(rng) != points(rngd.default_rng(rng.state)) == points(rng)
    assert points(rngd.default_rng(engine="secure")) != points(rngd.default_rng(engine="secure"))
