# shellcheck shell=bash
# Real PostgreSQL servers in the scratch folder, on Unix sockets only. Source harness.sh first.
for folder in /usr/lib/postgresql/*/bin; do PATH=$folder:$PATH; done
need initdb pg_ctl psql
grep -q 'define HAVE_LIBPQ' "$RNGD_BUILD/config.h" || skip 'built without libpq'
unset "${!PG@}"

# PostgreSQL refuses to run as root.
as_owner() {
    if [ "$(id -u)" = 0 ]; then runuser -u nobody -- "$@"; else "$@"; fi
}

own_folder() {
    chmod 755 "$TOP" "$SCRATCH"
    mkdir -m 700 "$1"
    [ "$(id -u)" != 0 ] || chown nobody "$1"
}

# Each takes the server's name, which is also its folder's.
postgres_create() {
    own_folder "$1"
    if [ ! -d "$TOP/new-cluster" ]; then
        own_folder "$TOP/new-cluster"
        as_owner initdb -D "$TOP/new-cluster" -U rngd -A trust --no-sync >/dev/null
    fi
    cp -a "$TOP/new-cluster/." "$1"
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

# configure SERVER SETTING VALUE
configure() {
    sql "$1" "ALTER SYSTEM SET $2 = '$3'"
    sql "$1" 'SELECT pg_reload_conf()' >/dev/null
}

# sessions_are SERVER CONDITION COUNT
sessions_are() {
    [ "$(sql "$1" "SELECT count(*) FROM pg_stat_activity WHERE $2")" = "$3" ]
}

# hold SERVER STATEMENT: runs it in a transaction that lasts until let_go.
hold() {
    PGAPPNAME=holder sql "$1" "BEGIN; $2; SELECT pg_sleep(600)" >/dev/null 2>&1 &
    eventually sessions_are "$1" "application_name = 'holder' AND wait_event = 'PgSleep'" 1
}

let_go() {
    sql "$1" "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'holder'" >/dev/null
    eventually sessions_are "$1" "application_name = 'holder'" 0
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
