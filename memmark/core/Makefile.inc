# What both engines share. None of it uses a C library.

CORE_SOURCES = \
	memmark/core/allocators.c \
	memmark/core/blocks.c \
	memmark/core/definitions.c \
	memmark/core/frames.c \
	memmark/core/function_names.c \
	memmark/core/function_options.c \
	memmark/core/header.c \
	memmark/core/heap.c \
	memmark/core/hot_sites.c \
	memmark/core/intern.c \
	memmark/core/journal.c \
	memmark/core/label_groups.c \
	memmark/core/map.c \
	memmark/core/map_calls.c \
	memmark/core/mappings.c \
	memmark/core/memory.c \
	memmark/core/named_spaces.c \
	memmark/core/notes.c \
	memmark/core/options.c \
	memmark/core/output.c \
	memmark/core/phases.c \
	memmark/core/pools.c \
	memmark/core/ranges.c \
	memmark/core/read_text.c \
	memmark/core/recorder.c \
	memmark/core/regions.c \
	memmark/core/requests.c \
	memmark/core/run.c \
	memmark/core/site_changes.c \
	memmark/core/sites.c \
	memmark/core/snapshot.c \
	memmark/core/spaces.c \
	memmark/core/stacks.c \
	memmark/core/summary.c \
	memmark/core/text.c \
	memmark/core/threads.c \
	memmark/core/timeline.c \
	memmark/core/tree.c
