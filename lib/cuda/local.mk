# rngd_device.h, which needs nothing of CUDA to be made, and librngd-cuda.
EXTRA_DIST += $(cuda_kernel_sources) lib/cuda/librngd-cuda.map lib/cuda/one_header.awk

nodist_include_HEADERS = lib/rngd_device.h
CLEANFILES += lib/rngd_device.h

lib/rngd_device.h: lib/cuda/one_header.awk $(library_headers)
	$(AM_V_GEN)$(AWK) -v lib=$(srcdir)/lib -f $< $(srcdir)/lib/cuda/rngd_device.h >$@.new && mv $@.new $@

if CUDA
# Libtool adds -fPIC, which nvcc must hand on.
nvcc_flags = -std=c++17 --forward-unknown-to-host-compiler -fvisibility=hidden -fno-exceptions \
	-fno-threadsafe-statics $(if $(WERROR),--Werror all-warnings) \
	-I$(srcdir)/lib/include -Ilib -I$(srcdir)/lib $(NVCCFLAGS)

%.cuda.lo: %.cu $(library_headers)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	$(LIBTOOL) $(AM_V_lt) --tag=CC --mode=compile $(NVCC) $(nvcc_flags) -c $< -o $@

cuda_kernels = $(cuda_kernel_sources:.cu=.cuda.lo)
CLEANFILES += $(cuda_kernels)

noinst_LTLIBRARIES += lib/libgpu.la
lib_libgpu_la_SOURCES = $(cuda_host_sources)
lib_libgpu_la_CPPFLAGS = $(AM_CPPFLAGS) $(CUDA_CFLAGS)
lib_libgpu_la_LIBADD = $(cuda_kernels)

# librngd hides these, so this has its own copies.
lib_LTLIBRARIES += lib/librngd-cuda.la
lib_librngd_cuda_la_SOURCES = $(cuda_copied_sources)
lib_librngd_cuda_la_LIBADD = lib/libgpu.la lib/librngd.la
lib_librngd_cuda_la_LDFLAGS = -version-info $(library_version) $(CUDA_LIBS) \
	-Wl,--version-script=$(srcdir)/lib/cuda/librngd-cuda.map

include_HEADERS += lib/include/rngd_cuda.h
pkgconfig_DATA += lib/rngd-cuda.pc
endif
