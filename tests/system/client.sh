#!/usr/bin/env bash
# rngd-client: draws, streams, files, plots and retries.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

has_draft() {
    [ -s "$(compgen -G "$1.part-*")" ]
}

test_help_and_misuse_need_no_daemon() {
    export RNGD_URL=unix:$SCRATCH/nobody
    exits 1 rngd-client normal --url "unix:$SCRATCH/nobody"
    contains "$ERR" 'no daemon is running'
    exits 0 rngd-client --help --url "unix:$SCRATCH/nobody"
    contains "$OUT" Usage
    exits 2 rngd-client
    exits 2 rngd-client normal --count
    exits 2 rngd-client normal 5
    exits 2 rngd-client normal --stream ''
    exits 2 rngd-client normal --output=
    exits 2 rngd-client stream show ''
    exits 2 rngd-client normal --seed 1 --ids a --ids b
    exits 2 rngd-client stream rename a
}

test_help_lists_what_the_daemon_offers() {
    start_daemon
    exits 0 rngd-client --help
    contains "$OUT" truncated-normal
    exits 0 rngd-client binomial --help
    contains "$OUT" '(required)'
    exits 0 rngd-client special zeta --help
    contains "$OUT" '--q VALUE'
}

test_a_draw_is_written_whole_or_leaves_no_file() {
    start_daemon
    draw=(normal --count 5 --mean -2 --seed=42)
    query='/v1/sample/normal?count=5&mean=-2&seed=42'
    exits 0 rngd-client "${draw[@]}"
    same "$OUT|$ERR" "$(get "$query&format=text")|"
    for format in npy csv json raw; do
        exits 0 rngd-client "${draw[@]}" --output out.$format
        get "$query&format=$format" >expected
        holds cmp out.$format expected
    done
    exits 1 rngd-client normal --std -1 --output out.csv
    contains "$OUT|$ERR" '|rngd-client: std'
    same "$(wc -l <out.csv) $(echo out.*)" '5 out.csv out.json out.npy out.raw'
    exits 1 rngd-client normal --mean '1&count=5'
    same "$({ rngd-client normal --count 1e9 2>complaint; echo $? >status; } | head -n 1 | wc -l)" 1
    same "$(cat status complaint)" 0

    rngd-client normal --count 1e9 --output stopped.txt &
    eventually has_draft stopped.txt
    kill -TERM $!
    status=0
    wait $! || status=$?
    same $status 143
    exits 1 compgen -G 'stopped*'
}

test_plots_count_every_value() {
    start_daemon
    exits 0 rngd-client binomial --n 2 --p 0.5 --count 2e5 --seed 1 --plot
    same "$(awk '/\|/ { printf "%s:%.2f ", $1, $NF / 2e5 }' <<<"$OUT")" '0:0.25 1:0.50 2:0.25 '
    exits 0 rngd-client normal --mean 5 --std 2 --count 2e5 --seed 1 --plot
    same "$(awk '/\|/ { sum += $NF } /^count/ { printf "%d %d %.1f %.1f", sum, $2, $4, $6 }' <<<"$OUT")" \
        '200000 200000 5.0 2.0'
}

test_a_stream_is_created_drawn_from_moved_and_deleted() {
    start_daemon
    exits 0 rngd-client stream create sim --seed 7
    same "$OUT" 'sim engine=philox4x32-10 seed=7 subsequence=0 position=0'
    exits 1 rngd-client words --stream sim --output no/such/folder
    exits 0 rngd-client words --stream sim --count 3 --retry-key once
    drawn=$OUT
    exits 0 rngd-client words --stream sim --count 3 --retry-key once
    same "$OUT" "$drawn"
    exits 0 rngd-client stream show sim --format json
    same "$(jq -r .position <<<"$OUT")" 3
    exits 0 rngd-client stream seek sim 1
    same "$(rngd-client words --stream sim)" "$(sed -n 2p <<<"$drawn")"
    same "$(rngd-client stream list | cut -d ' ' -f 1)" sim
    exits 0 rngd-client stream delete sim
    exits 1 rngd-client stream show sim
}

test_a_flag_that_does_nothing_is_named_and_changes_nothing() {
    start_daemon
    exits 0 rngd-client stream create sim --seed 7
    for flag in --plot --input=a --column=a --decimal=point --header=no --stream=a --retry-key=a --cacert=a; do
        exits 0 rngd-client stream show sim $flag
        same "${OUT%% *}|$ERR" "sim|rngd-client: ${flag%=*} does not apply here, and is ignored"
    done
    for flag in --column=a --decimal=point --header=no; do
        exits 0 rngd-client special gamma 2 $flag
        contains "$OUT|$ERR" "1.0|rngd-client: ${flag%=*} does not apply"
    done
    exits 0 rngd-client normal --header yes
    contains "$ERR" '--header does not apply'
    exits 0 rngd-client stream show sim --format text -o shown --url "$URL"
    is_empty "$ERR"
}

# The client fetches the same draw again, and passes over what it has.
test_a_draw_outlives_a_crash_in_mid_reply() {
    start_daemon --listen unix:socket
    rngd-client stream create long --seed 7 --url unix:socket >/dev/null
    mkfifo gate
    rngd-client words --stream long --count 1e7 --format raw --url unix:socket |
        { head -c 4 >began; read -r <gate; cat began - | cksum; } >sum &
    download=$!
    eventually test -s began
    kill_daemon
    echo >gate
    start_daemon --listen unix:socket
    wait $download
    get '/v1/sample/words?seed=7&count=1e7&format=raw' | cksum >expected
    holds cmp sum expected
    contains "$(rngd-client stream show long --url unix:socket)" position=10000000
}

# The retry is then another draw.
test_a_retry_is_not_joined_on_if_the_stream_was_moved() {
    start_daemon --listen unix:socket
    rngd-client stream create long --seed 7 --url unix:socket >/dev/null
    rngd-client stream seek long 10000000 --url unix:socket >/dev/null
    mkfifo gate
    rngd-client words --stream long --count 1e7 --format raw --url unix:socket 2>complaint |
        { head -c 4 >began; read -r <gate; wc -c; } >rest &
    download=$!
    eventually test -s began
    rngd-client stream seek long 0 --url unix:socket >/dev/null
    kill_daemon
    start_daemon --listen unix:socket
    echo >gate
    wait $download || true
    contains "$(cat complaint)" 'has since been moved'
    holds test "$(cat rest)" -lt 39999996
}

test_a_key_is_read_as_windows_saves_it() {
    start_daemon
    server --state-dir state key add alice 2>/dev/null | sed 's/$/\r/' >alice.key
    eventually rngd-client normal --key-file alice.key -o /dev/null
    iconv -t UTF-16 alice.key >powershell.key
    exits 0 rngd-client stream create hers --key-file powershell.key
    RNGD_KEY=$(cat alice.key) exits 0 rngd-client stream show hers
    exits 1 rngd-client normal
    contains "$ERR" RNGD_KEY
}

run_cases
