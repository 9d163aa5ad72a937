#!/usr/bin/env bash
# Options, the config file, backups, and stores that are full, damaged or newer.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need sqlite3 prlimit

# misused WORDS OPTION...
misused() {
    exits 2 rngd-server "${@:2}"
    contains "$ERR" "$1"
}

# refused_untouched WORDS COMMAND...: the command spoils a copy of the store.
refused_untouched() {
    rm -rf spoilt
    cp -r state spoilt
    "${@:2}"
    local before
    before=$(cksum spoilt/*)
    exits 1 server --state-dir spoilt --listen 127.0.0.1:0
    contains "$ERR" "$1"
    same "$(cksum spoilt/*)" "$before"
}

test_misused_options_are_named() {
    exits 0 server --help
    contains "$OUT" --max-memory
    misused 'did you mean "threads"' --thread 2
    misused 'must be from 1' --threads 0
    misused 'needs a value' --max-body
    misused 'not both' --config /dev/null --state-dir a --store postgresql://
    misused 'go together' --config /dev/null --tls-cert a
    misused 'cannot read' --config absent
    misused 'key add CLIENT' --config /dev/null key
    printf '# Limits\nmax-count = many\n' >bad.conf
    misused 'bad.conf, line 2: max-count' --config bad.conf
    RNGD_SIMD=mmx exits 1 server --state-dir state
    contains "$ERR" RNGD_SIMD
    exits 1 server --state-dir state --listen 7464
    contains "$ERR" HOST:PORT
}

test_a_config_file_is_read_as_saved_and_flags_override_it() {
    printf '\xEF\xBB\xBF# As saved on Windows\r\n\r\nMax_Count = "5" # few\r\nmax-body 1\r\nstore=x\r\naccess-log\r\n' >saved.conf
    start_daemon --config saved.conf --max-body 1M --state-dir deep/er/state
    answers 200 POST /v1/sample/normal -d count=5
    answers 413 POST /v1/sample/normal -d count=6
    eventually grep -q status=413 "$LOG"
    same "$(stat -c %a deep/er/state deep/er/state/store.sqlite | xargs)" '700 600'
}

test_a_second_daemon_gets_neither_the_folder_nor_the_port() {
    start_daemon
    exits 1 server --state-dir state --listen 127.0.0.1:0
    contains "$ERR" 'state folder state'
    exits 1 server --state-dir other --listen "${URL#http://}"
    contains "$ERR" 'in use'
    answers 201 PUT /v1/streams/kept
}

test_a_backup_is_restored_only_on_purpose_and_with_no_daemon() {
    start_daemon
    answers 201 PUT /v1/streams/kept
    tag=$(header ETag)
    exits 0 server --state-dir state backup copy
    exits 1 server --state-dir state backup state/store.sqlite
    exits 1 server --state-dir mistyped backup copy
    holds test ! -e mistyped
    after_backup=$(get '/v1/streams/kept/sample/normal?format=text' -X POST)
    exits 2 server --state-dir state restore copy
    exits 1 server --state-dir state restore copy --accept-rewind
    answers 200 POST /v1/streams/kept/sample/normal
    same "$(reply .state.position)" 2
    stop_daemon

    key=(-H "Authorization: Bearer $(server --state-dir state key add anonymous 2>/dev/null)")
    echo 'max-count = 5' >not-a-store
    exits 1 server --state-dir state restore not-a-store --accept-rewind
    exits 0 server --state-dir state restore copy --accept-rewind
    start_daemon
    answers 412 POST /v1/streams/kept/sample/normal "${key[@]}" -H "If-Match: $tag"
    same "$(get '/v1/streams/kept/sample/normal?format=text' -X POST "${key[@]}")" "$after_backup"
}

test_no_value_leaves_a_full_store_and_it_recovers_by_itself() {
    start_daemon
    answers 201 PUT /v1/streams/kept
    answers 200 POST /v1/streams/kept/sample/normal
    prlimit --pid "$DAEMON" --fsize=0:
    answers 503 POST /v1/streams/kept/sample/normal
    same "$(header Retry-After)" 1
    answers 200 GET /v1/sample/normal
    prlimit --pid "$DAEMON" --fsize=unlimited:
    answers 200 POST /v1/streams/kept/sample/normal
    same "$(reply .state.position)" 2
}

test_a_damaged_or_newer_store_is_refused_untouched() {
    start_daemon
    answers 201 PUT /v1/streams/kept
    answers 200 POST /v1/streams/kept/sample/normal
    stop_daemon
    exits 0 server --state-dir state key add anonymous

    file=spoilt/store.sqlite
    refused_untouched 'version 99' sqlite3 $file 'PRAGMA user_version = 99'
    refused_untouched 'not made by rngd' sqlite3 $file 'PRAGMA application_id = 0'
    refused_untouched damaged truncate -s 0 $file
    refused_untouched damaged truncate -s 9000 $file
    refused_untouched damaged dd if=/dev/zero of=$file bs=64 count=1 conv=notrunc status=none
    refused_untouched damaged dd if=/dev/zero of=$file bs=4096 seek=2 count=1 conv=notrunc status=none
}

run_cases
