"""Threads, forks and signals."""
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from conftest import assert_same, exit_code_of_fork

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


def crossed(rng, side=200):
    return rng.sample("triangular", min=np.zeros((1, side, side)), mode=np.ones((side, 1, side)),
                      max=np.full((side, side, 1), 2), slice="0,0,0")


@pytest.mark.parametrize("state, work", [
    ("seed=1", lambda rng: rng.multivariate_normal(np.zeros(3000), np.eye(3000))),
    ("seed=1", crossed),
    ("engine=mt19937-64", lambda rng: rng.sample("uniform", (64, 9 * 10**15), slice=":,0")),
    ("engine=sobol32&dimensions=20000",
     lambda rng: rng.sample("uniform", (10**5, 20000), slice=":,0")),
], ids=["factorisation", "crossed-arrays", "twister-slice", "sobol-slice"])
def test_slow_work_of_few_values_heeds_signals(state, work):
    """Signals that arrive during one stretch of C merge into one, so each call marks a pause."""
    rng, pauses = rngd.default_rng(state), []
    before = rng.state

    def note(_, frame):
        if frame.f_code.co_name in ("plan", "draw"):
            pauses.append((frame.f_code.co_name, frame.f_lasti))
            if pauses.count(pauses[-1]) == 3:
                signal.setitimer(signal.ITIMER_REAL, 0)
                raise KeyboardInterrupt

    usual = signal.signal(signal.SIGALRM, note)
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    try:
        with pytest.raises(KeyboardInterrupt):
            work(rng)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
    assert rng.state == before


@pytest.fixture
def restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def test_threads_spawn_each_child_once(restless_threads):
    rng = rngd.default_rng(3)
    with ThreadPoolExecutor(4) as pool:
        broods = list(pool.map(rng.spawn, [200] * 4))
    assert {child.bit_generator.seed_seq.spawn_key for brood in broods for child in brood} == {
        child.spawn_key for child in np.random.SeedSequence(3).spawn(800)}


def test_a_fork_may_come_while_the_lock_changes_hands():
    rng = rngd.default_rng(3)
    with ThreadPoolExecutor(1) as pool:
        with rng.bit_generator.lock:
            pool.submit(rng.random)
            time.sleep(0.02)
        sum(range(10**5))  # the waiter takes the lock, but cannot have the GIL yet
        assert exit_code_of_fork(rng.random) == 0


def test_a_forks_new_thread_is_not_taken_for_one_that_was_drawing():
    """The C library gives it the same identity."""
    rng, out = rngd.default_rng(3), np.zeros(10**7, np.float16)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(rng.sample, "beta", alpha=2, beta=3, out=out)
        while not out[:64].any():
            pass
        assert exit_code_of_fork(lambda: ThreadPoolExecutor(1).submit(rng.random).result()) == 0
