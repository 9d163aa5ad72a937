#!/bin/bash
# The example in each language gets the daemon's bits, and fails aloud when it is refused.
# shellcheck source=tests/system/harness.sh
. "$(dirname "$0")/../system/harness.sh"
need_package

set_up() {
    cp "$RNGD_SOURCE"/examples/[Nn]ormal.* .
    start_daemon
}

bits_of_decimals() {
    python3 -c 'import struct, sys
print("".join(struct.pack("<d", float(line)).hex() for line in sys.stdin))'
}

# gets_the_bits COMMAND...
gets_the_bits() {
    local expected
    need "$1"
    expected=$(get '/v1/sample/normal?seed=42&count=5&format=raw' | od -An -v -tx1 | tr -d ' \n')
    same "${#expected}" 80
    exits 0 "$@"
    same "$(bits_of_decimals <<<"$OUT")" "$expected"

    if RNGD_URL=$URL/elsewhere "$@" >/dev/null 2>refusal.txt; then fail 'it took a 404 for values'; fi
    holds test -s refusal.txt
}

test_shell() { gets_the_bits sh normal.sh; }
test_python() { gets_the_bits python3 normal.py; }
test_javascript() { gets_the_bits node normal.mjs; }
test_r() { gets_the_bits Rscript normal.R; }

test_java() {
    need javac
    holds javac Normal.java
    gets_the_bits java -cp . Normal
}

test_c() {
    need cc pkg-config
    read -ra curl_flags < <(pkg-config --cflags --libs libcurl)
    holds cc -Wall -Wextra -Werror normal.c -o normal "${curl_flags[@]}"
    gets_the_bits ./normal
}

run_cases
