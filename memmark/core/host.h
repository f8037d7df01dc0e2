/* All that the core needs from outside, besides the memcpy and memset that a compiler may call.
   Each engine defines these, and so do the unit tests. */
#ifndef MM_HOST_H
#define MM_HOST_H

#include "base.h"

/* Zeroed memory, aligned to 16. It never fails: with none left, the host ends the recording. */
void *mm_host_alloc(size_t size);
void mm_host_free(void *memory, size_t size);

/* Appends to the profile, which the first call opens. The host deals with failure. */
void mm_host_write(const char *bytes, size_t size);

/* NULL and 0 stand for unknown. The strings need only last for the call. */
typedef void mm_location_sink(const char *object, const char *function, const char *file,
                              unsigned line);

/* Calls `sink` for each function at `pc`, inlined ones first, and at least once. */
void mm_host_describe(mm_addr pc, mm_location_sink *sink);

enum { MM_THREAD_NAME_SIZE = 16 };

/* False when the thread is gone. A thread that was never named has an empty name. */
bool mm_host_thread_name(uint32_t os_id, char name[MM_THREAD_NAME_SIZE]);

#endif
