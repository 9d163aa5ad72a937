#!/usr/bin/env bash
# Both programs read a table alike, as NumPy and R really save one. tests/table/ has the fine points.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need_package
need Rscript gzip
csv=(-H 'Content-Type: Text/CSV; charset=utf-8')

set_up() {
    start_daemon --max-body 256KiB --max-memory 2MiB
}

# gives QUERY FILE [OPTION VALUE]: the same values as that query, from both programs.
gives() {
    local function=${1%%\?*} expected
    expected=$(get "/v1/special/$1&format=text")
    exits 0 rngd-client special "$function" --input "$2" ${3:+"--$3=$4"}
    same "$OUT|$ERR" "$expected|"
    answers 200 POST "/v1/special/$function?format=text&${3:+$3=${4// /+}}" "${csv[@]}" --data-binary "@$2"
    same "$(cat body)" "$expected"
}

# names WORDS FILE: both programs refuse it so.
names() {
    exits 1 rngd-client special erf --input "$2"
    contains "$ERR" "$1"
    is_empty "$OUT"
    refuses 400 malformed-body - POST /v1/special/erf "${csv[@]}" --data-binary "@$2"
    contains "$(reply .detail)" "$1"
}

write_ambiguous_tables() {
    printf '0\n0.5\n2.5\n' >series.csv
    printf '3,5\n' >unclear.csv
}

test_what_r_saves_is_read() {
    Rscript - <<'END'
t <- data.frame(name = c("Al Bo", "#2", "Cy, Jr"), size = c(NA, 0.5, 2.5))
write.csv(t, "r.csv")
write.csv(t, "r-blank.csv", na = "", row.names = FALSE)
write.csv2(t, "r.csv2")
write.table(t, "r.txt")
write.table(t, "r.tsv", sep = "\t")
write.table(t, "r-comma.txt", sep = ",")
write.csv(t, "unmarked.csv", fileEncoding = "UTF-16LE")
write.table(t, "bare.tsv", sep = "\t", quote = FALSE)
END
    for file in r.* r-*; do gives 'erf?x=nan,0.5,2.5' "$file"; done
    gives 'erf?x=nan,0.5,2.5' bare.tsv column size
    names 'no byte-order mark' unmarked.csv
}

test_what_numpy_saves_is_read_unless_it_is_an_archive() {
    python3 - <<'END'
import numpy
numpy.savetxt("q-x.txt", [[3, 2], [5, 4]], header="q x")
numpy.savetxt("q-x.csv", [[3, 2], [5, 4]], header="q,x", delimiter=",", fmt="%d")
numpy.savetxt("q-x.csv.gz", [[3, 2]])
numpy.save("flags.npy", [True, False])
numpy.savez("arrays.npz", x=[1.0])
END
    gives 'zeta?x=2,4&q=3,5' q-x.txt
    gives 'zeta?x=2,4&q=3,5' q-x.csv
    gives 'zeta?x=3,5&q=2,4' q-x.csv column q,x
    gives 'zeta?x=2,4&q=7' q-x.csv q 7
    gives 'erf?x=1,0' flags.npy
    names gzip q-x.csv.gz
    names .npz arrays.npz
    refuses 400 malformed-body - POST /v1/special/erf --data-binary @arrays.npz
    contains "$(reply .detail)" .npz
    refuses 400 malformed-body x POST /v1/special/erf -F x=@q-x.csv.gz
    contains "$(reply .detail)" gzip
}

test_options_settle_an_ambiguous_table() {
    write_ambiguous_tables
    gives 'erf?x=0.5,2.5' series.csv header yes
    gives 'erf?x=0,0.5,2.5' series.csv header no
    names 'line 1: "0" may be data' series.csv
    gives 'erf?x=3.5' unclear.csv decimal comma
}

test_lines_before_the_header_are_understood() {
    printf 'sep=;\nid;sample size\n1;0,5\n' >excel.csv
    gives 'erf?x=0.5' excel.csv column 'sample size'
    printf -- '-- Results --\n[mm]\n0.5\n' >title.csv
    gives 'erf?x=0.5' title.csv
}

test_a_cell_that_is_no_number_is_named() {
    printf 'value\n<LOD\n0.1\n' >limit.csv
    names 'line 2: "<LOD" is not a number' limit.csv
    printf 'x\n1\n\e[2J\xFF\n' >control.csv
    names 'line 3: "?[2J' control.csv
}

test_the_route_names_its_own_fields_and_no_other_takes_a_table() {
    write_ambiguous_tables
    refuses 400 malformed-body - POST /v1/special/erf "${csv[@]}" --data-binary @unclear.csv
    contains "$(reply .detail)" decimal=comma
    for wrong in column=9 column=%00 decimal=dot header=1; do
        refuses 400 invalid-field "${wrong%=*}" POST "/v1/special/erf?$wrong" "${csv[@]}" --data-binary @series.csv
    done
    refuses 400 duplicate-field x POST '/v1/special/erf?x=1' "${csv[@]}" --data-binary @series.csv
    refuses 400 unknown-field column GET '/v1/special/erf?x=1&column=1'
    refuses 400 malformed-body - POST /v1/special/erf --data-binary @series.csv
    contains "$(reply .detail)" text/csv
    refuses 400 malformed-body - POST /v1/sample/normal "${csv[@]}" --data-binary @series.csv
    refuses 400 malformed-body - PUT /v1/streams/a "${csv[@]}" --data-binary @series.csv
}

test_the_daemon_keeps_to_its_limits_and_the_client_reads_past_them() {
    awk 'BEGIN { for (i = 0; i < 100000; i++) print 1 }' >tall.csv
    refuses 413 too-much-memory - POST /v1/special/erf "${csv[@]}" --data-binary @tall.csv
    awk 'BEGIN { print "note,x"; for (i = 0; i < 5000; i++) printf "a%100sb,2\n", "" }' >wide.csv
    refuses 413 body-too-large - POST /v1/special/gamma "${csv[@]}" --data-binary @wide.csv
    exits 0 rngd-client special gamma --input wide.csv
    same "$(uniq -c <<<"$OUT" | xargs)" '5000 1.0'
}

run_cases
