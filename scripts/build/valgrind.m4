dnl Finds Valgrind, installed or as a built source tree, and the flags for building a tool against it.

dnl MM_VALGRIND(ARCH), with Valgrind's name for the processor.
AC_DEFUN([MM_VALGRIND], [
  AC_REQUIRE([MM_PKG_CONFIG])
  AC_ARG_WITH([valgrind], [AS_HELP_STRING([--with-valgrind=DIR],
    [Valgrind's install prefix, or its built source tree (default: the valgrind on PATH)])],
    [], [with_valgrind=yes])
  vg_arch=$1
  VALGRIND_PLATFORM=$vg_arch-linux

  AC_MSG_CHECKING([for Valgrind])
  AS_IF([test "$with_valgrind" = yes], [
    AS_IF([test "$cross_compiling" = no && vg_command=$(command -v valgrind)],
      [with_valgrind=$(dirname "$(realpath "$vg_command")")/..],
      [with_valgrind=$($PKG_CONFIG --variable=prefix valgrind 2>&AS_MESSAGE_LOG_FD)])
    AS_IF([test -z "$with_valgrind"], [MM_MISSING([Valgrind], [valgrind], [valgrind-tools-devel])])
  ])
  vg_root=$(cd "$with_valgrind" 2>/dev/null && pwd) ||
    AC_MSG_ERROR([--with-valgrind=$with_valgrind is not a folder])
  AS_IF([test -d "$vg_root/coregrind"], [MM_VALGRIND_TREE], [MM_VALGRIND_INSTALLED])
  vg_version=$($PKG_CONFIG --modversion "$vg_pc")
  AC_MSG_RESULT([$vg_version in $vg_root])
  $PKG_CONFIG --atleast-version=3.19 "$vg_pc" ||
    AC_MSG_ERROR([memmark needs Valgrind 3.19 or later. Choose another with --with-valgrind=DIR.])

  vg_archives="$vg_core_dir/libcoregrind-$VALGRIND_PLATFORM.a $vg_vex_dir/libvex-$VALGRIND_PLATFORM.a"
  vg_load_address=$($PKG_CONFIG --variable=valt_load_address "$vg_pc")
  AC_SUBST([VALGRIND])
  AC_SUBST([VALGRIND_PLATFORM])
  AC_SUBST([VALGRIND_HEADER])
  AC_SUBST([VALGRIND_LIBEXEC])
  AC_SUBST([VALGRIND_CPPFLAGS],
    ["$vg_includes -DVGA_$vg_arch=1 -DVGO_linux=1 -DVGP_${vg_arch}_linux=1 -DVGPV_${vg_arch}_linux_vanilla=1"])
  # A tool has no C library, so neither the compiler nor memmark.h's functions may call into one.
  AC_SUBST([VALGRIND_TOOL_CFLAGS],
    ["-fno-stack-protector -fno-builtin -fno-strict-aliasing -fno-pie -fno-sanitize=all \
-U_FORTIFY_SOURCE -DNVALGRIND"])
  AC_SUBST([VALGRIND_TOOL_LDFLAGS],
    ["-static -nodefaultlibs -nostartfiles -u _start -Wl,-Ttext-segment=$vg_load_address"])
  AC_SUBST([VALGRIND_TOOL_LIBS], ["$vg_archives -lgcc $vg_core_dir/libgcc-sup-$VALGRIND_PLATFORM.a"])
  AC_DEFINE_UNQUOTED([MEMMARK_VALGRIND], ["$VALGRIND"], [The launcher of the configured Valgrind.])
  AC_DEFINE_UNQUOTED([MEMMARK_VALGRIND_PLATFORM], ["$VALGRIND_PLATFORM"],
    [The ending of the names of Valgrind's tools.])
  AC_DEFINE_UNQUOTED([MEMMARK_VALGRIND_VERSION], ["$vg_version"], [The configured Valgrind's release.])

  AC_CHECK_TOOL([NM], [nm])
  vg_symbols=$($NM -g --defined-only $vg_archives 2>&AS_MESSAGE_LOG_FD)
])

AC_DEFUN([MM_VALGRIND_TREE], [
  vg_core_dir=$vg_root/coregrind
  vg_vex_dir=$vg_root/VEX
  vg_pc=$vg_root/valgrind.pc
  test -f "$vg_core_dir/libcoregrind-$VALGRIND_PLATFORM.a" ||
    AC_MSG_ERROR([the Valgrind source in $vg_root is not built for $VALGRIND_PLATFORM. Run configure and make there.])
  vg_source=$(cd "$vg_root" && cd "$(sed -n 's/^top_srcdir = //p' Makefile)" && pwd)
  vg_includes="-isystem $vg_source/include -isystem $vg_source/VEX/pub"
  vg_includes="$vg_includes -isystem $vg_root/include -isystem $vg_root/VEX/pub"
  VALGRIND=$vg_core_dir/valgrind
  VALGRIND_LIBEXEC=$vg_root/.in_place
  for vg_header in "$vg_source/include/valgrind.h" "$vg_root/include/valgrind.h"; do
    test -f "$vg_header" && VALGRIND_HEADER=$vg_header
  done
])

dnl valgrind.pc names neither the tools' folder nor the place to which a package was unpacked.
AC_DEFUN([MM_VALGRIND_INSTALLED], [
  vg_core_dir=
  VALGRIND_LIBEXEC=
  for vg_dir in "$vg_root"/lib/*/valgrind "$vg_root"/lib*/valgrind; do
    test -f "$vg_dir/libcoregrind-$VALGRIND_PLATFORM.a" && vg_core_dir=$vg_dir
    test -f "$vg_dir/vgpreload_core-$VALGRIND_PLATFORM.so" && VALGRIND_LIBEXEC=$vg_dir
  done
  vg_vex_dir=$vg_core_dir
  vg_pc=$(dirname "$vg_core_dir")/pkgconfig/valgrind.pc
  vg_includes="-isystem $vg_root/include/valgrind"
  VALGRIND=$vg_root/bin/valgrind
  VALGRIND_HEADER=$vg_root/include/valgrind/valgrind.h
  AS_IF([test -z "$vg_core_dir" || test -z "$VALGRIND_LIBEXEC" || test ! -f "$vg_pc"],
    [MM_MISSING([Valgrind's library for $VALGRIND_PLATFORM tools, in $vg_root,], [valgrind],
      [valgrind-tools-devel])])
])

dnl MM_VALGRIND_SYMBOL(NAME, IF-DEFINED, IF-NOT), for what no public header declares.
AC_DEFUN([MM_VALGRIND_SYMBOL], [
  AC_MSG_CHECKING([whether Valgrind defines $1])
  AS_IF([printf '%s\n' "$vg_symbols" | grep ' $1$' >/dev/null],
    [AC_MSG_RESULT([yes])
     $2],
    [AC_MSG_RESULT([no])
     $3])
])

dnl MM_VALGRIND_REQUIRE(NAMES)
AC_DEFUN([MM_VALGRIND_REQUIRE], [m4_foreach_w([mm_name], [$1], [
  MM_VALGRIND_SYMBOL(mm_name, [],
    [AC_MSG_ERROR([Valgrind $vg_version lacks mm_name. Choose one from 3.19 to 3.27 with --with-valgrind=DIR.])])
])])

dnl MM_VALGRIND_WRAP(NAMES) sends calls of each that is there to the tool, and defines HAVE_<NAME>.
AC_DEFUN([MM_VALGRIND_WRAP], [m4_foreach_w([mm_name], [$1], [
  MM_VALGRIND_SYMBOL(mm_name,
    [AC_DEFINE(AS_TR_CPP([HAVE_]mm_name), [1], [Defined when Valgrind has ]mm_name[.])
     VALGRIND_TOOL_LDFLAGS="$VALGRIND_TOOL_LDFLAGS -Wl,--wrap=]mm_name["])
])])
