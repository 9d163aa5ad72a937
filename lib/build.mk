# How librngd is put together. The local.mk files add to two lists:
#   common_sources   compiled once
#   kernel_sources   compiled once for each back end (see simd/simd.h)
common_sources = lib/backend.c lib/backend.h lib/error.c lib/error.h
kernel_sources = lib/simd/avx2.h lib/simd/neon.h lib/simd/scalar.h lib/simd/simd.h lib/simd/tables.c

include lib/local.mk
include lib/special/local.mk

# The tests link this archive, which lets them reach hidden symbols.
noinst_LTLIBRARIES += lib/libcore.la lib/libscalar.la
lib_libcore_la_SOURCES = $(common_sources)
lib_libcore_la_LIBADD = lib/libscalar.la -lm
lib_libscalar_la_SOURCES = $(kernel_sources)

if AVX2
noinst_LTLIBRARIES += lib/libavx2.la
lib_libcore_la_LIBADD += lib/libavx2.la
lib_libavx2_la_SOURCES = $(kernel_sources)
lib_libavx2_la_CFLAGS = $(AM_CFLAGS) -DSIMD_AVX2 -mavx2 -mfma
endif

if NEON
noinst_LTLIBRARIES += lib/libneon.la
lib_libcore_la_LIBADD += lib/libneon.la
lib_libneon_la_SOURCES = $(kernel_sources)
lib_libneon_la_CFLAGS = $(AM_CFLAGS) -DSIMD_NEON
endif

lib_LTLIBRARIES = lib/librngd.la
lib_librngd_la_SOURCES =
lib_librngd_la_LIBADD = lib/libcore.la
lib_librngd_la_LDFLAGS = -version-info 0:0:0 -Wl,--version-script=$(srcdir)/lib/librngd.map
EXTRA_lib_librngd_la_DEPENDENCIES = lib/librngd.map
EXTRA_DIST += lib/librngd.map

include_HEADERS = lib/rngd.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = lib/rngd.pc
