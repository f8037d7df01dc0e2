/* Storage built on the host's memory: an arena, and arrays that grow. */
#ifndef MM_MEMORY_H
#define MM_MEMORY_H

#include "base.h"

/* The host backs allocations of this size and more with huge pages. */
enum { MM_HUGE_PAGE = 2 << 20 };

/* Zeroed, aligned to 8, and never freed. */
void *mm_permanent(size_t size);

/* An array that doubles, so its items move. All zero is empty. */
#define MM_VECTOR(type)           \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

void *mm_vector_grow(void *items, uint32_t *capacity, size_t item_size, size_t needed);

/* Makes room for `needed` items. Room that was never used is zero. */
#define MM_RESERVE(vector, needed)                                                        \
    do {                                                                                  \
        if (MM_UNLIKELY((needed) > (vector).capacity))                                    \
            (vector).items = mm_vector_grow((vector).items, &(vector).capacity,           \
                                            sizeof(__typeof__(*(vector).items)), needed); \
    } while (0)

#define MM_PUSH(vector, ...)                            \
    do {                                                \
        MM_RESERVE(vector, (size_t)(vector).count + 1); \
        (vector).items[(vector).count++] = __VA_ARGS__; \
    } while (0)

typedef MM_VECTOR(uint32_t) mm_ids;

#endif
