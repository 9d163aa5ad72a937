#!/bin/bash
# The example in each language gets the daemon's bits, and fails aloud when it is refused.
# shellcheck source=tests/system/harness.sh
. "$(dirname "$0")/../system/harness.sh"
need cc node Rscript java javac pkg-config
need_package

bits_of_decimals() {
    python3 -c 'import struct, sys
print("".join(struct.pack("<d", float(line)).hex() for line in sys.stdin))'
}

cp "$RNGD_SOURCE"/examples/[Nn]ormal.* .
read -ra curl_flags < <(pkg-config --cflags --libs libcurl)
holds cc -Wall -Wextra -Werror normal.c -o normal "${curl_flags[@]}"
holds javac Normal.java

start_daemon
expected=$(get '/v1/sample/normal?seed=42&count=5&format=raw' | od -An -v -tx1 | tr -d ' \n')
same "${#expected}" 80

for example in 'sh normal.sh' 'python3 normal.py' 'node normal.mjs' 'Rscript normal.R' \
    'java -cp . Normal' ./normal; do
    read -ra command <<<"$example"
    exits 0 "${command[@]}"
    bits=$(bits_of_decimals <<<"$OUT")
    printf '%-18s %s\n' "$example" "$bits"
    same "$bits" "$expected"

    if RNGD_URL=$URL/elsewhere "${command[@]}" >/dev/null 2>refusal.txt; then
        fail "$example took a 404 for values"
    fi
    holds test -s refusal.txt
done
stop_daemon
