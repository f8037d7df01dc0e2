UNWIND_SOURCES = \
	memmark/unwind/cfi.c \
	memmark/unwind/eh_frame.c \
	memmark/unwind/unwinder.c
