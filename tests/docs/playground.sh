#!/bin/bash
# The playground, in headless Chromium. Set SCREENSHOTS to a folder to keep pictures of it there.
# shellcheck source=tests/system/harness.sh
. "$(dirname "$0")/../system/harness.sh"
# shellcheck source=tests/docs/node.sh
. "$RNGD_SOURCE/tests/docs/node.sh"
need "${CHROMIUM:=chromium}"
need_package
need_node_packages playwright-core

start_open_and_keyed_daemons

answers 200 GET /
contains "$(header Content-Security-Policy)" "default-src 'none'"
same "$(header Content-Security-Policy | grep -c unsafe)" 0
refuses 404 not-found - GET /assets/absent.js
refuses 404 not-found - GET /assets/openapi-outline.json

CHROMIUM=$(command -v "$CHROMIUM") holds node "$RNGD_SOURCE/tests/docs/playground/all.cjs"
stop_both_daemons
