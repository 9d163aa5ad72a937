#!/bin/bash
# The Python package. Any arguments are pytest's.
# shellcheck source=tests/system/harness.sh
. "$(dirname "$0")/../system/harness.sh"
need_package pytest scipy pandas

export RNGD_SOURCE
holds python3 -B -m pytest -q -p no:cacheprovider --basetemp "$SCRATCH/pytest" \
    "$RNGD_SOURCE/tests/python" "$@"
