#!/usr/bin/env bash
# Limits, and clients that are slow, stalled, many or gone.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
trap '' PIPE

connect() {
    exec {fd}<>"/dev/tcp/127.0.0.1/${URL##*:}"
}

connect_burst() {
    burst=()
    for _ in $(seq "$1"); do
        connect
        burst+=("$fd")
    done
}

request() {
    printf '%s HTTP/1.1\r\nHost: localhost\r\n%b\r\n' "$1" "${2:-}" >&"$fd"
}

status_line() {
    read -r -t 60 -u "$fd" _ status _
    echo "$status"
}

# Linux lists each loop's edge-triggered sockets.
sockets_by_loop() {
    local info
    for info in /proc/"$DAEMON"/fdinfo/*; do
        grep -c '^tfd:.*events: 8' "$info" 2>/dev/null
    done | grep -v '^[01]$' | xargs
}

spread_is() {
    test "$(sockets_by_loop)" = "$1"
}

is_cut_off() {
    ! { printf ' ' >&"$fd"; } 2>/dev/null
}

is_refusing() {
    ! get /healthz 2>/dev/null >&2
}

test_what_is_over_a_limit_is_refused_and_counted() {
    start_daemon --max-body 4K --max-streams 1 --max-retry-keys 1
    head -c 4096 /dev/zero | tr '\0' ' ' >spaces
    answers 200 POST /v1/sample/normal --data-binary @spaces
    echo >>spaces
    refuses 413 body-too-large - POST /v1/sample/normal --data-binary @spaces
    refuses 413 body-too-large - POST /v1/sample/normal --data-binary @spaces -H 'Transfer-Encoding: chunked'
    # A client that sends everything before it reads still gets the reason.
    connect
    request 'POST /v1/sample/normal' 'Content-Length: 20000000\r\n'
    head -c 20000000 /dev/zero >&"$fd"
    same "$(status_line)" 413
    exec {fd}>&-
    # So does one whose chunked body never ends.
    answers 413 POST /v1/sample/normal -H 'Expect:' -T - < <(yes ' ')
    is_empty "$(header Retry-After)"

    answers 200 GET "/v1/special/erf?$(printf 'x=0.5&%.0s' {1..4000})"
    same "$(reply .shape)" '[4000]'
    refuses 413 head-too-large - GET "/v1/special/erf?$(printf 'x=0.5&%.0s' {1..5000})"

    answers 201 PUT /v1/streams/a
    refuses 413 too-many-streams - PUT /v1/streams/b
    answers 200 POST /v1/streams/a/sample/normal -H 'Idempotency-Key: 1'
    refuses 429 too-many-retry-keys - POST /v1/streams/a/sample/normal -H 'Idempotency-Key: 2'

    same "$(metric 'rngd_requests_total{route="sample",status="413"}')" 4
    same "$(metric rngd_sample_values_total)" 2
    holds metric_is rngd_commit_seconds_count -ge 2
}

test_the_rate_limit_spares_the_health_check() {
    start_daemon --rate-limit 0.01
    answers 200 GET /v1/sample/normal
    refuses 429 rate-limited - GET /v1/sample/normal
    holds test "$(header Retry-After)" -gt 1
    answers 200 GET /healthz
}

test_a_burst_of_connections_is_dealt_evenly() {
    start_daemon --threads 3
    connect_burst 30
    if can_check 'the spread of connections' grep -q '^tfd:' /proc/"$DAEMON"/fdinfo/*; then
        eventually spread_is '10 10 10'
    fi
    for fd in "${burst[@]}"; do
        exec {fd}>&-
    done
}

test_a_connection_too_many_is_told_to_retry() {
    start_daemon --max-connections 1
    connect
    refuses 503 busy - GET /healthz
    same "$(header Retry-After)" 1
    exec {fd}>&-
    eventually get /healthz -o /dev/null
}

test_stalled_readers_fill_the_memory_budget_until_they_vanish() {
    start_daemon --max-memory 1M
    answers 201 PUT /v1/streams/a
    answers 200 POST /v1/streams/a/sample/normal
    seq -s , 100000 | sed 's/^/x=/' >large
    refuses 413 too-much-memory - POST /v1/special/erf --data-binary @large
    stalled=()
    until
        connect
        stalled+=("$fd")
        request 'GET /v1/sample/words?count=1e9'
        [ "$(status_line)" = 503 ]
    do holds test ${#stalled[@]} -lt 10; done
    # The draw is refused before its stream moves.
    refuses 503 busy - POST '/v1/streams/a/sample/words?count=1e9'
    answers 200 GET /v1/streams/a
    same "$(reply .position)" 2

    for fd in "${stalled[@]}"; do exec {fd}>&-; done
    eventually metric_is rngd_request_memory_bytes -lt 100000
    eventually metric_is rngd_connections -eq 1
}

test_silent_stalled_and_trickling_clients_time_out() {
    start_daemon --timeout 1
    connect
    connect
    request 'GET /v1/sample/words?count=1e9'
    connect
    request 'POST /v1/sample/normal' 'Content-Length: 100000\r\n'
    eventually is_cut_off
    eventually metric_is rngd_connections_timed_out_total -ge 3
    eventually metric_is rngd_connections -eq 1
}

# Exactly 128 ready sockets stall libmicrohttpd's own event loop.
test_128_requests_that_arrive_at_once_are_answered() {
    start_daemon --threads 1
    connect_burst 128
    eventually metric_is rngd_connections -eq 129
    kill -STOP "$DAEMON"
    for fd in "${burst[@]}"; do request 'GET /healthz'; done
    kill -CONT "$DAEMON"
    for fd in "${burst[@]}"; do same "$(status_line)" 200; done
}

test_sigterm_lets_a_reply_finish_and_takes_no_more_connections() {
    start_daemon --threads 1
    # Connections that are kept alive must not hold up the stop.
    connect_burst 128
    for fd in "${burst[@]}"; do request 'GET /healthz'; done
    for fd in "${burst[@]}"; do same "$(status_line)" 200; done

    connect
    request 'GET /v1/sample/words?count=1e7&format=raw'
    same "$(status_line)" 200
    kill -TERM "$DAEMON"
    eventually is_refusing
    holds test "$(wc -c <&"$fd")" -gt 40000000
    holds wait "$DAEMON"
    DAEMON=
}

test_the_drain_timeout_ends_a_stalled_reply() {
    start_daemon --drain-timeout 0
    connect
    request 'GET /v1/sample/words?count=1e9'
    same "$(status_line)" 200
    stop_daemon
}

run_cases
