# The benchmarks: see bench/run.
EXTRA_DIST += bench/engines.py bench/engines_peer.cpp
EXTRA_DIST += bench/harness.py bench/main.py bench/run bench/samplers.py
