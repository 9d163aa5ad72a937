#!/usr/bin/env bash
# Broadcasting, rows, whole ranges, and parameters from files, through both programs.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need_package
top=18446744073709551615

set_up() {
    start_daemon
}

keyed() {
    answers "$1" POST "/v1/streams/s/sample/$2" -H "Idempotency-Key: ${2%%\?*}"
}

write_files() {
    python3 -c 'import numpy as np
np.savetxt("w.txt", [1, 0, 2.5])
np.savetxt("rows.txt", [[1, 0, 2.5], [0, 1, 1]])
np.save("rows.npy", np.asfortranarray([[1, 0, 2.5], [0, 1, 1]], dtype=">f4"))
np.save("column.npy", np.array([[2], [3]], dtype=np.int8))
np.save("top.npy", np.array([2**64 - 1, 2**63], dtype=np.uint64))
np.save("long.npy", np.arange(10**6) == 765432)'
    printf '\xEF\xBB\xBFname;mean;std\r\na;1,5;0\r\nb;-2;0\r\n' >sheet.csv
    echo '[[1, 0, 2.5], [0, 1, 1]]' >rows.json
    printf ',0,1,2\n0,1.0,0.0,2.5\n1,0.0,1.0,1.0\n' >frame.csv
    cut -d , -f 2- frame.csv >bare.csv
    printf 'max\n%s\n' $top >top.txt
}

pick() {
    rngd-client categorical --seed 1 --shape 20,2 "$@"
}

test_parameters_broadcast() {
    answers 200 GET '/v1/sample/normal?mean=[[0],[100]]&std=0&shape=2,3'
    same "$(reply .values)" '[[0,0,0],[100,100,100]]'
    answers 200 GET '/v1/sample/normal?mean=1,3&std=[[[4],[3],[9]]]'
    same "$(reply .shape)" '[1,3,2]'
    refuses 400 invalid-field mean GET '/v1/sample/normal?mean=0,5&shape=2,3'
    contains "$(reply .detail)" '[2], but the result has shape [2,3]'
    contains "$(reply .detail)" 'decimal comma'
    alike get '/v1/special/zeta?x=[[2],[3]]&q=1,2&format=text' -- get '/v1/special/zeta?x=[[2,2],[3,3]]&q=[[1,2],[1,2]]&format=text'
    refuses 400 invalid-field q GET '/v1/special/zeta?x=2,3&q=1,2,3'
}

test_a_retry_must_broadcast_to_the_same_parameters() {
    answers 201 PUT /v1/streams/s
    keyed 200 'normal?mean=[[0,100]]&shape=2,2'
    keyed 200 'normal?mean=0,100&shape=2,2'
    same "$(header Idempotent-Replayed)" true
    keyed 422 'normal?mean=[[0],[100]]&shape=2,2'
    keyed 200 'categorical?weights=1,2,3,4&count=2'
    keyed 422 'categorical?weights=[[1,2],[3,4]]&count=2'
    keyed 422 'categorical?logits=1,2,3,4&count=2'
}

test_integers_reach_the_top_of_uint64() {
    answers 200 GET "/v1/sample/integers?dtype=uint64&min=$top&max=$top"
    same "$(reply '[.dtype, .params.max, .values[0]] | join(" ")')" "uint64 $top $top"
    refuses 400 invalid-field min GET '/v1/sample/integers?dtype=uint64&min=-1&max=1'
}

test_rows_are_drawn_whole_or_refused() {
    refuses 400 invalid-field weights GET /v1/sample/categorical
    refuses 400 invalid-field logits GET '/v1/sample/categorical?weights=1,2&logits=1,2'
    refuses 400 invalid-field weights GET '/v1/sample/categorical?weights=[[1,2],[0,0]]'
    contains "$(reply .detail)" 'row 1'
    answers 200 GET '/v1/sample/permutation?logits=[[0,-Infinity,-2000],[-2000,0,-9000]]'
    same "$(reply .values)" '[[0,2],[1,0]]'
    answers 200 GET '/v1/sample/permutation?weights=[[1,0,2]]'
    same "$(reply .shape)" '[1,2]'
    refuses 400 invalid-field mean GET '/v1/sample/normal?mean=[[1,2,3]]&count=3'
    contains "$(reply .detail)" 'more axes'
    refuses 400 invalid-field std GET '/v1/sample/truncated-normal?mean=[[0],[0.1],[1]]&std=0,1e-12,1&dtype=float32'
    refuses 400 invalid-field count GET '/v1/sample/permutation?weights=1,0,2&count=3'
    refuses 400 invalid-field shape GET '/v1/sample/permutation?n=3&shape=2,4'
    refuses 400 invalid-field skip GET '/v1/sample/permutation?n=3&shape=2,3&skip=1'
    refuses 413 too-many-values count GET '/v1/sample/permutation?n=10000001'
    refuses 413 too-many-values shape GET '/v1/sample/permutation?n=1e15&shape=2,1e10'
    same "$(get '/v1/sample/permutation?n=4&shape=3e6,4&format=raw' | wc -c)" 96000000
}

test_the_client_reads_parameters_from_files() {
    write_files
    answers 201 PUT /v1/streams/s
    alike rngd-client categorical --seed 1 --count 40 --weights @w.txt -- rngd-client categorical --seed 1 --count 40 --weights 1,0,2.5
    alike pick --weights @rows.npy -- pick --weights '[[1,0,2.5],[0,1,1]]'
    for file in rows.json rows.txt frame.csv; do alike pick --weights=@$file -- pick --weights @rows.npy; done
    alike pick --weights @bare.csv --header yes -- pick --weights @rows.npy
    same "$(rngd-client integers --dtype uint64 --min @top.txt --max @top.txt --seed @top.txt)" $top
    same "$(rngd-client uniform --min @sheet.csv --max @sheet.csv --column std,3 | xargs)" '0.0 0.0'
    same "$(rngd-client categorical --stream s --weights @- <long.npy)" 765432
    same "$(rngd-client normal --mean @sheet.csv --std @sheet.csv | xargs)" '1.5 -2.0'
    same "$(rngd-client normal --mean @sheet.csv --column std --std 0 | xargs)" '0.0 0.0'
    same "$(rngd-client integers --dtype uint64 --min @top.npy --max @top.npy | xargs)" "$top 9223372036854775808"
    alike rngd-client special zeta --x @column.npy --q 1,2 -- rngd-client special zeta --x '[[2],[3]]' --q 1,2
    alike rngd-client special zeta --x @column.npy --input w.txt -- rngd-client special zeta --x '[[2],[3]]' --q 1,0,2.5
}

test_the_client_names_the_fault_in_a_file() {
    write_files
    exits 1 pick --weights @bare.csv
    contains "$ERR" '--header yes'
    exits 1 pick --weights @sheet.csv
    contains "$ERR" --column
    exits 1 rngd-client integers --min 0 --max @top.npy
    contains "$ERR" 'max[0] is above 2^63 - 1'
    exits 1 rngd-client binomial --n @w.txt --p 0.5
    contains "$ERR" 'n[2]'
    exits 1 rngd-client categorical --weights @absent.csv
    contains "$ERR" absent.csv
}

run_cases
