#!/bin/sh
# embed.sh FILE...: prints the C definition of the table that assets.h declares.
set -eu

echo '/* Made by embed.sh. */'
echo '#include "api/assets.h"'

index=0
for file; do
    [ -r "$file" ] || { echo "embed.sh: cannot read $file" >&2; exit 1; }
    index=$((index + 1))
    echo "static const unsigned char file${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
done

echo 'const struct asset assets[] = {'
index=0
for file; do
    index=$((index + 1))
    echo "{\"${file##*/}\", {(const char *)file$index, sizeof file$index}},"
done
echo '{0}};'
