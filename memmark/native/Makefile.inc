native_cppflags = $(AM_CPPFLAGS) -D_GNU_SOURCE

# The launcher and the helper each take from this only what they use.
noinst_LIBRARIES += libmemmark-native.a
libmemmark_native_a_SOURCES = $(CORE_SOURCES) $(LINUX_SOURCES) \
	memmark/native/find_program.c \
	memmark/native/libc_host.c \
	memmark/native/obstacles.c
libmemmark_native_a_CPPFLAGS = $(native_cppflags)
libmemmark_native_a_CFLAGS = $(AM_CFLAGS) -ffunction-sections -fdata-sections

bin_PROGRAMS += stage/bin/memmark
stage_bin_memmark_SOURCES = \
	memmark/native/launcher/init_process.c \
	memmark/native/launcher/main.c \
	memmark/native/launcher/natively.c \
	memmark/native/launcher/send_marker.c \
	memmark/native/launcher/under_valgrind.c
stage_bin_memmark_CPPFLAGS = $(native_cppflags)
stage_bin_memmark_LDFLAGS = -Wl,--gc-sections
stage_bin_memmark_LDADD = libmemmark-native.a

pkglibexec_PROGRAMS += stage/libexec/memmark/memmark-helper
stage_libexec_memmark_memmark_helper_SOURCES = \
	memmark/native/helper/address_index.c \
	memmark/native/helper/clocks.c \
	memmark/native/helper/debug_info.c \
	memmark/native/helper/ending.c \
	memmark/native/helper/events.c \
	memmark/native/helper/forking.c \
	memmark/native/helper/listener.c \
	memmark/native/helper/main.c \
	memmark/native/helper/modules.c \
	memmark/native/helper/program.c \
	memmark/native/helper/rings.c \
	memmark/native/helper/symbols.c
stage_libexec_memmark_memmark_helper_CPPFLAGS = $(native_cppflags) $(LIBDW_CFLAGS) $(LIBIBERTY_CFLAGS)
stage_libexec_memmark_memmark_helper_LDADD = libmemmark-native.a $(LIBDW_LIBS) $(LIBIBERTY_LIBS) -lpthread

# It is bound at load time, so that no hook ever runs the lazy resolver.
pkglibexec_PROGRAMS += stage/libexec/memmark/libmemmark-preload.so
stage_libexec_memmark_libmemmark_preload_so_SOURCES = $(UNWIND_SOURCES) $(CUDA_NATIVE_SOURCES) \
	memmark/core/read_text.c \
	memmark/elf/dynamic.c \
	memmark/linux/readings.c \
	memmark/native/find_program.c \
	memmark/native/obstacles.c \
	memmark/native/redirect.c \
	memmark/native/preload/allocator_hooks.c \
	memmark/native/preload/capture.c \
	memmark/native/preload/channel.c \
	memmark/native/preload/channel_pool.c \
	memmark/native/preload/child_environment.c \
	memmark/native/preload/exec_hooks.c \
	memmark/native/preload/exit_hooks.c \
	memmark/native/preload/fork_hooks.c \
	memmark/native/preload/lifecycle.c \
	memmark/native/preload/loaded_objects.c \
	memmark/native/preload/mapping_hooks.c \
	memmark/native/preload/own_stack.c \
	memmark/native/preload/private_heap.c \
	memmark/native/preload/request_hook.c \
	memmark/native/preload/session.c \
	memmark/native/preload/spawn_helper.c
stage_libexec_memmark_libmemmark_preload_so_CPPFLAGS = $(native_cppflags)
stage_libexec_memmark_libmemmark_preload_so_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden -fno-plt
stage_libexec_memmark_libmemmark_preload_so_LDFLAGS = -shared -Wl,-z,now,-z,defs
stage_libexec_memmark_libmemmark_preload_so_LDADD = -ldl -lpthread

pkglibexec_PROGRAMS += stage/libexec/memmark/libmemmark-unwind.so
stage_libexec_memmark_libmemmark_unwind_so_SOURCES = memmark/native/preload/general_unwinder.c
stage_libexec_memmark_libmemmark_unwind_so_CPPFLAGS = $(native_cppflags) $(LIBUNWIND_CFLAGS)
stage_libexec_memmark_libmemmark_unwind_so_CFLAGS = $(AM_CFLAGS) -fPIC
stage_libexec_memmark_libmemmark_unwind_so_LDFLAGS = -shared -Wl,-z,defs
stage_libexec_memmark_libmemmark_unwind_so_LDADD = $(LIBUNWIND_LIBS)
