#!/usr/bin/env bash
# What tests/vm/run checks inside the guest, as root, on the installed packages.
# shellcheck source=../system/harness.sh
. /opt/harness.sh
URL=http://127.0.0.1:7464
show_journal() {
    journalctl -u rngd-server --no-pager -n 40 >journal.log
}
exit_hooks+=(show_journal)

property() {
    systemctl show --value -p "$1" rngd-server
}

# It is enabled on installation, and runs unprivileged in its sandbox.
same "$(get '/v1/sample/words?seed=0&format=text')" 1713891541
same "$(property ActiveState)" active
status=$(cat "/proc/$(property MainPID)/status")
holds test "$(awk '/^Uid/ { print $2 }' <<<"$status")" -ne 0
same "$(awk '/^(CapBnd|NoNewPrivs|Seccomp):/ { print $2 }' <<<"$status" | xargs)" '0000000000000000 1 2'
systemd-analyze security --threshold=15 rngd-server | tail -n 1

# The sandbox still tells local users apart.
as_nobody() {
    sudo -u nobody rngd-client --url unix:/run/rngd-server.sock "$@"
}
exits 0 as_nobody stream create theirs
exits 0 rngd-client --url unix:/run/rngd-server.sock stream list
is_empty "$OUT"

# The socket starts it again, and a stream goes on after a stop and after a kill.
rngd-client stream create sim --seed 7 >/dev/null
rngd-client normal --stream sim >drawn
systemctl stop rngd-server 2>/dev/null
same "$(property Result) $(property ExecMainStatus)" 'success 0'
rngd-client normal --stream sim >>drawn
systemctl kill -s KILL rngd-server
rngd-client normal --stream sim >>drawn
same "$(cat drawn)" "$(rngd-client normal --seed 7 --count 3)"

# Admin commands under sudo reach the service's store, running or not, and leave it usable.
RNGD_KEY=$(sudo rngd-server key add anonymous 2>/dev/null)
export RNGD_KEY
eventually rngd-client normal --stream sim -o /dev/null 2>/dev/null
exits 0 sudo rngd-server backup /root/copy
systemctl stop rngd-server.socket rngd-server
exits 0 sudo rngd-server restore /root/copy --accept-rewind
systemctl start rngd-server
exits 0 rngd-client normal --stream sim

# The same when the key comes before the service's first start.
systemctl stop rngd-server.socket rngd-server
systemctl clean --what=state rngd-server
RNGD_KEY=$(sudo rngd-server key add first 2>/dev/null)
systemctl start rngd-server
exits 0 rngd-client stream create sim

# TLS as the manual sets it up.
printf '%s\n' 'tls-cert = /etc/ssl/certs/ssl-cert-snakeoil.pem' \
    'tls-key = /etc/ssl/private/ssl-cert-snakeoil.key' >>/etc/rngd-server.conf
mkdir /etc/systemd/system/rngd-server.service.d
printf '[Service]\nSupplementaryGroups=ssl-cert\n' \
    >/etc/systemd/system/rngd-server.service.d/proof.conf
systemctl daemon-reload
systemctl reset-failed rngd-server
systemctl restart rngd-server
URL=https://127.0.0.1:7464
answers 200 GET /healthz --insecure
has_logged() {
    journalctl -u rngd-server --no-pager | grep "$1" >/dev/null
}
systemctl reload rngd-server
eventually has_logged 'reloaded the certificate'

# A watchdog short enough to trip, which an emulated TLS handshake would do too.
sed -i /^tls-/d /etc/rngd-server.conf
echo WatchdogSec=1500ms >>/etc/systemd/system/rngd-server.service.d/proof.conf
systemctl daemon-reload
systemctl restart rngd-server
URL=http://127.0.0.1:7464
before=$(property MainPID)
{ echo 'BEGIN IMMEDIATE; SELECT 1;'; sleep 15; } | sqlite3 /var/lib/rngd-server/store.sqlite >locked &
eventually test -s locked
for _ in 1 2 3; do
    get /v1/streams -H "Authorization: Bearer $RNGD_KEY" >/dev/null 2>&1 || true
done
eventually has_logged 'rngd-store is stuck'
eventually has_logged 'Watchdog timeout'
wait $!
answers 200 GET /v1/streams/sim -H "Authorization: Bearer $RNGD_KEY"
holds test "$(property MainPID)" != "$before"
