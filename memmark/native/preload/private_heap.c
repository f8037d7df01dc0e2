#include "private_heap.h"

#include <string.h>

enum { HEADER = 16 }; /* holds the block's size */

_Alignas(HEADER) char mm_private_heap[MM_PRIVATE_HEAP_SIZE];

mm_addr mm_private_alloc(uint64_t size, mm_addr old)
{
    static uint64_t used;
    uint64_t whole = HEADER + mm_round_up(mm_min(size, MM_PRIVATE_HEAP_SIZE), HEADER);
    uint64_t start = __atomic_fetch_add(&used, whole, __ATOMIC_RELAXED);
    if (start + whole >= MM_PRIVATE_HEAP_SIZE)
        return 0;
    char *block = mm_private_heap + start + HEADER;
    memcpy(block - HEADER, &size, sizeof size);
    if (old)
        memcpy(block, (const void *)old, mm_min(size, *(const uint64_t *)(old - HEADER)));
    return (mm_addr)block;
}
