# Turns sources.txt into automake's form. configure.ac and local.mk run it.
BEGIN { print "# Made from sources.txt by sources.awk." }
/^ *(#|$)/ { next }

function words_from(first,    i, words) {
    for (i = first; i <= NF; i++)
        words = words " " $i
    return words
}

$1 == "flags" { print "library_flags =" words_from(2); next }
$1 == "group" { group = $2; print group "_sources ="; next }
$1 != "archive" { print group "_sources += lib/" $1; next }

{
    archive = "lib_lib" $2 "_la"
    if ($3 != "any")
        print "if " toupper($3)
    print "noinst_LTLIBRARIES += lib/lib" $2 ".la"
    print archive "_SOURCES = $(" $4 "_sources)"
    if ($2 != "core")
        print "lib_libcore_la_LIBADD += lib/lib" $2 ".la"
    # Flags of its own give an archive's objects their own names.
    if (NF > 4) {
        print archive "_CFLAGS = $(AM_CFLAGS)"
        print "$(" archive "_OBJECTS): override CFLAGS +=" words_from(5)
    }
    if ($3 != "any")
        print "endif"
}
