#!/usr/bin/env bash
# Keys, Unix sockets, proxies, foreign pages and CORS.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
draw=/v1/sample/normal

start_with_socket_and_cors() {
    start_daemon --listen unix:"$SCRATCH/socket" --cors-origin https://app.example/ \
        --allow-host rng.example --access-log
}

admin() {
    server --state-dir state "$@"
}

has_status() {
    call GET $draw "${@:2}" && [ "$STATUS" = "$1" ]
}

# Sets local_key, key and alice, and waits for the running daemon to know them.
add_keys() {
    exits 0 admin key add "uid:$(id -u)"
    contains "$ERR" state/
    local_key=$OUT
    exits 0 admin key add alice
    key=$OUT
    alice=(-H "Authorization: Bearer $key")
    eventually has_status 200 "${alice[@]}"
}

revoke_keys() {
    exits 0 admin key list
    exits 0 admin key revoke "$(awk '$2 == "alice" { print $1 }' <<<"$OUT")"
    eventually has_status 401 "${alice[@]}"
    exits 0 admin key revoke "$local_key"
}

test_foreign_origins_and_hosts_are_refused() {
    start_with_socket_and_cors
    answers 200 GET $draw -H "Origin: $URL" -H 'Sec-Fetch-Site: same-origin'
    is_empty "$(header Access-Control-Allow-Origin)"
    for origin in https://elsewhere.example http://127.0.0.1:1 null https://app.example.elsewhere.example; do
        refuses 403 foreign-origin - POST $draw -H "Origin: $origin"
    done
    refuses 403 foreign-origin - GET $draw -H 'Sec-Fetch-Site: same-site'
    for host in localhost:1 LOCALHOST. '[::1]:1' rng.example:80; do answers 200 GET $draw -H "Host: $host"; done
    for host in elsewhere.example localhost.elsewhere.example 127.0.0.1.elsewhere.example; do
        refuses 403 foreign-host - GET $draw -H "Host: $host"
    done
    answers 200 GET /healthz -H 'Host: elsewhere.example' -H 'Origin: https://elsewhere.example'
}

test_only_a_named_origin_gets_cors_headers() {
    start_with_socket_and_cors
    answers 200 GET $draw -H 'Origin: https://app.example' -H 'Sec-Fetch-Site: cross-site'
    same "$(header Access-Control-Allow-Origin) $(header Vary)" 'https://app.example Origin'
    contains "$(header Access-Control-Expose-Headers)" Rngd-State
    answers 400 GET "$draw?std=-1" -H 'Origin: https://app.example'
    same "$(header Access-Control-Allow-Origin)" https://app.example
    answers 204 OPTIONS /v1/streams/s -H 'Origin: https://elsewhere.example'
    is_empty "$(header Access-Control-Allow-Origin)$(header Access-Control-Allow-Methods)"
}

test_a_unix_peer_is_a_client_of_its_own() {
    start_with_socket_and_cors
    answers 201 PUT /v1/streams/by-socket --unix-socket socket -H 'Host: elsewhere.example'
    refuses 404 no-such-stream - GET /v1/streams/by-socket
    answers 201 PUT /v1/streams/keyless
    add_keys
    answers 200 GET /v1/streams/by-socket -H "Authorization: bearer $local_key"
    answers 200 GET /v1/streams "${alice[@]}" -H 'Origin: https://elsewhere.example'
    same "$(reply .streams)" '[]'
}

test_a_key_is_needed_once_there_is_one() {
    start_with_socket_and_cors
    refuses 401 unauthorized - GET $draw -H 'Authorization: Bearer wrong'
    add_keys
    refuses 401 unauthorized - GET $draw
    contains "$(header WWW-Authenticate)" Bearer
    refuses 401 unauthorized - GET /metrics
    refuses 401 unauthorized - GET /nowhere
    refuses 401 unauthorized - GET $draw -H "Authorization: Bearer ${key%?}x"
    refuses 401 unauthorized - GET $draw -H "Authorization: Basic $key"
    answers 200 GET /readyz
    answers 204 OPTIONS /v1/streams/s -H 'Origin: https://app.example'
    contains "$(header Access-Control-Allow-Methods) $(header Access-Control-Allow-Headers)" 'DELETE, OPTIONS Authorization'
}

test_no_key_is_stored_or_logged() {
    start_with_socket_and_cors
    add_keys
    refuses 401 unauthorized - GET $draw -H "Authorization: Bearer ${key%?}x"
    refuses 401 unauthorized - GET $draw -H "Authorization: Basic $key"
    answers 200 GET $draw -H "Authorization: bearer $local_key"
    answers 400 GET "$draw?key=$key" "${alice[@]}"
    revoke_keys
    stop_daemon
    contains "$(cat "$LOG")" "client=alice status=200"
    exits 1 grep -r -e "${key##*_}" -e "${local_key##*_}" state "$LOG"
}

