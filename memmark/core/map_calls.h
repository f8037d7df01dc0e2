/* What a successful mmap, mremap, munmap or mprotect means for space `mmap`. */
#ifndef MM_MAP_CALLS_H
#define MM_MAP_CALLS_H

#include "stacks.h"
#include "threads.h"

typedef enum { MM_MMAP, MM_MREMAP, MM_MUNMAP, MM_MPROTECT } mm_map_function;

typedef struct {
    mm_map_function function;
    bool is_programs_own; /* and not the allocator's, the loader's or the C library's */
    uint64_t arguments[4];
    mm_addr result;
} mm_map_call;

void mm_map_call_enter(mm_thread *thread, const mm_map_call *call, uint64_t page_size,
                       mm_stack *stack);

#endif
