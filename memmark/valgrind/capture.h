/* Call stacks of the program's threads. */
#ifndef MM_VG_CAPTURE_H
#define MM_VG_CAPTURE_H

#include "core/requests.h"
#include "guest.h"

extern mm_unwinder *mm_the_unwinder;
extern mm_stack *mm_remembered_stacks[MM_MEMOS];

void mm_capture_init(void);

/* Call when the address space changes. */
void mm_capture_forget_bounds(void);

mm_stack *mm_capture_unremembered(mm_registers caller);

/* For the running thread, which is at the first instruction of an allocation function. */
MM_INLINE mm_stack *mm_capture_allocation(mm_registers caller)
{
    int memo = mm_unwind_recall(mm_the_unwinder, caller);
    return memo >= 0 ? mm_remembered_stacks[memo] : mm_capture_unremembered(caller);
}

typedef struct {
    mm_addr pcs[MM_MAX_UNWIND + MM_EXTRA_FRAMES + 1];
    unsigned count;
    bool cut;
} mm_trace;

/* From wherever the thread stands, the shim's frames included. It lasts until the next call. */
mm_trace *mm_capture_here(ThreadId tid);

/* The unwinder looks one byte before a return address. */
MM_INLINE mm_registers mm_registers_at(mm_addr pc, mm_addr sp, mm_addr fp)
{
    return (mm_registers){pc + 1, sp, fp};
}

/* The same, from where it stood a moment ago. */
mm_trace *mm_capture_from(ThreadId tid, mm_registers from);

void mm_trace_drop_shim(mm_trace *trace);

#endif
