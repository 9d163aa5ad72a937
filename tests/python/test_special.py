"""The ufuncs. The library's own tests hold their values to MPFR."""
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import scipy.special
from conftest import assert_same

import rngd

ARGUMENTS = {"xlog1py": ("x", "y"), "polygamma": ("n", "x"), "zeta": ("x", "q"),
             "csinc": ("re", "im")}


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("name", rngd.special.__all__)
def test_a_ufunc_has_the_daemons_bits_at_any_strides(daemon, inputs, name, dtype):
    ufunc = getattr(rngd.special, name)
    columns = inputs.uniform(-1, 4, (1500, ufunc.nin)).astype(dtype)
    if name == "polygamma":
        columns[:, 0] = inputs.integers(0, 9, len(columns))
    fields = dict(zip(ARGUMENTS.get(name, ["x"]), columns.T.tolist()))
    expected = daemon.array(f"/v1/special/{name}", dtype=dtype, **fields)[0]

    assert isinstance(ufunc, np.ufunc) and name in ufunc.__doc__
    for arguments in columns.T, columns.T.copy():
        values = ufunc(*arguments)
        assert_same(values.view(dtype).reshape(-1, 2) if name == "csinc" else values, expected)


def test_they_broadcast_cast_and_work_in_place():
    x = np.linspace(1.5, 9, 12).reshape(4, 3)
    assert rngd.special.zeta(x, [1, 2, 3]) == pytest.approx(scipy.special.zeta(x, [1, 2, 3]), 1e-13)
    assert rngd.special.gamma([1, 5]).tolist() == [1, 24]
    expected = scipy.special.erf(x)
    assert rngd.special.erf(x, out=x) is x and x == pytest.approx(expected, 1e-15)
    assert pickle.loads(pickle.dumps(rngd.special.erf)) is rngd.special.erf


def test_the_stub_names_them_all():
    stub = Path(rngd.__file__).with_name("special.pyi").read_text()
    assert re.findall(r"(\w+): ufunc", stub) == rngd.special.__all__
