#include "capture.h"

#include "core/run.h"
#include "linux/pages.h"
#include "objects.h"

mm_unwinder *mm_the_unwinder;
mm_stack *mm_remembered_stacks[MM_MEMOS];
static mm_trace trace;
static mm_addr stack_start, stack_end;

void mm_capture_init(void)
{
    unsigned depth = mm_unwind_depth(&mm_run.options);
    mm_the_unwinder = mm_unwinder_init(mm_host_map(VG_PGROUNDUP(mm_unwinder_size(depth))), depth);
}

void mm_capture_forget_bounds(void) { stack_start = stack_end = 0; }

static mm_addr end_of_stack_at(mm_addr sp)
{
    if (MM_UNLIKELY(sp < stack_start || sp >= stack_end)) {
        const NSegment *segment = VG_(am_find_nsegment)(sp);
        bool readable = segment && segment->hasR;
        stack_start = readable ? segment->start : 0;
        stack_end = readable ? segment->end + 1 : 0;
    }
    return stack_end;
}

/* Completes `trace`. The thread stands `skipped` frames inside where the fast walk began. */
static void finish_trace(mm_walk fast, ThreadId tid, unsigned skipped)
{
    trace.count = fast.count;
    trace.cut = fast.end == MM_WALK_CUT;
    if (MM_UNLIKELY(fast.end == MM_WALK_STUCK)) {
        unsigned most = mm_the_unwinder->depth + MM_EXTRA_FRAMES + skipped;
        unsigned found = mm_general_trace(tid, trace.pcs, most);
        trace.count = found - skipped;
        trace.cut = found == most || mm_has_caller(trace.pcs[found - 1]);
        VG_(memmove)(trace.pcs, trace.pcs + skipped, trace.count * sizeof *trace.pcs);
    }
}

void mm_trace_drop_shim(mm_trace *from)
{
    from->count = mm_drop_frames(from->pcs, from->count, mm_shim.start, mm_shim.end);
}

mm_stack *mm_capture_unremembered(mm_registers caller)
{
    mm_walk fast = mm_unwind(mm_the_unwinder, caller, end_of_stack_at(caller.sp), trace.pcs);
    finish_trace(fast, VG_(get_running_tid)(), 1);
    mm_trace_drop_shim(&trace);
    mm_stack *stack = mm_allocation_stack(trace.pcs, trace.count, trace.cut);
    if (fast.memo >= 0)
        mm_remembered_stacks[fast.memo] = stack;
    return stack;
}

mm_trace *mm_capture_from(ThreadId tid, mm_registers from)
{
    finish_trace(mm_unwind_once(mm_the_unwinder, from, end_of_stack_at(from.sp), trace.pcs), tid,
                 0);
    return &trace;
}

mm_trace *mm_capture_here(ThreadId tid)
{
    mm_addr fp;
    VG_(get_shadow_regs_area)
    (tid, (UChar *)&fp, 0, offsetof(mm_guest_registers, MM_GUEST_FP), sizeof fp);
    return mm_capture_from(tid, mm_registers_at(VG_(get_IP)(tid), VG_(get_SP)(tid), fp));
}
