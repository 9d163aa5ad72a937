#!/usr/bin/env bash
# A stream's life, conditions and retries.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
s=/v1/streams/sim

# Leaves a stream at position 14, its first state in ./checkpoint and its values in ./drawn.
set_up() {
    start_daemon
    answers 201 PUT $s -d '{"seed": 42}'
    cp body checkpoint
    first_tag=$(header ETag)
    get "$s/sample/normal?count=3&format=text" -X POST >drawn
    get "$s/sample/normal?count=4&format=text" -X POST >>drawn
}

test_draws_follow_one_another() {
    same "$(jq -c . checkpoint)" '{"name":"sim","engine":"philox4x32-10","seed":"42","subsequence":"0","position":"0"}'
    same "$(cat drawn)" "$(get '/v1/sample/normal?seed=42&count=7&format=text')"
}

test_creating_again_changes_nothing() {
    answers 200 PUT $s
    answers 200 PUT $s -d @checkpoint
    same "$(reply .position)" 14
    refuses 409 stream-exists seed PUT "$s?seed=43"
    refuses 409 stream-exists position PUT "$s?position=14"
}

test_a_refusal_does_not_move_it() {
    refuses 409 other-sequence seed PATCH "$s?seed=43&position=0"
    refuses 400 invalid-field position PATCH $s
    refuses 400 unknown-field seed POST "$s/sample/normal?seed=1"
    refuses 400 invalid-field p POST "$s/sample/binomial?n=5&p=0.5,2"
    refuses 405 method-not-allowed - GET $s/sample/normal
    refuses 412 precondition-failed - POST $s/sample/normal -H "If-Match: $first_tag"
    refuses 412 precondition-failed - PATCH $s -d @checkpoint -H "If-Match: $first_tag"
    refuses 412 precondition-failed - DELETE $s -H "If-Match: $first_tag"
    answers 200 GET $s
    same "$(reply .position)" 14
}

# Although its own first try made If-Match stale.
test_a_retry_is_replayed_in_any_format_and_spelling() {
    answers 200 GET $s
    local retry=(-H 'Idempotency-Key: step 1' -H "If-Match: \"other\", $(header ETag)")
    answers 200 POST "$s/sample/normal?count=2&format=text" "${retry[@]}"
    is_empty "$(header Idempotent-Replayed)"
    mv body once
    kill_daemon
    start_daemon
    answers 200 POST $s/sample/normal -d '{"shape": [2], "std": 1.0, "format": "csv"}' "${retry[@]}"
    same "$(header Idempotent-Replayed)" true
    holds cmp body once
    refuses 422 retry-key-reused - POST "$s/sample/normal?count=2&std=1,2" "${retry[@]}"
    refuses 422 retry-key-reused - POST "$s/sample/normal?count=2&dtype=float32" "${retry[@]}"
    refuses 400 malformed-request Idempotency-Key POST $s/sample/normal -H "Idempotency-Key: $(printf %0256d 0)"
}

test_moving_it_back_repeats_values_and_forgets_retries() {
    answers 200 POST "$s/sample/normal?count=2" -H 'Idempotency-Key: step 1'
    answers 200 PATCH $s -d @checkpoint
    holds test "$(header ETag)" != "$first_tag"
    same "$(get "$s/sample/normal?count=7&format=text" -X POST -H 'Idempotency-Key: step 1')" "$(cat drawn)"
}

test_it_ends_when_exhausted_or_deleted() {
    answers 200 PATCH "$s?position=18446744073709551611"
    answers 409 POST "$s/sample/normal?count=10"
    same "$(reply .code)" stream-exhausted
    answers 204 DELETE $s
    refuses 404 no-such-stream - POST $s/sample/normal
}

test_bad_names_and_states_are_refused() {
    for name in -a a%2Fb a%00b %00 a%20b "$(printf %0129d 0)"; do
        refuses 400 invalid-field name PUT "/v1/streams/$name"
    done
    refuses 400 invalid-field dimensions PUT '/v1/streams/flat?dimensions=2'
}

test_streams_get_their_own_seeds_and_are_listed_in_pages() {
    answers 204 DELETE $s
    curl -fsS -X PUT "$URL/v1/streams/s[100-204]" >created
    same "$(jq -s 'map(.seed) | unique | length' created)" 105
    answers 200 GET /v1/streams
    same "$(reply '[(.streams | length), .next]')" '[100,"s199"]'
    answers 200 GET '/v1/streams?after=s199&limit=5'
    same "$(reply '[.streams[0].name, .streams[4].name, .next]')" '["s200","s204",null]'
    refuses 400 invalid-field after GET '/v1/streams?after=%FF'
}

test_concurrent_draws_tile_the_sequence() {
    curl -fsS -Z --parallel-immediate -X POST "$URL$s/sample/words?count=3#[1-600]" >replies 2>/dev/null
    same "$(jq -sc 'sort_by(.state.position | tonumber) | map(.values) | add' replies)" \
        "$(get '/v1/sample/words?count=1800&seed=42&position=14' | jq -c .values)"
}

run_cases
