#!/usr/bin/env bash
# A sealed stream's life: its draws and log, what it refuses, and its backup.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need python3 sqlite3
s=/v1/streams/trial
odd_note=$'@\'); --\t"\\\né'
json_notes=('["P-7"]' 7 '""' "\"$(printf '\\u0001%.0s' {1..1024})\"")

set_up() {
    for key in owner site; do server --state-dir state key add lab >$key 2>/dev/null; done
    RNGD_KEY=$(cat owner)
    export RNGD_KEY
    owner=(-H "Authorization: Bearer $RNGD_KEY")
    site=(-H "Authorization: Bearer $(cat site)")
    start_daemon --access-log
}

# Everything that the daemon says before the reveal is kept in ./said.
gives() {
    answers "$@" "${owner[@]}"
    cat headers body >>said
}

denies() {
    refuses "$@" "${owner[@]}"
    cat headers body >>said
}

# Reveals the stream to learn its secret, so no draw can follow.
secret_was_kept() {
    for path in $s "$s/log?limit=6" /v1/streams /metrics; do gives 200 GET "$path"; done
    answers 200 POST $s/reveal "${owner[@]}"
    secret=$(reply .secret)
    same ${#secret} 64
    exits 1 grep -aiF "$secret" said ./*.log
}

record() {
    get "$s/log?limit=1e4" "${owner[@]}" | jq -cr ".entries[$1].record | fromjson | $2"
}

page() {
    get "$s/log?$1" "${owner[@]}" | jq -c '[(.entries[].record | fromjson.entry), .next]'
}

# write_weights COUNT: to ./long.
write_weights() {
    python3 -c "print('weights=' + ','.join(['0.1234567890123456'] * $1))" >long
}

fits() {
    call POST /v1/streams/next/sample/categorical -d @long "${owner[@]}"
    [ "$STATUS" = 200 ]
}

# Leaves its reply in ./created, and sets tag.
create_trial() {
    gives 201 PUT $s -d '{"sealed": true}'
    cp body created
    tag=$(header ETag)
}

# Entry N leaves its reply in ./reply.N, here and below. Sets first, the request, for retries.
draw_first() {
    first=(POST "$s/sample/normal?count=3&salt=%5Br%C3%B6und%5D+1e+5&note=a,b" -H 'Idempotency-Key: k' -H "If-Match: $tag")
    gives 200 "${first[@]}"
    cp body reply.0
}

# Entries 1 to 5. The first has an array that the log must give back.
draw_with_odd_notes() {
    get '/v1/sample/uniform?shape=2,3&dtype=float32&format=npy' "${owner[@]}" >means.npy
    exits 0 rngd-client normal --stream trial --note "$odd_note" --mean @means.npy -o reply.1 --format json
    local note number=2
    for note in "${json_notes[@]}"; do
        gives 200 POST $s/sample/words -d "{\"note\": $note}"
        cp body reply.$number
        number=$((number + 1))
    done
}

# Entry 6 is long enough to end a page, and entry 7 leaves its values in ./raw.
draw_eight() {
    draw_first
    draw_with_odd_notes
    write_weights 230000
    gives 200 POST $s/sample/categorical -d @long
    cp body reply.6
    gives 200 POST "$s/sample/uniform?format=raw&count=1e5"
    same "$(header Rngd-Entry)" 7
    mv body raw
}

# restart_from_backup OPTION...
restart_from_backup() {
    exits 0 server --state-dir state backup copy
    stop_daemon
    exits 0 server --state-dir state restore copy --accept-rewind
    start_daemon "$@"
}

test_a_stream_is_sealed_or_plain_from_its_creation() {
    denies 400 invalid-field seed PUT "$s?sealed=true&seed=1"
    denies 400 invalid-field engine PUT "$s?sealed=1&engine=philox4x32-10"
    denies 400 invalid-field sealed PUT "$s?sealed=maybe"
    create_trial
    same "$(reply '[.sealed, .status, .draws, .digest == .commitment]')" '[true,"open",0,true]'
    is_empty "$(header Rngd-State)"
    for query in sealed=TRUE ''; do
        gives 200 PUT "$s?$query"
        holds cmp body created
    done
    for query in sealed=false seed=1 engine=mt19937; do denies 409 stream-exists sealed PUT "$s?$query"; done
    gives 200 GET $s/log
    same "$(reply .)" '{"entries":[],"next":null}'

    gives 201 PUT '/v1/streams/plain?sealed=false'
    denies 409 stream-exists sealed PUT '/v1/streams/plain?sealed=true'
    denies 409 not-sealed - GET /v1/streams/plain/log
    denies 409 not-sealed - POST /v1/streams/plain/reveal
    for name in note salt; do denies 400 unknown-field $name POST "/v1/streams/plain/sample/normal?$name=x"; done
    denies 404 no-such-stream - GET /v1/streams/none/log
    secret_was_kept
}

test_a_refusal_leaves_no_entry_or_salt() {
    create_trial
    denies 400 invalid-field std POST "$s/sample/normal?std=-1&salt=lost"
    denies 400 invalid-field method POST "$s/sample/binomial?n=5&p=0.5&method=paddle&salt=lost"
    denies 400 invalid-field salt POST "$s/sample/normal?salt="
    for salt in null 1e30; do denies 400 invalid-field salt POST $s/sample/normal -d "{\"salt\": $salt}"; done
    denies 400 invalid-field note POST "$s/sample/normal?note=%FF"
    denies 400 invalid-field note POST $s/sample/normal -d '{"note": ["a", "b"]}'
    denies 400 invalid-field like POST "$s/sample/normal?like=r"
    for name in note salt; do denies 400 invalid-field $name POST "$s/sample/normal?$name=$(printf %01025d 0)"; done
    for name in seed skip ids label; do denies 400 unknown-field $name POST "$s/sample/normal?$name=1"; done
    denies 412 precondition-failed - POST "$s/sample/normal?salt=lost" -H 'If-Match: "other"'
    write_weights 450000
    denies 413 record-too-large weights POST "$s/sample/categorical?salt=lost" -d @long
    get '/v1/sample/normal?shape=0,3&format=npy' "${owner[@]}" >empty.npy
    denies 400 invalid-field mean POST $s/sample/normal -F mean=@empty.npy
    denies 409 stream-sealed - PATCH "$s?position=0&seed=1"
    denies 409 stream-sealed - POST "$s/reserve?words=0"
    denies 409 stream-sealed - DELETE $s -H 'If-Match: "other"'

    draw_first
    same "$(record 0 '"\(.entry) \(.salt)"')" '0 [röund] 1e 5'
    secret_was_kept
}

test_a_draw_is_recorded_once_however_it_is_retried() {
    create_trial
    draw_first
    same "$(reply '"\(.entry) \(.digest) \(has("next"))"')" "0 $(header Rngd-Digest) false"
    same "$(header Rngd-Entry)$(header Rngd-Next)" 0
    holds test "$(header ETag)" != "$tag"
    same "$(record 0 'del(.time)')" "{\"entry\":0,\"key\":\"$(cut -d _ -f 2 owner)\",\"note\":\"a,b\",\
\"salt\":\"[röund] 1e 5\",\"distribution\":\"normal\",\"fields\":{\"count\":3}}"
    holds test "$(record 0 '.time | fromdate')" -le "$(date +%s)"
    denies 409 salt-too-late salt POST "$s/sample/normal?salt=late"
    gives 200 POST $s/sample/words

    kill_daemon
    start_daemon --access-log
    gives 200 "${first[@]}"
    same "$(header Idempotent-Replayed) $(header Rngd-Entry)" 'true 0'
    holds cmp body reply.0
    refuses 422 retry-key-reused - "${first[@]}" "${site[@]}"
    denies 422 retry-key-reused - "${first[@]/a,b/other}"
    denies 422 retry-key-reused - "${first[@]/1e+5/other}"
    gives 200 GET $s
    same "$(reply .draws)" 2
    secret_was_kept
}

test_notes_stay_text_whatever_they_look_like() {
    create_trial
    draw_first
    draw_with_odd_notes
    same "$(record 1 .note)" "$odd_note"
    for i in "${!json_notes[@]}"; do
        same "$(record $((i + 2)) '[.note]')" "$(jq -c '[.] | flatten | map(tostring)' <<<"${json_notes[i]}")"
    done
    for note in null 12.10; do gives 200 POST $s/sample/normal -d "{\"note\": $note}"; done
    gives 200 GET "$s/log?after=5"
    same "$(reply '[.entries[].record | fromjson.note]')" '[null,"12.10"]'
    secret_was_kept
}

test_the_log_comes_in_pages_and_reproduces_every_draw() {
    create_trial
    draw_eight
    kill_daemon
    start_daemon --access-log
    same "$(page limit=1) $(page 'limit=2&after=0') $(page after=7)" '[0,"0"] [1,2,"2"] [null]'
    same "$(page after=4) $(page after=6)" '[5,6,"6"] [7,null]'
    same "$(page after=18446744073709551615)" '[null]'
    denies 400 invalid-field after GET "$s/log?after=-1"
    gives 200 GET "$s/log?limit=6"
    gives 304 GET "$s/log?limit=6" -H "If-None-Match: $(header ETag)"
    secret_was_kept

    audit trial
    same "$(jq .draws export.json)" 8
    for number in {0..6}; do
        jq -r ".entries[$number].record" export.json >record
        jq .fields record >fields
        gives 200 POST "/v1/sample/$(jq -r .distribution record)?$(sed -n $((number + 1))p states)" -d @fields
        same "$(reply '[.state, .values]')" "$(jq -c '[.state, .values]' "reply.$number")"
    done
    gives 200 GET "/v1/sample/uniform?format=raw&count=1e5&$(tail -n 1 states)"
    holds cmp body raw
}

test_only_the_reveal_tells_the_secret_and_it_closes_the_stream() {
    create_trial
    draw_first
    gives 200 POST $s/sample/words
    exits 0 rngd-client stream export trial
    echo "$OUT" >>said
    contains "$ERR" 'not yet revealed'
    exits 0 server --state-dir state backup copy
    contains "$ERR" 'of 1 sealed stream(s)'
    echo "$ERR" >>said

    denies 412 precondition-failed - POST $s/reveal -H "If-Match: $tag"
    for path in $s /v1/streams /metrics; do gives 200 GET "$path"; done

    audit trial
    secret=$(jq -r .secret export.json)
    exits 1 grep -aiF "$secret" said ./*.log
    exits 0 rngd-client stream reveal trial
    contains "$OUT" "sealed=true status=revealed commitment=$(jq -r .commitment created) draws=2"
    contains "$OUT" "revealed_by=$(cut -d _ -f 2 owner) secret=$secret"
    revealed_at=$(jq -r .revealed_at export.json)
    holds test "$(date -d "$revealed_at" +%s)" -ge "$(record 1 '.time | fromdate')"
    answers 200 POST $s/reveal "${site[@]}"
    same "$(reply .)" "$(jq -c 'del(.entries)' export.json)"
    same "$(reply 'has("backed_up_at")')" false

    denies 409 stream-closed - POST $s/sample/normal
    denies 409 stream-closed - "${first[@]}"
    denies 409 stream-sealed - PATCH "$s?position=0"
    gives 204 DELETE $s
    exits 0 rngd-client stream create trial --sealed true
    gives 200 GET $s/log
    same "$(reply .entries)" '[]'
}

test_a_restored_stream_is_closed_and_keeps_its_log() {
    create_trial
    draw_eight
    exits 0 server --state-dir state backup copy
    audit trial
    revealed_at=$(jq -r .revealed_at export.json)
    mv export.json revealed.json
    gives 204 DELETE $s
    exits 0 rngd-client stream create trial --sealed true
    stop_daemon

    exits 2 server --state-dir state restore copy
    contains "$ERR" 'closes sealed streams for good'
    exits 0 server --state-dir state restore copy --accept-rewind
    start_daemon --max-log 4400000
    gives 200 GET $s
    same "$(reply '[.status, .secret]')" '["restored",null]'
    denies 409 stream-closed - POST $s/sample/normal
    denies 409 stream-closed - "${first[@]}"
    denies 409 stream-sealed - DELETE $s
    audit trial
    alike jq 'del(.backed_up_at, .revealed_at)' export.json -- jq 'del(.revealed_at)' revealed.json
    holds test "$(jq '.backed_up_at | fromdate' export.json)" -le "$(date -d "$revealed_at" +%s)"
}

# A restored stream with the longest name has the longest JSON that a stream can have.
test_a_restore_keeps_all_that_a_reveal_told() {
    create_trial
    draw_first
    restart_from_backup
    audit trial
    long=/v1/streams/$(printf %0128d 0)
    gives 201 PUT "$long?sealed=true"
    restart_from_backup
    gives 200 POST "$long/reveal"
    same "$(reply '[.backed_up_at, .revealed_at, .revealed_by, .secret | length]')" '[20,20,12,64]'
    gives 200 GET $s
    same "$(reply .)" "$(jq -c 'del(.entries)' export.json)"
}

test_a_restored_log_counts_towards_the_limit_until_it_is_deleted() {
    create_trial
    write_weights 230000
    gives 200 POST $s/sample/categorical -d @long
    restart_from_backup --max-log 4400000
    gives 200 POST $s/reveal
    gives 201 PUT '/v1/streams/next?sealed=true'
    denies 413 log-full - POST /v1/streams/next/sample/categorical -d @long
    gives 204 DELETE $s
    eventually fits
    for _ in 1 2; do gives 200 POST /v1/streams/next/sample/normal; done
}

test_a_damaged_entry_is_not_served_or_backed_up() {
    create_trial
    write_weights 230000
    gives 200 POST $s/sample/categorical -d @long
    gives 200 POST $s/sample/normal
    stop_daemon
    sqlite3 state/store.sqlite "UPDATE rngd_entries SET record = substr(record, 1, length(record) - 1) || ' ' WHERE entry = 0"
    start_daemon
    denies 500 store-damaged - GET $s/log
    gives 200 GET "$s/log?after=0"
    exits 1 server --state-dir state backup copy
    contains "$ERR" 'a damaged log entry'
}

run_cases
