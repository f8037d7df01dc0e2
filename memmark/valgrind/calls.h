/* Watches the program's own allocator. Generated code calls these. */
#ifndef MM_VG_CALLS_H
#define MM_VG_CALLS_H

#include "thread_states.h"

void mm_on_allocator_entry(mm_guest *guest, const mm_signature *function);
void mm_on_free_entry(mm_guest *guest, mm_addr pc);

/* A return to `target`, or a jump, has left the stack pointer at or above the watched one. */
void mm_on_return(mm_guest *guest, mm_addr target);

/* Whether what the thread does now is the allocator's own doing. Inside operator new it is not:
   that may run the program's handler, and it is the malloc within that counts. */
MM_INLINE bool mm_is_inside_allocator(const mm_thread_state *state)
{
    if (!state->pending_count)
        return false;
    const mm_pending_call *call = &state->pending[state->pending_count - 1];
    return call->function->kind != MM_CALL_NEW && !call->signals;
}

#endif
