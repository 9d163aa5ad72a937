#!/usr/bin/env bash
# Large heads, conditions, repeated headers, and refusals that come before the route.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
page=(-H 'Origin: https://app.example')
origins=(--cors-origin https://app.example --cors-origin https://other.example)
s=/v1/streams/s

start_with_a_stream() {
    start_daemon "${origins[@]}" --max-body 4K
    answers 201 PUT "$s?seed=1" -H 'If-None-Match: *'
    tag=$(header ETag)
    draws=0
}

# draw_with FILE-OF-HEADERS STATUS: a stream moves only if its reply is given.
draw_with() {
    answers "$2" POST $s/sample/words -H @"$1" "${page[@]}"
    [ "$2" != 200 ] || draws=$((draws + 1))
    same "$(header Access-Control-Allow-Origin)" https://app.example
    same "$(get $s | jq -r .position)" "$draws"
}

is_new_draw() {
    answers 200 POST $s/sample/words -H "Idempotency-Key: $1" "${@:2}"
    [ -z "$(header Idempotent-Replayed)" ]
}

test_if_none_match_guards_every_method() {
    start_with_a_stream
    refuses 412 precondition-failed - PUT "$s?seed=1" -H 'If-None-Match: *'
    refuses 412 precondition-failed - DELETE $s -H 'If-None-Match: "old"' -H "If-None-Match: W/$tag"
    refuses 412 precondition-failed - POST $s/sample/words -H 'If-None-Match: *'
    answers 304 GET $s -H "If-None-Match: $tag"
    same "$(header ETag) $(wc -c <body)" "$tag 0"
    answers 200 GET $s -H 'If-None-Match: "old"'
}

test_repeated_headers_are_read_as_one_list() {
    start_with_a_stream
    refuses 412 precondition-failed - PATCH "$s?position=0" -H 'If-Match: "old"' -H "If-Match: W/$tag"
    answers 200 PATCH "$s?position=0" -H 'If-Match: "old"' -H "If-Match: $tag" -H 'If-Match: "older"'
    answers 200 GET /v1/sample/normal -H 'Accept: application/json;q=0.1' -H 'Accept: text/csv'
    contains "$(header Content-Type)" text/csv
}

test_a_large_head_moves_a_stream_only_if_it_is_answered() {
    start_with_a_stream
    for size in 8000 15500 15750 16000 16250 24000 28300; do
        printf "Cookie: a=%0${size}d\n" 0 >cookie
        draw_with cookie 200
    done
    echo "Cookie: $(seq -s '; ' -f 'c%0140g=1' 190)" >cookies
    draw_with cookies 200
    seq -f 'X-Pad-%030g: 1' 600 >lines
    draw_with lines 200
    printf 'Cookie: a=%029000d\n' 0 >cookie
    draw_with cookie 413
    echo "Cookie: $(seq -s '; ' -f 'c%g=1' 660)" >cookies
    draw_with cookies 413
    answers 200 GET /v1/sample/words -H @cookies

    # Trailers take from the same room.
    exec {fd}<>"/dev/tcp/127.0.0.1/${URL##*:}"
    printf 'POST %s HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX: %060000d\r\n\r\n' $s/sample/words 0 >&"$fd"
    read -r -t 60 -u "$fd" _ status _
    same "$status $(get $s | jq -r .position)" "413 $draws"
    exec {fd}>&-
    answers 200 GET "/v1/special/erf?$(printf 'x=1&%.0s' {1..7000})"
    same "$(reply .shape)" '[7000]'
}

test_a_page_can_read_the_refusal_of_an_endless_body() {
    start_daemon "${origins[@]}" --max-body 4K
    answers 413 POST /v1/sample/normal "${page[@]}" -H 'Expect:' -T - < <(yes ' ')
    same "$(header Access-Control-Allow-Origin)" https://app.example
}

test_a_retry_key_lasts_as_long_as_it_asks() {
    start_with_a_stream
    for life in 0 86401 soon; do
        refuses 400 malformed-request Rngd-Key-Lifetime POST $s/sample/words -H 'Idempotency-Key: k' -H "Rngd-Key-Lifetime: $life"
    done
    holds is_new_draw lasting
    holds is_new_draw brief -H 'Rngd-Key-Lifetime: 1'
    eventually is_new_draw brief
    exits 1 is_new_draw lasting
}

test_a_page_can_read_the_refusal_of_a_busy_daemon() {
    start_daemon "${origins[@]}" --max-connections 1
    exec {fd}<>"/dev/tcp/127.0.0.1/${URL##*:}"
    printf 'GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n' >&"$fd"
    holds read -r -t 60 -u "$fd"
    answers 204 OPTIONS $s "${page[@]}"
    contains "$(header Access-Control-Allow-Headers)" Rngd-Key-Lifetime
    refuses 503 busy - GET /healthz "${page[@]}"
    same "$(header Access-Control-Allow-Origin) $(header Retry-After)" 'https://app.example 1'
    exec {fd}>&-
    eventually get /healthz -o /dev/null
}

run_cases
