pkglibexec_PROGRAMS += stage/libexec/memmark/memmark-@VALGRIND_PLATFORM@
stage_libexec_memmark_memmark_@VALGRIND_PLATFORM@_SOURCES = \
	$(CORE_SOURCES) $(UNWIND_SOURCES) $(LINUX_SOURCES) \
	memmark/valgrind/calls.c \
	memmark/valgrind/capture.c \
	memmark/valgrind/client_requests.c \
	memmark/valgrind/clocks.c \
	memmark/valgrind/flag_stores.c \
	memmark/valgrind/host.c \
	memmark/valgrind/instrument.c \
	memmark/valgrind/limits_of_valgrind.c \
	memmark/valgrind/main.c \
	memmark/valgrind/map_syscalls.c \
	memmark/valgrind/marked_functions.c \
	memmark/valgrind/monitor.c \
	memmark/valgrind/names.c \
	memmark/valgrind/objects.c \
	memmark/valgrind/pages_as_heap.c \
	memmark/valgrind/process.c \
	memmark/valgrind/quick_translation.c \
	memmark/valgrind/resident.c \
	memmark/valgrind/stack_tracking.c \
	memmark/valgrind/syscalls.c \
	memmark/valgrind/thread_states.c \
	memmark/valgrind/unfollowed.c \
	memmark/valgrind/x86_64_flags.c \
	memmark/valgrind/x86_64_jumps.c \
	memmark/valgrind/xtree.c
stage_libexec_memmark_memmark_@VALGRIND_PLATFORM@_CPPFLAGS = $(AM_CPPFLAGS) $(VALGRIND_CPPFLAGS)
stage_libexec_memmark_memmark_@VALGRIND_PLATFORM@_LDFLAGS = $(VALGRIND_TOOL_LDFLAGS)
stage_libexec_memmark_memmark_@VALGRIND_PLATFORM@_LDADD = $(VALGRIND_TOOL_LIBS)