test_only_auth_none_opens_the_door_after_every_key_is_revoked() {
    start_with_socket_and_cors
    answers 201 PUT /v1/streams/keyless
    add_keys
    revoke_keys
    exits 0 admin key list
    same "$(cut -f 4 <<<"$OUT" | xargs)" 'revoked revoked'
    exits 1 admin key revoke nothing
    exits 2 admin key add 'two words'
    stop_daemon
    holds test ! -e socket

    start_daemon
    refuses 401 unauthorized - GET $draw
    stop_daemon
    start_daemon --auth none
    answers 200 GET /v1/streams/keyless
    refuses 401 unauthorized - GET $draw "${alice[@]}"
}

test_a_seal_needs_a_key_over_tcp() {
    start_daemon --auth none
    for name in open revealed; do answers 201 PUT "/v1/streams/$name?sealed=true"; done
    answers 200 POST /v1/streams/revealed/reveal
    stop_daemon

    start_daemon
    for request in 'PUT new?sealed=true' 'PUT open?sealed=true' 'POST open/reveal' 'DELETE open' \
        'POST revealed/reveal' 'DELETE revealed'; do
        refuses 401 unauthorized - "${request% *}" "/v1/streams/${request#* }"
        contains "$(header WWW-Authenticate) $(reply .detail)" 'rngd-server key add anonymous'
    done
    refuses 401 unauthorized - PUT /v1/streams/new -d '{"sealed": true}'
    answers 200 POST /v1/streams/open/sample/normal
    answers 201 PUT /v1/streams/plain
    refuses 409 not-sealed - POST /v1/streams/plain/reveal
    answers 204 DELETE /v1/streams/plain
    same "$(get /v1/streams | jq -c '[.streams[].status]')" '["open","revealed"]'

    exits 0 admin key add anonymous
    owner=(-H "Authorization: Bearer $OUT")
    eventually has_status 200 "${owner[@]}"
    answers 200 POST /v1/streams/open/reveal "${owner[@]}"
    answers 204 DELETE /v1/streams/open "${owner[@]}"
}

test_a_damaged_seal_still_needs_a_key() {
    need sqlite3
    start_daemon --auth none
    answers 201 PUT '/v1/streams/trial?sealed=true'
    stop_daemon
    sqlite3 state/store.sqlite "UPDATE rngd_streams SET seal = ''"
    start_daemon
    refuses 401 unauthorized - DELETE /v1/streams/trial
}

test_a_seal_needs_no_key_over_a_unix_socket() {
    start_with_socket_and_cors
    answers 201 PUT '/v1/streams/trial?sealed=true' --unix-socket socket
    answers 200 POST /v1/streams/trial/reveal --unix-socket socket
    answers 204 DELETE /v1/streams/trial --unix-socket socket
}

test_a_request_through_a_proxy_needs_a_key() {
    start_with_socket_and_cors
    for mark in 'Forwarded: for=192.0.2.7' 'X-Forwarded-For: 192.0.2.7' 'x-forwarded-proto: https' \
        'X-FORWARDED-ANYTHING: 1' 'X-Real-IP: 192.0.2.7' 'via: 1.1 proxy' 'Via;'; do
        refuses 401 unauthorized - GET $draw -H "$mark"
        contains "$(reply .detail)" "its ${mark%%[:;]*} header"
        contains "$(reply .detail)" 'rngd-server key add'
        refuses 401 unauthorized - GET /v1/streams -H "$mark" --unix-socket socket
        answers 200 GET /readyz -H "$mark"
    done
    answers 200 GET $draw -H 'X-Request-ID: 7' -H 'Viaduct: 1' -H 'From: a'
    add_keys
    answers 200 GET $draw "${alice[@]}" -H 'Via: 1.1 proxy'
    stop_daemon
    start_daemon --auth none
    answers 200 GET $draw -H 'Via: 1.1 proxy'
}

test_auth_key_needs_a_key_before_there_is_one() {
    start_daemon --auth key
    refuses 401 unauthorized - GET $draw
}

# The daemon lives in an empty network.
test_a_listener_beyond_loopback_makes_keys_the_default_everywhere() {
    unshare -rn true 2>/dev/null || skip 'cannot make an empty network'
    unshare -rn rngd-server --config /dev/null --state-dir state \
        --listen 0.0.0.0:0 --listen unix:afar 2>afar.log &
    DAEMON=$! URL=http://localhost
    eventually grep -q unix:afar afar.log
    refuses 401 unauthorized - GET $draw --unix-socket afar
}

run_cases
