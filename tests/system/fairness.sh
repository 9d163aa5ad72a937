#!/usr/bin/env bash
# One client does not hold up the rest. What counts is the order of events, never their time.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need python3 taskset
far='/v1/sample/words?engine=mt19937&position=1e15&seed={}'

# crowd COUNT MANNER PATH: in the background, until its requests are with the daemon.
crowd() {
    rm -f sent
    python3 "$RNGD_SOURCE/tests/system/crowd.py" "${URL##*:}" "$@" >answered &
    CROWD=$!
    eventually test -e sent
}

test_half_sent_requests_leave_no_connection_behind() {
    start_daemon --threads 1 --timeout 86400
    for manner in abort cut; do
        crowd 50 $manner /v1/special/erf
        holds wait $CROWD
        eventually metric_is rngd_connections -eq 1
    done
}

test_work_for_clients_that_reset_is_dropped() {
    start_daemon --threads 1 --timeout 86400
    crowd 600 reset "$far"
    holds wait $CROWD
    eventually metric_is rngd_connections -eq 1
    holds metric_is rngd_slow_setups_total -lt 600
}

test_clients_that_half_close_are_answered_after_one_that_came_later() {
    start_daemon --threads 1
    crowd 150 close "$far"
    answers 200 GET "${far/\{\}/1000}"
    holds metric_is rngd_slow_setups_total -lt 150
    holds wait $CROWD
    same "$(cat answered)" '150 0'
    answers 201 PUT /v1/streams/s
    crowd 200 close /v1/streams/s/sample/words
    holds wait $CROWD
    same "$(cat answered)" '200 0'
}

test_short_jobs_pass_a_queue_of_jumps_and_the_drain_refuses_the_rest() {
    start_daemon --threads 1 --drain-timeout 0
    crowd 900 stay "$far"
    seq -s , 10000 | sed 's/^/x=/' >large
    answers 200 POST /v1/special/erf --data-binary @large
    answers 200 GET '/v1/sample/permutation?n=100000'
    holds metric_is rngd_slow_setups_total -lt 900
    stop_daemon
    holds wait $CROWD
    read -r served refused <answered
    holds test "$refused" -gt 0
    same $((served + refused)) 900
}

test_costly_values_are_made_off_the_loop_and_alike_in_every_format() {
    start_daemon --threads 1
    sparse='/v1/sample/permutation?seed=1&n=1e15'
    get "$sparse&count=5e5&format=raw" | od -An -v -td8 -w8 | tr -d ' ' >whole
    holds metric_is rngd_jobs_total -ge 2
    get "$sparse&count=5e5&format=text" -o text
    holds cmp text whole
    same "$(get "$sparse&count=1000&format=text")" "$(head -n 1000 whole)"
}

test_a_slice_of_many_jumps_is_many_jobs_and_alike_in_every_format() {
    start_daemon --threads 1
    column='/v1/sample/words?engine=mt19937-64&seed=1&shape=32,9e15&slice=:,0'
    get "$column&format=text" -o text
    holds metric_is rngd_jobs_total -ge 16
    same "$(get "$column&format=raw" | od -An -v -tu8 -w8 | tr -d ' ')" "$(cat text)"
    same "$(get "$column" | jq -r '.values[]')" "$(cat text)"
    same "$(get '/v1/sample/words?engine=mt19937-64&seed=1&position=279000000000000000&format=text')" \
        "$(tail -n 1 text)"

    before=$(metric rngd_jobs_total)
    get '/v1/sample/multivariate-normal?engine=mt19937-64&seed=1&mean=0,0&cov=1,0,0,1&shape=32,1e15&slice=:,0' >vectors
    holds metric_is rngd_jobs_total -ge $((before + 16))
}

# Three arrays that cross in pairs make 2^24 combinations to check.
test_a_long_set_up_moves_to_a_slower_queue_and_ends_with_its_client() {
    start_daemon --threads 1
    python3 - "${URL##*:}" <<'END' &
import json, os, socket, struct, sys, time
n = 256
body = json.dumps({"min": [[[0] * n] * n], "mode": [[[1] * n]] * n, "max": [[[2]] * n] * n,
                   "slice": "0,0,0"}).encode()
with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as client:
    client.sendall(b"POST /v1/sample/triangular HTTP/1.1\r\nHost: localhost\r\n"
                   b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    for _ in range(6000):
        if os.path.exists("leave"):
            break
        time.sleep(0.01)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
END
    eventually metric_is rngd_setups_stopped_total -eq 2
    touch leave
    holds wait $!
    eventually metric_is rngd_connections -eq 1
    same "$(metric rngd_sample_values_total)" 0
}

test_twister_streams_used_in_turn_set_up_once_each() {
    start_daemon --threads 1
    streams="$URL/v1/streams/s[1-1500]"
    curl -fsS -X PUT "$streams?engine=mt19937&seed=1&position=1e6" >/dev/null
    before=$(metric rngd_slow_setups_total)
    for _ in 1 2; do curl -fsS -X POST "$streams/sample/words" >/dev/null; done
    same "$(metric rngd_slow_setups_total)" $((before + 1500))
}

test_cores_outside_its_own_set_are_not_spare() {
    start_daemon --threads 2
    taskset -apc "$(taskset -pc $$ | sed 's/.*: \([0-9]*\).*/\1/')" "$DAEMON" >/dev/null
    same "$(get '/v1/sample/words?count=1e8&format=raw' | wc -c)" 400000000
    same "$(metric rngd_threaded_fills_total)" 0
}

run_cases
