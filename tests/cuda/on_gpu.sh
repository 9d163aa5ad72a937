#!/usr/bin/env bash
# Runs the GPU's suite on a real one. Without one it is skipped, once librngd-cuda has said so.
set -euo pipefail

"$RNGD_BUILD/tests/cuda/shipped"
MAKEFLAGS='' make -s -C "$RNGD_BUILD" tests/cuda/on_gpu # slow, so only where it can run
exec "$RNGD_BUILD/tests/cuda/on_gpu"
