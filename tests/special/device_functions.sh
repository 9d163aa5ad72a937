#!/usr/bin/env bash
# The special functions compile for a GPU, and no option of nvcc's can change their arithmetic.
set -euo pipefail
source=${RNGD_SOURCE:-$(dirname "$0")/../..}

fail() {
    echo "$*" >&2
    exit 1
}

ptx=$(mktemp)
trap 'rm -f "$ptx"' EXIT
nvcc -std=c++20 --use_fast_math --Werror all-warnings -I"$source"/{lib/include,lib} \
    --ptx "$source/tests/special/device_functions.cu" -o "$ptx"

grep -qF fma.rn.f64 "$ptx" || fail "the kernels have no arithmetic"
# A product with no rounding named may be fused with a sum.
if grep -E '\.(approx|full|ftz)\b|\bmul\.f(32|64)' "$ptx"; then
    fail "those instructions may give other bits than a CPU's"
fi
