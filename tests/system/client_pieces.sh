#!/usr/bin/env bash
# Input that is too large for one request gives just what a roomier daemon gives.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=../docs/python.sh
. "$RNGD_SOURCE/tests/docs/python.sh"
need_numpy
start_daemon --state-dir roomy
roomy=$URL roomy_daemon=$DAEMON
start_daemon --max-body 4KiB

python3 - <<'END'
import numpy
x = numpy.random.default_rng(1).uniform(-3, 9, 6006)
x[:4] = numpy.nan, 0.0, -0.0, 200
numpy.savetxt("x.csv", x)
numpy.savetxt("pairs.csv", x.reshape(-1, 2), delimiter=",", header="q,x")
numpy.save("flat.npy", x)
numpy.save("long-rows.npy", x.reshape(2, -1).astype(">f4"))
numpy.save("fortran.npy", numpy.asfortranarray(x.reshape(6, 1, 11, 91)))
numpy.save("column.npy", x.reshape(-1, 1) > 0)
numpy.save("complex.npy", x * 1j)
END

# joins ARGUMENT...: the same bytes from both daemons.
joins() {
    rngd-client special "$@" --url "$roomy" >whole
    rngd-client special "$@" >joined
    holds test -s whole
    holds cmp whole joined
}

complex=$(get /v1/special | jq -r 'first(.functions[] | select(.complex) | .name)')
for format in text csv json npy raw; do
    for file in x.csv flat.npy long-rows.npy fortran.npy column.npy; do
        joins Gamma --input "$file" --format "$format"
        joins "$complex" --im 0.5 --input "$file" --format "$format"
    done
    joins zeta --input pairs.csv --format "$format"
done
joins zeta --q 2 --input flat.npy
joins erf --input x.csv --plot

# fails WORDS ARGUMENT...: before it writes any value.
fails() {
    exits 1 rngd-client special "${@:2}"
    contains "$ERR" "$1"
    is_empty "$OUT"
}

head -c -1 flat.npy >short.npy
fails 'cut short' erf --input short.npy
fails 'plain array' erf --input complex.npy
fails 'only one argument' zeta --input flat.npy
fails --max-body zeta --q 1,2 --input flat.npy
fails yaml erf --input flat.npy --format yaml
echo oops >>x.csv
fails 'line 6007' erf --input x.csv
stop_daemon
DAEMON=$roomy_daemon stop_daemon
