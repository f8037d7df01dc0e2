AC_PREREQ([2.69])
AC_INIT([memmark], [1.0.0])
AC_CONFIG_SRCDIR([include/memmark.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

m4_include([scripts/build/dependencies.m4])
m4_include([scripts/build/valgrind.m4])

AS_CASE([$host],
  [x86_64-*linux*], [valgrind_arch=amd64],
  [aarch64-*linux*], [valgrind_arch=arm64],
  [AC_MSG_ERROR([memmark runs on x86-64 and AArch64 Linux, not on $host])])
AM_CONDITIONAL([ARCH_X86_64], [test "$valgrind_arch" = amd64])
AM_CONDITIONAL([ARCH_AARCH64], [test "$valgrind_arch" = arm64])

MM_COMPILER
AM_PROG_AS
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
MM_PYTHON
MM_LIBRARY([LIBDW], [libdw], [libdw-dev], [elfutils-devel])
MM_LIBRARY([LIBUNWIND], [libunwind], [libunwind-dev], [libunwind-devel])
MM_LIBIBERTY

MM_VALGRIND([$valgrind_arch])
MM_VALGRIND_REQUIRE([
  vgModuleLocal_dinfo_free
  vgModuleLocal_dinfo_zalloc
  vgPlain_DebugInfo_syms_getidx
  vgPlain_DebugInfo_syms_howmany
  vgPlain_clo_read_inline_info
  vgPlain_discard_translations
  vgPlain_safe_fd
])
MM_VALGRIND_WRAP([
  cprop_BB
  do_deadcode_BB
  emit_AMD64Instr
  isFlatIRSB
  sanityCheckIRSB
])

# Only a default prefix lets `make install` write outside it, into Valgrind's own folder.
AS_IF([test "$prefix" = NONE], [AC_SUBST([DEFAULT_PREFIX], [$ac_default_prefix])])

# The launcher finds its files from its own place, so that an installation can be moved.
LIBEXEC_FROM_BIN=$(
  test "$prefix" = NONE && prefix=$ac_default_prefix
  test "$exec_prefix" = NONE && exec_prefix=$prefix
  eval "exec_prefix=\"$exec_prefix\"; bindir=\"$bindir\"; libexecdir=\"$libexecdir\""
  realpath -m --relative-to="$bindir" "$libexecdir/$PACKAGE"
)
AC_SUBST([LIBEXEC_FROM_BIN])
AC_DEFINE_UNQUOTED([MEMMARK_LIBEXEC_FROM_BIN], ["$LIBEXEC_FROM_BIN"],
  [The folder of memmark's private files, relative to that of its commands.])
AC_DEFINE_UNQUOTED([MEMMARK_VERSION], ["$PACKAGE_VERSION"], [memmark's release.])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
