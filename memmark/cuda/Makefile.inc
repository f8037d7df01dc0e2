# The CUDA and NVTX shim. The native recorder links CUDA_NATIVE_SOURCES, with -D_GNU_SOURCE.

cuda_sources = \
	memmark/cuda/array_size.c \
	memmark/cuda/calls.c \
	memmark/cuda/drivers.c \
	memmark/cuda/ledger.c \
	memmark/cuda/nvtx.c \
	memmark/cuda/nvtx_text.c \
	memmark/cuda/queries.c \
	memmark/cuda/system.c \
	memmark/cuda/table.c

CUDA_NATIVE_SOURCES = $(cuda_sources) memmark/cuda/native_hooks.c

# Valgrind preloads this into every program, so it names no library: what it needs of libc is bound
# when first called. Its frames are never shown, so Valgrind need not read its debug information.
pkglibexec_PROGRAMS += stage/libexec/memmark/vgpreload_memmark-@VALGRIND_PLATFORM@.so
stage_libexec_memmark_vgpreload_memmark_@VALGRIND_PLATFORM@_so_SOURCES = $(cuda_sources) \
	memmark/cuda/valgrind_hooks.c \
	memmark/cuda/valgrind_reservations.c \
	memmark/elf/dynamic.c
stage_libexec_memmark_vgpreload_memmark_@VALGRIND_PLATFORM@_so_CPPFLAGS = $(AM_CPPFLAGS) -D_GNU_SOURCE
stage_libexec_memmark_vgpreload_memmark_@VALGRIND_PLATFORM@_so_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden
stage_libexec_memmark_vgpreload_memmark_@VALGRIND_PLATFORM@_so_LDFLAGS = -shared -nostdlib -Wl,--strip-debug
stage_libexec_memmark_vgpreload_memmark_@VALGRIND_PLATFORM@_so_LDADD = -lgcc
