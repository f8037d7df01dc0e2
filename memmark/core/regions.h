/* Each thread's open regions. */
#ifndef MM_REGIONS_H
#define MM_REGIONS_H

#include "threads.h"

/* A region with a `range_id` other than 0 ends by that id, and need not nest. */
void mm_region_begin(mm_thread *thread, const char *name, uint64_t range_id);

/* Ends the innermost region of that name, and any left open inside it. */
void mm_region_end(mm_thread *thread, const char *name);

/* Looks on `thread` first, then on every other. */
void mm_range_end(mm_thread *thread, uint64_t range_id);

/* Ends all of a thread's regions, with a note for those that needed an END. */
void mm_regions_abandon(mm_thread *thread);

/* In a forked child, after mm_phases_restart: the thread's regions begin again. */
void mm_regions_restart(mm_thread *thread);

/* Whether this process has begun any of its own. */
bool mm_regions_were_begun(void);

/* Writes the occurrences that were kept for drawing since the last call. */
void mm_regions_write_spans(mm_text *out);

#endif
