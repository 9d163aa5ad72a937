# RNGD_CUDA
# Looks for nvcc and its toolkit, and sets have_cuda.
AC_DEFUN([RNGD_CUDA], [
AC_ARG_WITH([cuda], [AS_HELP_STRING([--with-cuda], [build librngd-cuda @<:@if nvcc is found@:>@])],
  [], [with_cuda=check])
AC_ARG_VAR([NVCC], [the CUDA compiler])
AC_ARG_VAR([NVCCFLAGS], [its options; by default, for any GPU from Turing on])
: "${NVCCFLAGS=-arch=compute_75 -code=compute_75,sm_80,sm_90}"

have_cuda=no
AS_IF([test "$with_cuda" = check && test "$cross_compiling" = yes], [with_cuda=no])
AS_IF([test "$with_cuda" != no], [AC_PATH_PROG([NVCC], [nvcc])])
AS_IF([test "$with_cuda" != no && test -n "$NVCC"], [
  AC_MSG_CHECKING([whether $NVCC can build librngd-cuda])
  cat >conftest.cu <<'END'
static_assert(CUDART_VERSION >= 11080);
int main() { return cudaDeviceSynchronize(); }
END
  # Its own folders, as it would hand them to the host's compiler.
  $NVCC --dryrun conftest.cu >conftest.steps 2>&1
  CUDA_CFLAGS=`$SED -n 's/^#\$ INCLUDES=//p' conftest.steps | $SED 's/"//g; s/-I/-isystem /g'`
  CUDA_LIBS=`$SED -n 's/^#\$ LIBRARIES=//p' conftest.steps | $SED 's/"//g'`
  CUDA_LIBS="$CUDA_LIBS -lcudart_static -ldl -lrt -lstdc++"
  AS_IF([{ $NVCC -std=c++17 $NVCCFLAGS -c conftest.cu -o conftest.o &&
    $CC -pthread $LDFLAGS conftest.o $CUDA_LIBS -o conftest; } >&AS_MESSAGE_LOG_FD 2>&1],
    [have_cuda=yes])
  AC_MSG_RESULT([$have_cuda])
  rm -f conftest conftest.cu conftest.o conftest.steps
])
AS_IF([test "$with_cuda" = yes && test "$have_cuda" = no],
  [AC_MSG_ERROR([--with-cuda needs a working nvcc, of CUDA 11.8 or later; set NVCC, or see config.log])])
AC_SUBST([CUDA_CFLAGS])
AC_SUBST([CUDA_LIBS])
])
