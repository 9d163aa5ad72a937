"""Threads and signals."""
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from conftest import assert_same

import rngd


def test_threads_that_share_a_generator_get_each_value_once():
    rng = rngd.default_rng(3)
    numpys = np.random.Generator(rng.bit_generator)

    def work(_):
        return np.concatenate([piece for _ in range(30) for piece in (
            [rng.random() for _ in range(20)], rng.random(9000), numpys.random(700))])

    with ThreadPoolExecutor(4) as pool:
        values = np.concatenate(list(pool.map(work, range(4))))
    assert_same(np.sort(values), np.sort(rngd.default_rng(3).random(values.size)))


def test_a_long_fill_lets_others_run_and_heeds_ctrl_c():
    """The other thread sends the signal once it has seen the fill begin."""
    rng, out = rngd.default_rng(3), np.zeros(10**9 // 2, np.float16)
    before = rng.state

    def interrupt():
        while not out[:64].any():
            pass
        signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)

    usual = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        rng.sample("beta", alpha=2, beta=3, out=out)
    signal.signal(signal.SIGUSR1, usual)
    assert not out[-64:].any() and rng.state == before
