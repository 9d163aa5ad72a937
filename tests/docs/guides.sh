#!/bin/bash
# The guides' commands print what they show. With --update, this rewrites those that do not.
# shellcheck source=tests/system/harness.sh
. "$(dirname "$0")/../system/harness.sh"
need_package
need Rscript

guides=$RNGD_SOURCE/docs/guides
wrap_server_without_config

cp "$guides"/*.{py,R} .
wrong_pages=
for page in "$guides"/*.md; do
    export STATE_DIRECTORY=$SCRATCH/state-${page##*/}
    start_daemon --state-dir "$STATE_DIRECTORY"
    PATH=$SCRATCH/bin:$PATH python3 "$RNGD_SOURCE/tests/docs/transcripts.py" "$@" "$page" ||
        wrong_pages+=" ${page##*/}"
    stop_daemon
done
is_empty "$wrong_pages"

# What the pages say is alike, is.
alike cat unbroken/*.txt -- cat crashed/*.txt
alike Rscript bootstrap.R -- python3 bootstrap.py

# An Asian call is worth a little more than its geometric twin, which has a formula.
holds python3 -c 'import math, statistics, sys
cdf, mean = statistics.NormalDist().cdf, math.log(100) + 0.01 * 251 / 500
spread = 0.2 * math.sqrt(251 * 501 / 6) / 250
d = (mean - math.log(105)) / spread
twin = math.exp(-0.03) * (math.exp(mean + spread**2 / 2) * cdf(d + spread) - 105 * cdf(d))
sys.exit(not 0.1 < float(sys.argv[1]) - twin < 0.25)' "$(python3 simulate.py crashed 1)"
