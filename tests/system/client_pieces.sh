#!/usr/bin/env bash
# Input that is too large for one request gives just what a roomier daemon gives.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need_package

# The client asks the cramped daemon, while curl asks the roomy one.
start_both_daemons() {
    start_daemon --state-dir cramped --max-body 4KiB
    cramped=$URL cramped_daemon=$DAEMON
    start_daemon
    RNGD_URL=$cramped
}

stop_both_daemons() {
    stop_daemon
    DAEMON=$cramped_daemon stop_daemon
}

set_up() {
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
numpy.save("scalar.npy", 5.0)
numpy.save("empty.npy", numpy.zeros((2, 0)))
numpy.save("over-a-piece.npy", numpy.resize(x > 0, (1025, 1024)))
numpy.save("complex.npy", x * 1j)
END
}

# joins FUNCTION FILE FORMAT [NAME VALUE]: the same bytes as from one request.
joins() {
    get "/v1/special/$1?format=$3&${4:+$4=$5}" -H 'Content-Type: text/csv' --data-binary "@$2" >whole
    rngd-client special "$1" --input "$2" --format "$3" ${4:+"--$4=$5"} >joined
    holds test -s whole
    holds cmp whole joined
}

# fails WORDS ARGUMENT...: before it writes any value.
fails() {
    exits 1 rngd-client special "${@:2}"
    contains "$ERR" "$1"
    is_empty "$OUT"
}

test_pieces_are_joined_in_every_format() {
    start_both_daemons
    complex=$(get /v1/special | jq -r 'first(.functions[] | select(.complex) | .name)')
    for format in text csv json npy raw; do
        for file in x.csv flat.npy long-rows.npy fortran.npy column.npy scalar.npy; do
            joins Gamma "$file" "$format"
            joins "$complex" "$file" "$format" im 0.5
        done
        joins zeta pairs.csv "$format"
    done
    joins zeta flat.npy text q 2
    joins erf empty.npy json
    stop_both_daemons
}

test_input_is_also_split_at_the_size_of_a_piece() {
    start_daemon
    joins erf over-a-piece.npy npy
}

test_a_plot_covers_every_piece() {
    start_both_daemons
    alike rngd-client special erf --input x.csv --plot -- rngd-client special erf --input x.csv --plot --url "$URL"
    stop_both_daemons
}

test_a_fault_is_named_before_any_value_is_written() {
    start_daemon --max-body 4KiB
    head -c -1 flat.npy >short.npy
    fails 'cut short' erf --input short.npy
    fails '<c16' erf --input complex.npy
    fails 'only one argument' zeta --input flat.npy
    fails --max-body zeta --q 1,2 --input flat.npy
    fails yaml erf --input flat.npy --format yaml
    echo oops >>x.csv
    fails 'line 6007' erf --input x.csv
}

run_cases
