# Makes the installed rngd_device.h: awk -v lib=LIB -f one_header.awk LIB/cuda/rngd_device.h
#
# It pastes in each of the library's headers that is included. Around them it sets aside every name
# that they use, so that a program's macros and ours never meet.

function is_ours(name) {
    if (name ~ /^(defined|and|or|not|xor|compl)$/)
        return 0
    return name ~ /^RNGD_.*_H$/ || name !~ /^((RNGD|FLT|DBL|SIZE|U?INT[0-9]+)_.*|INFINITY|NAN|NULL)$/
}

function shield_names(line,    count, words, i) {
    count = split(line, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++) {
        if (words[i] ~ /^[A-Za-z]/ && is_ours(words[i]) && !(words[i] in shielded)) {
            shielded[words[i]]
            names[++name_count] = words[i]
        }
    }
}

function without_comments(line,    start, end) {
    while (in_comment || (start = index(line, "/*"))) {
        if (in_comment)
            start = 1
        end = index(substr(line, start), "*/")
        in_comment = !end
        if (in_comment)
            return substr(line, 1, start - 1)
        line = substr(line, 1, start - 1) substr(line, start + end + 1)
    }
    sub(/\/\/.*/, "", line)
    return line
}

function paste(header,    path, line, quoted, status) {
    if (header in pasted)
        return
    pasted[header]
    path = lib "/" header
    while ((status = (getline line <path)) > 0) {
        if (line ~ /^#include "/) {
            split(line, quoted, "\"")
            paste(quoted[2])
        } else if (line !~ /^#include </) {
            shield_names(without_comments(line))
            lines[++line_count] = line
        }
    }
    if (status < 0) {
        print "cannot read " path >"/dev/stderr"
        exit 1
    }
}

BEGIN {
    pasted["rngd.h"]
    pasted["simd/vectors.h"]
}

/^#include "cuda\// {
    split($0, first_quoted, "\"")
    paste(first_quoted[2])
    for (n = 1; n <= name_count; n++)
        printf "#pragma push_macro(\"%s\")\n#undef %s\n", names[n], names[n]
    for (n = 1; n <= line_count; n++)
        print lines[n]
    for (n = 1; n <= name_count; n++)
        printf "#pragma pop_macro(\"%s\")\n", names[n]
    next
}

{ print }
