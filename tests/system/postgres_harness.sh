# shellcheck shell=bash
# Real PostgreSQL servers in the scratch folder, on Unix sockets only. Source harness.sh first.
for folder in /usr/lib/postgresql/*/bin; do PATH=$folder:$PATH; done
need initdb pg_ctl psql
grep -q 'define HAVE_LIBPQ' "$RNGD_BUILD/config.h" || skip 'built without libpq'
unset "${!PG@}"

# PostgreSQL refuses to run as root.
chmod 755 "$SCRATCH"
as_owner() {
    if [ "$(id -u)" = 0 ]; then runuser -u nobody -- "$@"; else "$@"; fi
}

own_folder() {
    mkdir -m 700 "$1"
    [ "$(id -u)" != 0 ] || chown nobody "$1"
}

# Each takes the server's name, which is also its folder's.
postgres_create() {
    own_folder "$1"
    as_owner initdb -D "$SCRATCH/$1" -U rngd -A trust --no-sync >/dev/null
}

postgres_start() {
    as_owner pg_ctl -D "$SCRATCH/$1" -l "$SCRATCH/$1/log" -o "-h '' -k $SCRATCH/$1" -w start >/dev/null
}

postgres_crash() {
    as_owner pg_ctl -D "$SCRATCH/$1" -m immediate -w stop >/dev/null
}

sql() {
    psql -XAtq -v ON_ERROR_STOP=1 -h "$SCRATCH/$1" -U rngd postgres -c "$2"
}

stop_every_postgres() {
    local file
    for file in "$SCRATCH"/*/postmaster.pid; do
        [ ! -e "$file" ] || postgres_crash "$(basename "$(dirname "$file")")"
    done
}
exit_hooks+=(stop_every_postgres)

is_ready() {
    get /readyz -o /dev/null 2>/dev/null
}
