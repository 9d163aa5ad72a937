# shellcheck shell=bash
# For the tests that use the packages of package.json. Source it after the harness.

export RNGD_SOURCE NODE_PATH=$RNGD_SOURCE/tests/docs/node_modules

need_node_packages() {
    local package
    need node
    for package; do
        node -e 'require.resolve(process.argv[1])' "$package" 2>/dev/null ||
            skip "$package is not installed; run: npm ci --prefix tests/docs"
    done
}

# Starts a daemon that needs a key, as KEYED_URL and KEY, and then an open one, as RNGD_URL.
start_open_and_keyed_daemons() {
    KEY=$(server key add tester --state-dir keyed 2>/dev/null)
    start_daemon --state-dir keyed
    export KEY KEYED_URL=$URL
    keyed_daemon=$DAEMON
    start_daemon --auth none
}

stop_both_daemons() {
    stop_daemon
    DAEMON=$keyed_daemon stop_daemon
}
