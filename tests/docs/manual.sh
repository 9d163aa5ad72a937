#!/bin/bash
# The pages' examples print what they show. `bash tests/docs/manual.sh --update` rewrites those
# that do not; transcripts.py has the rules.
# shellcheck source=tests/system/harness.sh
. "$(dirname "$0")/../system/harness.sh"
need_package

transcripts=$RNGD_SOURCE/tests/docs/transcripts.py
reference=$RNGD_SOURCE/docs/http-api.md
ln -s "$RNGD_SOURCE/examples" examples
wrap_server_without_config

wrong_pages=
for page in $(cd "$RNGD_SOURCE" && grep -l '^```console' {.,docs,examples}/*.md); do
    export STATE_DIRECTORY=$SCRATCH/state-${page//\//-}
    start_daemon --state-dir "$STATE_DIRECTORY"
    PATH=$SCRATCH/bin:$PATH python3 "$transcripts" "$@" "$RNGD_SOURCE/$page" || wrong_pages+=" $page"
    stop_daemon
done
is_empty "$wrong_pages"

# The comparison can fail: on other output, and on a command that fails.
for transcript in '$ echo one\ntwo' '$ echo one' '$ false'; do
    printf '%s\n%b\n%s\n' '```console' "$transcript" '```' >wrong.md
    exits 1 python3 "$transcripts" wrong.md
done

# The table of errors is the daemon's, in the same order.
start_daemon
served=$(get /openapi.json | jq -r '.components.responses | to_entries[]
    | (.key | ltrimstr("Problem")) as $status
    | .value.description | scan("- `([a-z-]+)`") | "\($status) \(.[0])"')
contains "$served" "404 no-such-stream"
same "$(sed -n 's/^| \([45][0-9][0-9]\) | .\([a-z-]*\). |.*/\1 \2/p' "$reference")" "$served"

# The reference names all that the catalogue offers.
names=$({ get /v1/engines && get /v1/distributions && get /v1/special; } |
    jq -r '.[][] | .name, .params[]?.name')
contains "$names" erfinv
for name in $names; do
    holds grep -qF -e "\`$name\`" -e "\`$name(" "$reference" \
        "$RNGD_SOURCE"/docs/{distributions,engines,like}.md
done
stop_daemon
