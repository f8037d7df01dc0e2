/* Blocks that the program registers with VALGRIND_MEMMARK_ALLOC. Any address will do, since
   a pool may use offsets. */
#ifndef MM_NAMED_SPACES_H
#define MM_NAMED_SPACES_H

#include "stacks.h"
#include "threads.h"

void mm_named_alloc(mm_thread *thread, const char *name, mm_addr address, uint64_t size,
                    mm_stack *stack);
void mm_named_free(mm_thread *thread, const char *name, mm_addr address);
void mm_named_free_all(mm_thread *thread, const char *name);

#endif
