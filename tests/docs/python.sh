# shellcheck shell=bash
# For the tests that run the Python examples. Source it after the harness.

# Makes `python3` one that has NumPy: the system's may have it when the first on PATH does not.
need_numpy() {
    local python
    for python in /usr/bin/python3 "$(command -v python3)"; do
        "$python" -c 'import numpy' 2>/dev/null || continue
        mkdir -p "$SCRATCH/bin"
        printf '#!/bin/sh\nexec "%s" "$@"\n' "$python" >"$SCRATCH/bin/python3"
        chmod +x "$SCRATCH/bin/python3"
        PATH=$SCRATCH/bin:$PATH
        return
    done
    skip "NumPy is not installed"
}
