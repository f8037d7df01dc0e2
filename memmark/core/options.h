/* The recorders' options: one parser for both engines. */
#ifndef MM_OPTIONS_H
#define MM_OPTIONS_H

#include "memory.h"

typedef enum { MM_TIME_INSTRUCTIONS, MM_TIME_MS, MM_TIME_BYTES } mm_time_unit;

enum { MM_MAX_DEPTH = 200, MM_PERCENT = 1000000 };

typedef MM_VECTOR(const char *) mm_words;

typedef struct {
    bool heap, stacks, pages_as_heap;
    bool shows_below_main; /* Valgrind's own option */
    uint32_t heap_admin, alignment, depth, detailed_freq, max_snapshots;
    uint32_t threshold; /* in units of which MM_PERCENT make 1% */
    mm_time_unit time_unit;
    const char *out_file;
    mm_words alloc_fns, ignore_fns, mark_fns;
    mm_words given; /* every option that was accepted, as it was written */
} mm_options;

mm_options mm_default_options(mm_time_unit time_unit);

/* False when `argument` is none of ours. Otherwise `*error` is NULL, or says what is wrong with the
   value. The options keep pointers into `argument`. */
bool mm_options_parse(mm_options *options, const char *argument, const char **error);

/* Call after the last option. Returns NULL, or says which options conflict. */
const char *mm_options_finish(mm_options *options);

MM_INLINE bool mm_watches_allocator(const mm_options *options)
{
    return options->heap && !options->pages_as_heap;
}

const char *mm_time_unit_name(mm_time_unit unit);

extern const char mm_options_help[];

#endif
