#!/usr/bin/env bash
# PostgreSQL that is busy, read-only, pooled, damaged, or cut off from a daemon.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=postgres_harness.sh
. "$RNGD_SOURCE/tests/system/postgres_harness.sh"
PATH=$PATH:/usr/sbin
need pgbouncer python3
s=/v1/streams/victim

# Leaves ./main running, with a stream in it, and no daemon. Sets store.
set_up() {
    postgres_create main
    postgres_start main
    store="postgresql://rngd@/postgres?host=$SCRATCH/main"
    start_daemon --store "$store"
    answers 201 PUT $s
    stop_daemon
}

can_draw() {
    get $s/sample/words -X POST -o /dev/null 2>/dev/null
}

is_unready() {
    call GET /readyz
    [ "$STATUS" = 503 ]
}

# waits_until COMMAND...: the daemon is alive, but has no keys to check until that has run.
waits_until() {
    answers 503 GET /readyz
    answers 200 GET /healthz
    answers 503 GET /v1/sample/normal
    "$@"
    eventually can_draw
}

start_pooler() {
    own_folder pooler
    echo '"rngd" ""' >users
    cat >pooler.ini <<END
[databases]
postgres = host=$SCRATCH/main
[pgbouncer]
unix_socket_dir = $SCRATCH/pooler
listen_port = 5432
auth_type = trust
auth_file = $SCRATCH/users
pidfile = $SCRATCH/pooler/pid
END
    as_owner pgbouncer pooler.ini >pooler.out 2>&1 &
    exit_hooks+=(stop_pooler)
}

stop_pooler() {
    kill "$(cat pooler/pid)"
}

# It dies while it sends its locks, and then its commit.
test_a_daemon_whose_host_dies_does_not_block_another() {
    start_daemon --store "$store"
    survivor=$URL survivor_daemon=$DAEMON
    for passing in 0 1; do
        mkdir link$passing
        python3 "$RNGD_SOURCE/tests/system/severed_link.py" link$passing/.s.PGSQL.5432 main/.s.PGSQL.5432 $passing &
        eventually test -S link$passing/.s.PGSQL.5432
        start_daemon --store "${store/%main/link$passing}"
        touch sever
        can_draw &
        eventually test ! -e sever
        kill_daemon
        URL=$survivor eventually can_draw
    done
    URL=$survivor DAEMON=$survivor_daemon
    same "$(get $s | jq -r .position)" 2
}

# It looks like a daemon that has stalled: it is active, has the same role, and waits for its client.
test_a_session_that_is_no_daemons_is_never_ended() {
    start_daemon --store "$store"
    mkfifo rows
    sql main 'BEGIN; LOCK rngd_streams; COPY rngd_logs FROM STDIN; COMMIT' <rows &
    copier=$!
    exec {rows}>rows
    eventually sessions_are main "query LIKE '%FROM STDIN;%' AND wait_event = 'ClientRead'" 1
    for _ in 1 2 3; do answers 503 POST $s/sample/words; done
    exec {rows}>&-
    holds wait $copier
    eventually can_draw
}

test_a_damaged_stream_is_refused_until_it_is_deleted() {
    start_daemon --store "$store"
    answers 200 POST "$s/sample/words?count=2"
    sql main "UPDATE rngd_streams SET state = replace(state, 'position=2', 'position=0')"
    refuses 500 store-damaged - POST $s/sample/words
    answers 204 DELETE $s
    answers 201 PUT $s
    holds can_draw
}

test_at_start_it_waits_for_a_lock() {
    hold main 'LOCK rngd_version'
    start_daemon --store "$store"
    contains "$(cat "$LOG")" 'lock timeout'
    waits_until let_go main
}

test_at_start_it_waits_for_a_free_connection() {
    sql main 'CREATE ROLE limited LOGIN IN ROLE rngd CONNECTION LIMIT 0'
    start_daemon --store "${store/rngd@/limited@}"
    contains "$(cat "$LOG")" 'too many connections'
    waits_until sql main 'ALTER ROLE limited CONNECTION LIMIT 5'
}

test_it_leaves_unprompted_a_primary_that_turns_read_only() {
    postgres_create second
    postgres_start second
    configure second default_transaction_read_only on
    start_daemon --store "$store,$SCRATCH/second"
    holds can_draw
    configure main default_transaction_read_only on
    eventually is_unready
    configure second default_transaction_read_only off
    eventually is_ready
    answers 201 PUT /v1/streams/moved
    same "$(sql second 'SELECT name FROM rngd_streams')" moved
}

test_through_a_pooler_it_ends_the_session_left_waiting_for_a_standby() {
    start_pooler
    start_daemon --store "${store/%main/pooler}"
    eventually can_draw
    configure main synchronous_standby_names absent
    eventually eval '! can_draw'
    eventually sessions_are main "wait_event = 'SyncRep' AND query = 'COMMIT'" 0
    configure main synchronous_standby_names ''
    eventually can_draw
}

# Its mode is 0440, as systemd makes its credentials.
test_the_password_may_come_from_a_file() {
    sql main "CREATE ROLE limited LOGIN IN ROLE rngd PASSWORD 'secret'"
    sed -i '1i local all limited scram-sha-256' main/pg_hba.conf
    sql main 'SELECT pg_reload_conf()' >/dev/null
    printf '[rngd]\nuser=limited\npassword=secret\n' >services
    chmod 440 services
    eventually eval "! server --store '${store/rngd@/limited@}' key list 2>/dev/null"
    exits 1 server --store "${store/rngd@/limited:wrong@}" --listen 127.0.0.1:0
    contains "$ERR" 'password authentication failed'
    PGSERVICEFILE=$SCRATCH/services start_daemon --store "${store/rngd@/}&service=rngd"
    holds can_draw
}

run_cases
