#!/usr/bin/env bash
# HTTPS, and reloading its certificate.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need openssl

set_up() {
    for name in old new; do
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "/CN=$name" \
            -addext subjectAltName=IP:127.0.0.1 -keyout $name.key -out $name.pem 2>/dev/null
    done
}

start_with_old_certificate() {
    cp old.pem live.pem
    cp old.key live.key
    start_daemon --tls-cert live.pem --tls-key live.key --listen unix:socket
}

test_a_key_must_match_its_certificate() {
    exits 1 server --state-dir state --listen 127.0.0.1:0 --tls-cert old.pem --tls-key new.key
    contains "$ERR" 'must match'
}

test_it_speaks_tls_1_2_and_1_3_but_not_1_1() {
    start_with_old_certificate
    answers 200 GET /v1/sample/normal --cacert old.pem --tls-max 1.2
    answers 200 GET /v1/sample/normal --cacert old.pem --tlsv1.3
    exits 1 openssl s_client -connect "${URL#https://}" -tls1_1 -cipher 'ALL:@SECLEVEL=0' </dev/null
    contains "$OUT" 'written'
}

test_the_client_needs_the_certificate_except_on_a_unix_socket() {
    start_with_old_certificate
    exits 0 rngd-client normal --cacert old.pem
    exits 1 rngd-client normal
    contains "$ERR" --cacert
    exits 0 rngd-client normal --url unix:socket
}

test_a_reload_takes_only_a_matching_pair_and_spares_a_download() {
    start_with_old_certificate
    mkfifo gate
    get '/v1/sample/words?count=1e7&format=raw' --cacert old.pem | { head -c 1 >began; read -r <gate; wc -c; } >rest &
    download=$!
    eventually test -s began

    cp new.pem live.pem
    kill -HUP "$DAEMON"
    eventually grep -q 'keeping the old certificate' "$LOG"
    answers 200 GET /healthz --cacert old.pem
    cp new.key live.key
    kill -HUP "$DAEMON"
    eventually grep -q 'reloaded the certificate' "$LOG"
    answers 200 GET /healthz --cacert new.pem
    exits 60 get /healthz --cacert old.pem

    echo >gate
    wait $download
    same "$(cat rest)" 39999999
}

run_cases
