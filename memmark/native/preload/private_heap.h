/* Memory for what the loader allocates on the recorder's behalf, so that the program's heap is as
   it would be without us. There is little of it, and it is never reused. */
#ifndef MM_PRIVATE_HEAP_H
#define MM_PRIVATE_HEAP_H

#include "core/base.h"

enum { MM_PRIVATE_HEAP_SIZE = 1 << 20 };
extern char mm_private_heap[MM_PRIVATE_HEAP_SIZE];

MM_INLINE bool mm_is_private(mm_addr block)
{
    return block - (mm_addr)mm_private_heap < MM_PRIVATE_HEAP_SIZE;
}

/* Zeroed; 0 when there is no room. `old` is 0, or a private block whose contents are kept. */
mm_addr mm_private_alloc(uint64_t size, mm_addr old);

#endif
