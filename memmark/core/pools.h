/* Valgrind's requests for custom allocators. Pools' blocks, and MALLOCLIKE blocks that lie inside a
   heap block, are in space `pool`; other MALLOCLIKE blocks are heap. */
#ifndef MM_POOLS_H
#define MM_POOLS_H

#include "stacks.h"
#include "threads.h"

void mm_custom_alloc(mm_thread *thread, mm_addr address, uint64_t size, mm_stack *stack);
void mm_custom_resize(mm_thread *thread, mm_addr address, uint64_t size, mm_stack *stack);
void mm_custom_free(mm_thread *thread, mm_addr address);

/* With `frees_inner`, freeing one of its blocks frees the MALLOCLIKE blocks inside. */
void mm_pool_create(mm_addr pool, bool frees_inner);
void mm_pool_destroy(mm_thread *thread, mm_addr pool);
void mm_pool_move(mm_addr pool, mm_addr to);
void mm_pool_alloc(mm_thread *thread, mm_addr pool, mm_addr address, uint64_t size,
                   mm_stack *stack);
void mm_pool_free(mm_thread *thread, mm_addr pool, mm_addr address);
void mm_pool_change(mm_thread *thread, mm_addr pool, mm_addr from, mm_addr to, uint64_t size);

/* Keeps only what lies in the given range. */
void mm_pool_trim(mm_thread *thread, mm_addr pool, mm_addr start, uint64_t size);

#endif
