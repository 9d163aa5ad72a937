#!/usr/bin/env bash
# What earlier releases exported and stored still works.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
data=$RNGD_SOURCE/tests/data

# A new symbol needs a line here, and a new version node in librngd.map. No line may ever go.
library=$RNGD_BUILD/lib/.libs/librngd.so
if [ -e "$library" ]; then
    nm -D --defined-only "$library" | awk '$2 != "A" { print $3 }' | LC_ALL=C sort >exported
    holds diff "$data/symbols.txt" exported
fi

holds_version_1() {
    start_daemon "$@"
    local key=(-H "Authorization: Bearer $(cat "$data/stores/v1.alice")")
    refuses 401 unauthorized - GET /v1/streams
    refuses 401 unauthorized - GET /v1/streams -H "Authorization: Bearer $(cat "$data/stores/v1.revoked")"

    answers 200 GET /v1/streams "${key[@]}"
    same "$(reply '.streams[] | [.[]] | join(" ")')" "\
far philox4x32-10 18446744073709551615 9 18446744073709551000
pairs philox4x32-10 42 0 4 0
plain philox4x32-10 0 0 7
points sobol32 0 0 3 6"
    answers 200 PUT '/v1/streams/plain?seed=0&position=0' "${key[@]}"

    answers 200 POST '/v1/streams/plain/sample/words?count=3' "${key[@]}" -H 'Idempotency-Key: first'
    same "$(reply .values)" '[1713891541,3781805453,3159862348]'
    answers 200 POST '/v1/streams/plain/sample/normal?mean=1,2' "${key[@]}" -H 'Idempotency-Key: arrays'
    same "$(header Idempotent-Replayed) $(reply .state.position)" 'true 3'
    same "$(get '/v1/streams/pairs/sample/normal?method=box-muller&format=text' -X POST "${key[@]}")" \
        "$(get '/v1/sample/normal?seed=42&skip=1&method=box-muller&format=text' "${key[@]}")"
    stop_daemon
}

mkdir state
install -m 600 "$data/stores/v1.sqlite" state/store.sqlite
holds_version_1 --state-dir state

# shellcheck source=postgres_harness.sh
. "$RNGD_SOURCE/tests/system/postgres_harness.sh"
postgres_create main
postgres_start main
sql main "$(cat "$data/stores/v1.sql")"
holds_version_1 --store "postgresql://rngd@/postgres?host=$SCRATCH/main"
