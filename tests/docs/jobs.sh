#!/bin/bash
# The three example jobs keep the promises that they are there to show.
# shellcheck source=tests/system/harness.sh
. "$(dirname "$0")/../system/harness.sh"
need_package

job() {
    exits 0 python3 "$RNGD_SOURCE/examples/$1" "${@:2}"
}

start_daemon

job option_price.py 1
price=$OUT
for workers in 4 7; do
    job option_price.py "$workers"
    same "$OUT" "$price"
done
# Black and Scholes's price, to four standard errors.
holds python3 -c 'import math, statistics, sys
cdf, d = statistics.NormalDist().cdf, (math.log(100 / 105) + 0.03) / 0.2
exact = 100 * cdf(d + 0.1) - 105 * math.exp(-0.03) * cdf(d - 0.1)
sys.exit(abs(float(sys.argv[1]) - exact) > 0.05)' "$price"

job checkpoint.py unbroken.json 10
job checkpoint.py resumed.json 4
same "$(jq -r .rng.position resumed.json)" 8000
stop_daemon
start_daemon --state-dir elsewhere
job checkpoint.py resumed.json 10
holds cmp resumed.json unbroken.json

job weights.py
every_layer=$OUT
job weights.py output
contains "$OUT" "output (256, 10) float32 "
contains "$every_layer" "$OUT"
stop_daemon
