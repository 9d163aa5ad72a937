#!/usr/bin/env bash
# Functions of three and eight arguments, through a daemon that serves mock_functions.h.
# shellcheck source=../system/harness.sh
. "$(dirname "$0")/../system/harness.sh"

set_up() {
    PATH=$RNGD_BUILD/tests/special/mock:$PATH start_daemon
}

gives() {
    answers 200 "${@:2}"
    same "$(reply .values)" "$1"
}

test_queries_and_json_give_every_argument() {
    gives '[123,124]' GET '/v1/special/three?x=3,-4&a=1&b=2'
    gives '[[134,135],[234,235]]' POST /v1/special/three -d '{"a": [[1], [2]], "b": 3, "x": [4, 5]}'
    gives '[4115226]' GET '/v1/special/eight?a=1&b=2&c=3&d=4&e=5&f=6&g=7&h=8'
    gives '[[41,321]]' GET '/v1/special/turned?a=1&b=2&x=3'
    refuses 400 invalid-field x GET '/v1/special/three?a=1&b=2'
}

test_float32_is_the_float64_result_rounded() {
    gives '[0.3333333432674408]' GET '/v1/special/eight?a=0&b=0&c=0&d=0&e=0&f=0&g=0&h=1&dtype=float32'
    gives '[123,127]' GET '/v1/special/three?a=1&b=2&x=3,7&dtype=float32'
}

test_a_table_supplies_any_number_of_arguments() {
    local csv=(-H 'Content-Type: text/csv' --data-binary)

    gives '[231,564]' POST /v1/special/three "${csv[@]}" $'x,a,b\n1,2,3\n4,5,6\n'
    gives '[123,456]' POST /v1/special/three "${csv[@]}" $'1,2,3\n4,5,6\n'
    gives '[321]' POST '/v1/special/three?column=r,q,p' "${csv[@]}" $'p,q,r,s\n1,2,3,4\n'
    gives '[4115226]' POST /v1/special/eight "${csv[@]}" $'h,g,f,e,d,c,b,a\n8,7,6,5,4,3,2,1\n'
    answers 400 POST '/v1/special/three?column=p,q' "${csv[@]}" $'p,q,r\n1,2,3\n'
    contains "$(reply .detail)" 'a column for each argument'
}

test_npy_files_supply_any_argument() {
    get '/v1/special/three?a=0&b=0&x=1,2&format=npy' >digits.npy
    gives '[314,324]' POST '/v1/special/three?a=3&x=4' --data-binary @digits.npy
    gives '[111,222]' POST /v1/special/three -F a=@digits.npy -F b=@digits.npy -F x=@digits.npy
}

test_the_client_takes_words_options_and_tables() {
    same "$(rngd-client special three 1 2 3)" 123.0
    same "$(rngd-client special three --a 1 --x 3 4 5 | xargs)" '143.0 153.0'
    same "$(printf '1,2,3,4,5,6,7,8\n0,0,0,0,0,0,0,9\n' | rngd-client special eight | xargs)" '4115226.0 3.0'
    exits 2 rngd-client special three 1 2
    contains "$ERR" 'one value each for a, b and x'
}

run_cases
