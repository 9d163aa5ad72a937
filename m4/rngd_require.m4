# RNGD_REQUIRE(PREFIX, MODULE, DEBIAN-PACKAGE, FEDORA-PACKAGE)
# Looks for a pkg-config module. A miss is only noted, so that RNGD_REPORT_MISSING
# can name all of them at once.
AC_DEFUN([RNGD_REQUIRE],
  [PKG_CHECK_MODULES([$1], [$2], [], [RNGD_NOTE_MISSING([$3], [$4])])])

AC_DEFUN([RNGD_NOTE_MISSING],
  [rngd_missing_apt="$rngd_missing_apt $1"; rngd_missing_dnf="$rngd_missing_dnf $2"])

AC_DEFUN([RNGD_REPORT_MISSING],
  [AS_IF([test -n "$rngd_missing_apt"], [AC_MSG_ERROR([packages are missing. Install them with
    apt-get install$rngd_missing_apt
or
    dnf install$rngd_missing_dnf])])])
