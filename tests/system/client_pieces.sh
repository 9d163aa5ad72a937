#!/usr/bin/env bash
# Input or ids that are too large for one request give just what a roomier daemon gives.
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
import json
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
numpy.save("ids.npy", numpy.arange(3001) * 7)
numpy.save("names.npy", [f"é{i}" for i in range(1001)])
odd = [",", '"', "\\", "]", "[", " ", "\n", "=", "é", '\\",']
json.dump([f"{odd[i % 10]}{i}{odd[i // 10 % 10]}" for i in range(1501)] + [2**64], open("ids.json", "w"))
open("ids.csv", "w").write("age,user_id\n" + "".join(f'{i},"u,""{i}"\n' for i in range(2000)))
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

# draws FILE FORMAT DISTRIBUTION [NAME=VALUE]...: the same bytes as from one request.
draws() {
    local fields=(seed=1 "${@:4}") IFS='&'
    get "/v1/sample/$3?format=$2&${fields[*]}" -F "ids=@$1" >whole
    exits 0 rngd-client "$3" --ids "@$1" --format "$2" "${fields[@]/#/--}" -o joined
    is_empty "$ERR"
    holds test -s whole
    holds cmp whole joined
}

test_ids_are_joined_in_every_format() {
    start_both_daemons
    for format in text csv json npy raw; do
        for file in ids.csv ids.json ids.npy names.npy; do
            draws $file $format normal label=arm
        done
        draws ids.csv $format categorical weights=9,1,10 shape=2,3
        draws ids.csv $format integers min=0 max=9223372036854775807
        draws ids.csv $format uniform dtype=bfloat16 count=4 slice=:,1:3
        draws ids.csv $format dirichlet alpha=1,2,3
    done
    draws ids.csv json normal shape=2,0,3
    draws ids.csv npy normal count=0
    for format in text csv; do
        for file in ids.csv ids.json ids.npy; do
            draws $file $format normal show_ids=true
            draws $file $format permutation n=3 shape=2,3 show_ids=true
        done
    done
    stop_both_daemons
}

test_ids_that_cannot_go_in_pieces_are_refused() {
    start_daemon --max-body 4KiB
    exits 1 rngd-client normal --seed 1 --ids @ids.csv --slice 5:
    contains "$OUT|$ERR" '|rngd-client: a body may have 4096 bytes'
    seq -f 'user-%060.0f' 100 >long-ids.txt
    # As long as the whole list, and as long as a piece.
    for length in 100 50; do
        exits 1 rngd-client normal --seed 1 --ids @long-ids.txt --mean "$(seq -s , $length)" -o drawn
        contains "$ERR" 'no option can have a value for each item'
        holds test ! -e drawn
    done
    exits 1 rngd-client normal --ids @long-ids.txt
    same "${ERR//piece/}" "$ERR"
    jq -nc '[range(3000) | tostring] | .[1400] = ""' >spoilt.json
    exits 1 rngd-client normal --seed 1 --ids @spoilt.json -o drawn
    contains "$ERR" 'rngd-client: ids[1400] is empty'
    head -c -1 ids.json >open.json
    exits 1 rngd-client normal --seed 1 --ids @open.json -o drawn
    holds test ! -e drawn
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
