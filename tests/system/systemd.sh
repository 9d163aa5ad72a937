#!/usr/bin/env bash
# Socket activation, readiness and the watchdog, without systemd as PID 1.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need systemd-socket-activate systemd-analyze python3 sqlite3

# Starts a daemon as systemd would, and creates a stream. What systemd is told goes to ./heard.
activate() {
    python3 -u -c '
import socket
listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
listener.bind("notify")
while True:
    print(listener.recv(4096).decode())' >heard &
    eventually test -S notify
    : >daemon.log
    systemd-socket-activate -l "$SCRATCH/socket" -E NOTIFY_SOCKET="$SCRATCH/notify" -E WATCHDOG_USEC=1000000 \
        rngd-server --config /dev/null --state-dir state 2>>daemon.log &
    DAEMON=$!
    URL=http://localhost
    eventually test -S socket
    eventually get /v1/streams/s -X PUT --unix-socket socket -o /dev/null
}

test_the_units_are_valid_and_sandboxed() {
    cp "$RNGD_SOURCE/systemd/rngd-server.socket" .
    sed "s|@bindir@|$RNGD_BUILD|" "$RNGD_SOURCE/systemd/rngd-server.service.in" >rngd-server.service
    exits 0 systemd-analyze verify --man=no --recursive-errors=no ./rngd-server.service ./rngd-server.socket
    exits 0 systemd-analyze security --offline=true --threshold=15 ./rngd-server.service
}

test_it_serves_only_the_given_socket_and_tells_of_each_state() {
    activate
    same "$(grep -c 'listening on' daemon.log)" 1
    eventually grep -q READY=1 heard
    eventually grep -q WATCHDOG=1 heard
    kill -HUP "$DAEMON"
    eventually grep -q RELOADING=1 heard
    stop_daemon
    eventually grep -q STOPPING=1 heard
    holds test -S socket
}

# Another process's lock holds the writer for longer than the watchdog allows.
test_the_watchdog_notices_a_stuck_writer() {
    activate
    eventually grep -q WATCHDOG=1 heard
    mkfifo commands
    sqlite3 state/store.sqlite <commands >locked &
    exec {commands}>commands
    echo '.timeout 60000
BEGIN IMMEDIATE; SELECT 1;' >&"$commands"
    eventually test -s locked
    refuses 503 store-unavailable - POST /v1/streams/s/sample/normal --unix-socket socket
    contains "$(cat daemon.log)" 'rngd-store is stuck'
    exec {commands}>&-
}

run_cases
