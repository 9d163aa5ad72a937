#!/usr/bin/env bash
# The laws compile for a GPU, and no option of nvcc's can change their arithmetic.
set -euo pipefail
source=${RNGD_SOURCE:-$(dirname "$0")/../..}
kernel=$source/tests/lib/device_laws.cu

fail() {
    echo "$*" >&2
    exit 1
}

for law in "$source"/lib/laws/*_law.h; do
    grep -qF "laws/${law##*/}" "$kernel" || fail "$kernel must call the law in $law"
done

ptx=$(mktemp)
trap 'rm -f "$ptx"' EXIT
nvcc -std=c++20 --use_fast_math --Werror all-warnings -I"$source"/{lib/include,lib,tests} \
    --ptx "$kernel" -o "$ptx"

grep -qF fma.rn.f32 "$ptx" || fail "the kernel has no float32 arithmetic"
# A product with no rounding named may be fused with a sum.
if grep -E '\.(approx|full|ftz)\b|\bmul\.f(32|64)' "$ptx"; then
    fail "those instructions may give other bits than a CPU's"
fi
