"""The samplers beside the quickest libraries: MKL, GSL and libstdc++, where each is installed."""
import math
import shutil
import statistics
from ctypes import c_double, c_int64, c_size_t
from functools import partial

import mkl_peer
from harness import VALUES_PER_CALL, Bench, Call, Table, compile_peer, figure, ratio
from library import Rngd

SECONDS_PER_ROW = 2
OUR_ENGINES = ["ars5", "philox4x32-10", "mt19937", "mt19937-64"]
PEERS = ["MKL", "GSL", "libstdc++"]

# The title, our typed call, the peers' name for the distribution, and its parameters.
DRAWS: list[tuple[str, str, str, tuple[float, ...]]] = [
    ("uniform float64, for each 32 bits", "uniform_f64", "uniform", (0, 1)),
    ("uniform float32", "uniform_f32", "uniform_f32", (0, 1)),
    ("normal float64", "normal_f64", "normal", (0, 1)),
    ("normal float32", "normal_f32", "normal_f32", (0, 1)),
    ("exponential", "exponential_f64", "exponential", (1,)),
    ("lognormal", "lognormal_f64", "lognormal", (0, 1)),
    ("gamma, alpha = 2.5", "gamma_f64", "gamma", (2.5, 1)),
    ("beta, alpha = 2, beta = 5", "beta_f64", "beta", (2, 5)),
    ("truncated normal, -2 to 2", "truncated_normal_f64", "central", (-2, 2)),
    ("truncated normal, 5 to inf", "truncated_normal_f64", "tail", (5, math.inf)),
    ("truncated normal, 20 to inf", "truncated_normal_f64", "tail", (20, math.inf)),
    *((f"binomial, n = {n:,}, p = {p}", "binomial", "binomial", (n, p))
      for n, p in [(20, 0.3), (20, 0.5), (100, 0.3), (1000, 0.3), (10**9, 0.4)]),
    ("poisson, lambda = 30", "poisson", "poisson", (30,)),
]

# The 32-bit words behind one float64 uniform: ours, and then each peer's.
UNIFORM_WORDS = [2, 1, 1, 2]


def our_calls(ours: Rngd, typed: str, params: tuple[float, ...]) -> list[Call]:
    arguments: list[float | c_int64] = [*params]
    if typed == "binomial":
        arguments[0] = c_int64(int(params[0]))
    if typed == "truncated_normal_f64":
        arguments[:0] = [0, 1]
    return [ours.typed(typed, *arguments, state=f"engine={engine}&seed=42")
            for engine in OUR_ENGINES]


def measure(bench: Bench) -> Table:
    ours, mkl = Rngd(bench), mkl_peer.find_mkl()
    streams = mkl.streams(ours.out) if mkl else []
    compiled = compile_peer("peers.cpp", *(["-DWITH_GSL", "-lgsl", "-lgslcblas"]
                                           if shutil.which("gsl-config") else []))
    table = Table("", ["Draw", "Our engine", "librngd", *PEERS, "Against the quickest"])
    leads = []

    for title, typed, kind, params in DRAWS:
        sides = [our_calls(ours, typed, params),
                 [call for stream in streams for call in stream.calls(compiled, kind, *params)]]
        for prefix in ("gsl", "cxx"):
            function = getattr(compiled, f"{prefix}_{kind}", None)
            sides.append([partial(function, ours.out, c_size_t(VALUES_PER_CALL),
                                  *map(c_double, params))] if function else [])
        times = bench.race([call for side in sides for call in side], SECONDS_PER_ROW)
        engine = min(zip(times, OUR_ENGINES))[1]
        best = [min((times.pop(0) for _ in side), default=math.inf) for side in sides]
        if kind == "uniform":
            best = [time / words for time, words in zip(best, UNIFORM_WORDS)]

        row = [title, engine, *(figure(time) if time < math.inf else "" for time in best), ""]
        if min(best[1:]) < math.inf:
            leads.append(min(best[1:]) / best[0])
            row[-1] = ratio(leads[-1], 1)
        table.rows.append(row)
    if leads:
        table.rows.append(["**Geometric mean**", "", "", *("" for _ in PEERS),
                           ratio(statistics.geometric_mean(leads), 1)])

    about_mkl = (f"{mkl.describe()} has the quickest of its methods on "
                 f"{', '.join(mkl_peer.ENGINES)}. " if mkl else "")
    table.conditions = (
        f"Times are ns a value on one thread, at {VALUES_PER_CALL:,} a call: the best of each "
        f"side, taking turns. We have the quickest of {', '.join(OUR_ENGINES)}. {about_mkl}GSL "
        "uses taus2 and libstdc++ mt19937_64. A float64 uniform takes 32 bits from MKL's or GSL's "
        "engine and 64 from ours or libstdc++'s, so the first row halves the latter's times. The "
        "peers' truncated normals are composed by hand, by rejection or inversion, but for GSL's "
        "tail.")
    return table
