/* Follows the loader. It allocates after mapping an object and frees after unmapping one, so a call
   from the loader to the allocator is the moment to look. No dlopen needs wrapping, which would
   change whose RUNPATH it searches. */
#ifndef MM_LOADED_OBJECTS_H
#define MM_LOADED_OBJECTS_H

#include "core/base.h"
#include "elf/dynamic.h"

typedef struct {
    mm_addr start, end;
} mm_span;

MM_INLINE bool mm_is_within(mm_span span, mm_addr address)
{
    return address - span.start < span.end - span.start;
}

extern mm_span mm_own_code, mm_loader_code;

/* Sets those two, and returns this library's path. */
const char *mm_objects_locate(void);

mm_span mm_span_of(const mm_loaded *object);

/* Whether it is loading or unloading. It also allocates for each new thread, when taking its lock
   could leave that held in a child that another thread forks. */
bool mm_loader_is_at_work(void);

/* Tells the helper what has come and gone since the last call, and hooks what is new. */
void mm_objects_update(void);

/* dl_iterate_phdr over the program's objects, from any link namespace. */
int mm_iterate_objects(int (*callback)(mm_loaded *, size_t, void *), void *data);

#endif
