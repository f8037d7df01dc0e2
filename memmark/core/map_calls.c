#include "map_calls.h"

#include <linux/mman.h>

#include "mappings.h"

void mm_map_call_enter(mm_thread *thread, const mm_map_call *call, uint64_t page_size,
                       mm_stack *stack)
{
    mm_addr address = call->arguments[0];
    uint64_t size = mm_round_up(call->arguments[1], page_size);
    uint64_t protection = call->arguments[2], flags = call->arguments[3];
    switch (call->function) {
    case MM_MMAP:
        if (!call->is_programs_own || !(flags & MAP_ANONYMOUS))
            mm_mapping_remove(thread, call->result, size);
        else if (protection == PROT_NONE)
            mm_mapping_reserve(thread, call->result, size);
        else
            mm_mapping_add(thread, call->result, size, stack);
        break;
    case MM_MREMAP:
        mm_mapping_move(thread, address, flags & MREMAP_DONTUNMAP ? 0 : size, call->result,
                        mm_round_up(call->arguments[2], page_size), stack);
        break;
    case MM_MUNMAP:
        mm_mapping_remove(thread, address, size);
        break;
    case MM_MPROTECT:
        if (protection != PROT_NONE)
            mm_mapping_commit(thread, address, size, stack);
        break;
    }
}
