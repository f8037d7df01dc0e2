/* Numbers distinct byte strings from 1, in order of arrival, and keeps a copy of each. */
#ifndef MM_INTERN_H
#define MM_INTERN_H

#include "map.h"
#include "memory.h"

typedef struct {
    const char *bytes; /* followed by a NUL */
    uint32_t size;
    uint32_t next; /* with the same hash */
} mm_interned;

/* All zero is empty. */
typedef struct {
    mm_map by_hash;
    MM_VECTOR(mm_interned) entries;
} mm_interner;

uint32_t mm_intern(mm_interner *interner, const void *bytes, size_t size);

/* 0 when those bytes have no number. */
uint32_t mm_intern_find(const mm_interner *interner, const void *bytes, size_t size);

MM_INLINE const void *mm_interned_bytes(const mm_interner *interner, uint32_t id)
{
    return interner->entries.items[id - 1].bytes;
}

/* The one interner for names and paths. NULL is 0. */
uint32_t mm_string_id(const char *text);
const char *mm_string(uint32_t id);

#endif
