# The benchmarks: see bench/run.
EXTRA_DIST += bench/harness.py bench/main.py bench/run bench/samplers.py
