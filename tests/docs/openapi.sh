#!/bin/bash
# The OpenAPI description is valid, and true of the daemon.
# shellcheck source=tests/system/harness.sh
. "$(dirname "$0")/../system/harness.sh"
# shellcheck source=tests/docs/node.sh
. "$RNGD_SOURCE/tests/docs/node.sh"
need_node_packages @seriousme/openapi-schema-validator ajv

start_open_and_keyed_daemons
holds node "$RNGD_SOURCE/tests/docs/openapi.cjs"
stop_both_daemons
