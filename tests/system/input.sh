#!/usr/bin/env bash
# Requests as real clients send them give the clean result, or name their fault.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
path=/v1/sample/truncated-normal
json='{"count": 100, "seed": "18446744073709551615", "std": 1000, "min": 0.5}'
form='count=100&seed=18446744073709551615&std=1000&min=0.5'

set_up() {
    start_daemon
    get $path -H 'Content-Type: application/json' -d "$json" >clean
}

as_clean() {
    answers 200 "$@"
    holds cmp body clean
}

# named CODE PARAM WORDS QUERY [BODY]
named() {
    refuses 400 "$1" "$2" POST "/v1/sample/normal?$4" -d "${5:-}"
    contains "$(reply .detail)" "$3"
}

# Later versions of libmicrohttpd refuse bad framing before we see it, with a page of their own.
refuses_framing() {
    call POST $path "${@:2}"
    if [ "$(header Content-Type)" = application/problem+json ]; then
        same "$STATUS $(reply .code)" '400 malformed-request'
    else
        same "$STATUS" "$1"
    fi
}

test_every_way_to_send_a_request_gives_the_clean_result() {
    as_clean POST $path -d "$json"
    as_clean POST $path -d "$json" -H 'Content-Type:'
    as_clean POST $path -d "$json" -H 'Transfer-Encoding: chunked'
    as_clean POST $path -d "$json" -H 'Expect: 100-continue'
    as_clean POST $path -d "$json" --http2
    as_clean GET $path -d "$json"
    as_clean POST $path -d "$form"$'\r\n' -H 'Content-Type: application/json'
    as_clean POST $path -F count=100 -F seed=18446744073709551615 -F std=1000 -F min=0.5
    as_clean POST "$path?count=100&std=1e+03" -d '{"seed": 18446744073709551615, "min": ".5"}'
    as_clean GET "//v1/sample/Truncated_Normal/?${form^^}&Engine=PHILOX4X32_10&"
    as_clean GET "$path?$form" -H 'Accept: text/html, image/gif, */*; q=0.2'
    as_clean GET "$path?$form" -H 'Accept: application/json, text/plain, */*'
    as_clean POST $path -d "$json" -H 'Content-Type: text/csv'
    as_clean POST $path -d "$form"$'\r\n' -H 'Content-Type: text/csv'
}

test_every_way_to_write_json_gives_the_clean_result() {
    as_clean POST $path -d '{"count":[1e2],"seed":["18446744073709551615"],"std":[1000],"\u006din":[0.5]}'
    escaped='{"count":["1\u00300"],"seed":"18446744073709551615","std":[" 1e\u002b3\n"],"min":0.5}'
    as_clean POST $path -d "$escaped"
    as_clean POST "$path?$form" -d '{"engine": ["philox4x32\u002d10"]}'
    as_clean POST "$path?$form" --data-urlencode 'engine=["philox4x32\u002d10"]'
    for open in Infinity '"Inf"' null '[null]'; do
        as_clean POST $path -d "${json%\}}, \"max\": $open}"
    done
    for encoding in UTF-8 UTF-16LE UTF-16BE; do
        printf '\xEF\xBB\xBF%s\r\n' "$json" | iconv -f UTF-8 -t $encoding >encoded
        as_clean POST $path --data-binary @encoded
    done
    iconv -t UTF-16LE <<<"$json" >encoded
    refuses 400 malformed-body - POST $path --data-binary @encoded
    contains "$(reply .detail)" 'no byte-order mark'
}

test_a_bad_value_is_named() {
    named invalid-field count 'thousands separator' count=1,000
    named invalid-field mean 'thousands separator' mean=1,000
    named invalid-field std 'decimal comma' 'count=5&std=0,5'
    named invalid-field std 'decimal point' '' '{"std": "0,5"}'
    named invalid-field count NUL count=5%00
    named invalid-field count empty count=
    named invalid-field count '"true"' '' '{"count": true}'
    named invalid-field seed 'plain digits' seed=1e19
    named invalid-field mean 'mean[1][0]' '' '{"mean": [[1], [null]]}'
    named invalid-field mean ragged '' '{"mean": [[1, 2], [3]]}'
    named invalid-field mean ragged '' '{"mean": [1, [2]]}'
    named invalid-field mean 'too deeply' '' '{"mean": [[[[[[[[[1]]]]]]]]]}'
    named invalid-field mean 'mean[1]: "a"]\" is not' '' '{"mean": ["\u0031", "a\"]\\"]}'
    named invalid-field mean 'mean[0] must be a short string' '' '{"mean": ["\x31"]}'
    named invalid-field mean 'mean[0] holds a NUL' '' '{"mean": ["1\u0000"]}'
    named invalid-field mean 'closing quote' 'mean=["1\"]'
    named invalid-field state 'top level' '' '{"state": {"seed": 1}}'
}

test_a_repeated_field_or_malformed_body_is_named() {
    named duplicate-field count twice 'count=1&count=2'
    named duplicate-field count twice '' '{"count": 1, "count": 2}'
    named duplicate-field count both count=1 '{"count": 1}'
    named malformed-body - shell '' '{count:5}'
    named malformed-body - shell '' "'{\"count\":5}'"
    named malformed-body - 'cut short' '' '{"count": 5'
    named malformed-body - 'line 2, column 2' '' $'{"count": 5}\n x'
    named malformed-body - 'thousands separator' '' '{"count": 1,000}'
}

test_habits_from_other_libraries_get_hints_that_hold() {
    for habit in n:count size:count loc:mean sd:std stdev:std; do
        named unknown-field "${habit%:*}" "did you mean \"${habit#*:}\"" "${habit%:*}=1"
    done
    refuses 400 unknown-field low GET '/v1/sample/uniform?low=1'
    contains "$(reply .detail)" 'did you mean "min"'
    refuses 400 unknown-field high GET '/v1/sample/integers?min=0&high=10'
    contains "$(reply .detail)" 'can itself occur'
    refuses 400 unknown-field size GET '/v1/sample/binomial?n=10&p=0.5&size=3'
    contains "$(reply .detail)" 'did you mean "count"'
    refuses 400 invalid-field alpha GET '/v1/sample/gamma?shape=2.5'
    refuses 400 invalid-field shape GET '/v1/sample/permutation?n=5&shape=2e10'
    answers 413 GET '/v1/sample/permutation?n=1e15'
    holds test "$(reply '.detail | contains("in pieces")')" = false
}

test_what_a_client_typed_stays_text() {
    refuses 400 unknown-field '"?é?<' GET '/v1/sample/normal?%22%0A%C3%A9%FF%3C=1'
    refuses 404 not-found - GET '/v1/sample/normal%00x'
}

test_bad_framing_and_compressed_bodies_are_refused() {
    refuses 400 malformed-request - POST $path -H 'Content-Encoding: gzip' -d x
    refuses_framing 501 -H 'Transfer-Encoding: gzip' -H 'Content-Length:'
    refuses_framing 400 -H 'Content-Length: 0' -H 'Content-Length: 1'
}

run_cases
