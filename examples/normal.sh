#!/bin/sh
# Five normal values with curl. Run: sh normal.sh
curl -sS --fail-with-body "${RNGD_URL:-http://127.0.0.1:7464}/v1/sample/normal" \
    -d seed=42 -d count=5 -d format=text
