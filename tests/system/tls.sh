#!/usr/bin/env bash
# HTTPS, and reloading its certificate.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
need openssl

for name in old new; do
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "/CN=$name" \
        -addext subjectAltName=IP:127.0.0.1 -keyout $name.key -out $name.pem 2>/dev/null
done
exits 1 server --state-dir state --listen 127.0.0.1:0 --tls-cert old.pem --tls-key new.key
contains "$ERR" 'must match'

cp old.pem live.pem
cp old.key live.key
start_daemon --tls-cert live.pem --tls-key live.key --listen unix:socket
answers 200 GET /v1/sample/normal --cacert old.pem --tls-max 1.2
answers 200 GET /v1/sample/normal --cacert old.pem --tlsv1.3
exits 0 rngd-client normal --cacert old.pem
exits 1 rngd-client normal
contains "$ERR" --cacert
exits 1 rngd-client normal
exits 0 rngd-client normal --url unix:socket
exits 1 openssl s_client -connect "${URL#https://}" -tls1_1 -cipher 'ALL:@SECLEVEL=0' </dev/null
contains "$OUT" 'written'

# A download that began under the old certificate outlives the reload.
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
stop_daemon
