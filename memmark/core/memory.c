#include "memory.h"

#include "host.h"

/* Small programs stay on small pages, so that they stay small. */
enum { SMALL_CHUNK = 96 << 10, SMALL_CHUNKS = 64 };

void *mm_permanent(size_t size)
{
    static char *next;
    static size_t left, chunks;
    size = mm_round_up(size, 8);
    if (size > left) {
        left = mm_max(size, chunks++ < SMALL_CHUNKS ? SMALL_CHUNK : MM_HUGE_PAGE);
        next = mm_host_alloc(left);
    }
    left -= size;
    next += size;
    return next - size;
}

void *mm_vector_grow(void *items, uint32_t *capacity, size_t item_size, size_t needed)
{
    size_t grown = mm_max(needed, mm_min((size_t)*capacity * 2, UINT32_MAX));
    void *moved = mm_host_alloc(grown * item_size);
    if (items) {
        __builtin_memcpy(moved, items, *capacity * item_size);
        mm_host_free(items, *capacity * item_size);
    }
    *capacity = (uint32_t)grown;
    return moved;
}
