dnl Checks that name the package to install when they fail.

dnl MM_MISSING(WHAT, DEBIAN-PACKAGE, FEDORA-PACKAGE)
AC_DEFUN([MM_MISSING],
  [AC_MSG_ERROR([$1 was not found. Install the package $2 (Debian, Ubuntu) or $3 (Fedora, RHEL).])])

dnl Separate, because autoconf moves AC_PROG_CC ahead of the rest of any macro that calls it.
AC_DEFUN([MM_COMPILER_EXISTS], [
  AC_CHECK_TOOLS([CC], [gcc cc clang])
  AS_IF([test -z "$CC"], [MM_MISSING([A C compiler], [build-essential], [gcc])])
])

AC_DEFUN([MM_COMPILER], [
  AC_REQUIRE([MM_COMPILER_EXISTS])
  AC_REQUIRE([AC_PROG_CC])
])

dnl The system's Python comes first: unlike one in a virtual environment, it will still be there.
AC_DEFUN([MM_PYTHON], [
  AC_ARG_VAR([PYTHON], [the Python, 3.8 or later, that runs memmark_print])
  AC_CACHE_CHECK([for Python 3.8 or later], [ac_cv_path_PYTHON], [
    AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
      [AS_IF(["$ac_path_PYTHON" -c 'import sys; sys.exit(sys.hexversion < 0x30800f0)'],
        [ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:])],
      [MM_MISSING([Python 3.8 or later], [python3], [python3])],
      [/usr/bin$PATH_SEPARATOR$PATH])
  ])
  PYTHON=$(command -v "$ac_cv_path_PYTHON") ||
    AC_MSG_ERROR([PYTHON=$ac_cv_path_PYTHON is not a command])
])

AC_DEFUN([MM_PKG_CONFIG], [
  m4_ifndef([PKG_PROG_PKG_CONFIG],
    [m4_fatal([pkg.m4 was not found. Install the package pkg-config.])])
  PKG_PROG_PKG_CONFIG
  AS_IF([test -z "$PKG_CONFIG"], [MM_MISSING([pkg-config], [pkg-config], [pkgconf-pkg-config])])
])

dnl MM_LIBRARY(VARIABLE, MODULE, DEBIAN-PACKAGE, FEDORA-PACKAGE) sets VARIABLE_CFLAGS and _LIBS.
AC_DEFUN([MM_LIBRARY], [
  AC_REQUIRE([MM_PKG_CONFIG])
  PKG_CHECK_MODULES([$1], [$2], [], [MM_MISSING([$2], [$3], [$4])])
])

dnl libiberty has no pkg-config file, and only some systems give its headers a folder.
AC_DEFUN([MM_LIBIBERTY], [
  AC_MSG_CHECKING([for libiberty])
  mm_header=$(echo '@%:@include <libiberty/demangle.h>' | $CC $CPPFLAGS -M -xc - 2>&AS_MESSAGE_LOG_FD |
    grep -o '[[^ ]]*/demangle\.h')
  # Without the definition, libiberty.h declares a basename() that clashes with glibc's.
  AC_SUBST([LIBIBERTY_CFLAGS], ["-DHAVE_DECL_BASENAME=1${mm_header:+ -isystem ${mm_header%/*}}"])
  AC_SUBST([LIBIBERTY_LIBS], [-liberty])
  mm_flags=$CPPFLAGS mm_libs=$LIBS
  CPPFLAGS="$CPPFLAGS $LIBIBERTY_CFLAGS" LIBS="$LIBIBERTY_LIBS $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([@%:@include <demangle.h>], [return !cplus_demangle("", 0);])],
    [AC_MSG_RESULT([yes])], [MM_MISSING([libiberty], [libiberty-dev], [binutils-devel])])
  CPPFLAGS=$mm_flags LIBS=$mm_libs
])
