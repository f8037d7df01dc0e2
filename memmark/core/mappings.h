/* Memory counted in pages, any part of which may go: space `mmap`, or with --pages-as-heap the
   heap. Addresses and sizes are whole pages. */
#ifndef MM_MAPPINGS_H
#define MM_MAPPINGS_H

#include "stacks.h"
#include "threads.h"

/* Replaces whatever was mapped there. */
void mm_mapping_add(mm_thread *thread, mm_addr start, uint64_t size, mm_stack *stack);

/* Address space with no access is not memory yet. It counts when mm_mapping_commit reaches it. */
void mm_mapping_reserve(mm_thread *thread, mm_addr start, uint64_t size);
void mm_mapping_commit(mm_thread *thread, mm_addr start, uint64_t size, mm_stack *stack);

void mm_mapping_remove(mm_thread *thread, mm_addr start, uint64_t size);

/* mremap. The result counts only if the original did. */
void mm_mapping_move(mm_thread *thread, mm_addr from, uint64_t from_size, mm_addr to,
                     uint64_t to_size, mm_stack *stack);

#endif
