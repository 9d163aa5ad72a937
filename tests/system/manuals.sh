#!/usr/bin/env bash
# The man pages, the example config and the completions keep up with the programs.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"
packaging=$RNGD_SOURCE/packaging

exits 0 rngd-server --help
sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$OUT" >server.options
exits 0 rngd-client --help --url unix:nobody
sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$OUT" >client.options
for program in server client; do
    holds test -s $program.options
    page=$(tr -d '\134' <"$packaging/rngd-$program".[18])
    while read -r option; do contains "$page" "$option"; done <$program.options
done
while read -r option; do
    contains "$(cat "$RNGD_SOURCE/docs/operations.md")" "$option"
done < <(grep -e --max -e timeout -e rate server.options)

sed 's/^#\([a-z]\)/\1/' "$packaging/rngd-server.conf" >example.conf
exits 0 rngd-server --config example.conf --state-dir state key add alice

start_daemon --auth none
# shellcheck source=/dev/null
for program in server client; do . "$packaging/completions/rngd-$program"; done

# completes EXPECTED WORD...
completes() {
    COMP_WORDS=("${@:2}")
    COMP_CWORD=$(($# - 2))
    "_${2/-/_}" "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    same "${COMPREPLY[*]}" "$1"
}

completes '--tls-cert --tls-key' rngd-server --tls
completes revoke rngd-server key r
completes draw rngd-server key add alice --role d
completes 'reserve reveal' rngd-client stream re
completes --sealed rngd-client stream create trial --sea
completes truncated-normal rngd-client tru
completes --mean rngd-client normal --mea
completes 'numpy numpy-legacy' rngd-client normal --like nu
completes lgamma rngd-client special lg
stop_daemon
