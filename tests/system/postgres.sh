#!/usr/bin/env bash
# The store suite on PostgreSQL, and daemons that share it.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
# shellcheck source=postgres_harness.sh
. "$RNGD_SOURCE/tests/system/postgres_harness.sh"
need python3
postgres_create main
postgres_start main
sql main 'CREATE DATABASE suite'
sql main 'CREATE DATABASE moved'
sql main 'ALTER ROLE rngd SET synchronous_commit = off'

url_of() {
    echo "postgresql://rngd:secret-word@/$1?host=$SCRATCH/main"
}

RNGD_TEST_STORE=$(url_of suite) holds "$RNGD_BUILD/tests/daemon/store.test"
store=$(url_of postgres)

# All of these find no schema, and race to make it.
racers=()
for name in a b c d; do
    server --store "$store" key add $name >$name.key 2>$name.log &
    racers+=($!)
done
for racer in "${racers[@]}"; do holds wait "$racer"; done
key=(-H "Authorization: Bearer $(cat a.key)")

start_daemon --store "$store"
first=$URL first_daemon=$DAEMON
start_daemon --store "$store"
s=/v1/streams/shared
URL=$first answers 201 PUT "$s?seed=1" "${key[@]}"
refuses 404 no-such-stream - GET $s -H "Authorization: Bearer $(cat b.key)"
URL=$first answers 200 POST $s/sample/words "${key[@]}" -H 'Idempotency-Key: k'
mv body once
DAEMON=$first_daemon kill_daemon
answers 200 POST $s/sample/words "${key[@]}" -H 'Idempotency-Key: k'
holds cmp body once

# Commits wait for the disk, whatever the role prefers. One that warns is not trusted.
sql main "CREATE FUNCTION spy() RETURNS trigger LANGUAGE plpgsql AS \$\$ BEGIN
    IF current_setting('synchronous_commit') = 'on' THEN RAISE WARNING 'on'; END IF; RETURN NULL; END \$\$;
    CREATE TRIGGER spy AFTER UPDATE ON rngd_streams EXECUTE FUNCTION spy()"
refuses 503 outcome-unknown - POST $s/sample/words "${key[@]}" -H 'Idempotency-Key: warned'
sql main 'DROP TRIGGER spy ON rngd_streams'
answers 200 POST $s/sample/words "${key[@]}" -H 'Idempotency-Key: warned'
same "$(header Idempotent-Replayed) $(reply .state.position)" 'true 1'

# While the standby that commits wait for is away, the daemon is not ready, and leaves no session behind.
is_refused() {
    call POST "$s/sample/words?count=0" "${key[@]}" -H 'Idempotency-Key: probe'
    [ "$STATUS" = 503 ]
}
configure main synchronous_standby_names absent
eventually is_refused
is_refused
answers 503 GET /readyz
holds test "$(sql main "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")" -le 1
configure main synchronous_standby_names ''
eventually is_ready

# A database that hangs, and one that is gone.
backend=$(sql main "SELECT pid FROM pg_stat_activity WHERE application_name = 'rngd-server'")
kill -STOP "$backend"
answers 503 POST $s/sample/words "${key[@]}"
kill -CONT "$backend"
eventually is_ready
postgres_crash main
refuses 503 store-unavailable - POST $s/sample/words "${key[@]}"
same "$(header Retry-After)" 1
eventually eval '! is_ready'
answers 200 GET /v1/sample/normal "${key[@]}"
stop_daemon

# A daemon may start first. Until it has read the keys, it serves only what is nobody's own, and
# only if it might have no keys.
start_daemon --store "$store" --auth key
refuses 401 unauthorized - GET /v1/sample/normal
refuses 503 store-unavailable - GET /v1/sample/normal "${key[@]}"
stop_daemon
start_daemon --store "$store"
answers 200 GET /v1/sample/normal
answers 200 GET /v1/sample/normal "${key[@]}"
refuses 503 store-unavailable - GET $s
refuses 503 store-unavailable - GET /v1/sample/normal "${key[@]}" -H 'Host: rng.example'
postgres_start main
eventually is_ready
refuses 401 unauthorized - GET /v1/sample/normal
answers 200 GET $s "${key[@]}"
same "$(reply .position)" 2

# To SQLite and back, with streams, retry keys, API keys, and a record too long to share a message.
answers 201 PUT '/v1/streams/trial?sealed=true' "${key[@]}"
seq -s , 200000 | sed s/^/weights=/ >weights
answers 200 POST "/v1/streams/trial/sample/categorical?salt=%27%5C%C3%A9" -d @weights "${key[@]}"
mv body receipt
exits 0 server --store "$store" backup first.backup
stop_daemon
exits 0 server --state-dir state restore first.backup --accept-rewind
exits 0 server --state-dir state backup second.backup
exits 0 server --store "$(url_of moved)" restore second.backup --accept-rewind
start_daemon --store "$(url_of moved)"
answers 200 POST $s/sample/words "${key[@]}" -H 'Idempotency-Key: k'
holds cmp body once
refuses 409 stream-closed - POST /v1/streams/trial/sample/words "${key[@]}"
RNGD_KEY=$(cat a.key) audit trial receipt
stop_daemon

sql main 'UPDATE rngd_version SET version = 99'
exits 1 server --store "$store" --listen 127.0.0.1:0
contains "$ERR" 'version 99'
exits 1 server --store "$(url_of absent)" --listen 127.0.0.1:0
contains "$ERR" 'does not exist'
exits 1 server --store "postgresql://nobody@/postgres?host=$SCRATCH/main" --listen 127.0.0.1:0
contains "$ERR" 'does not exist'
exits 1 server --store 'postgresql://rngd:a@secret-word%@/x' key list
echo "$ERR" >refused.log
exits 1 grep secret-word ./*.log
