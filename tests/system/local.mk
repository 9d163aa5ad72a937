# Tests of the real programs.
EXTRA_DIST += tests/system/harness.sh
