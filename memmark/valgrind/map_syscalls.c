#include "map_syscalls.h"

#include <linux/mman.h>

#include "calls.h"
#include "capture.h"
#include "core/run.h"
#include "objects.h"

/* `trace` starts in the code that made the system call. Returns how many of its frames are libc's
   wrapper, or -1 when the mapping is not the program's own. */
static int wrapper_frames(const mm_trace *trace, const mm_map_call *call)
{
    mm_object_role role = mm_object_at(trace->pcs[0]).role;
    int wrapper = trace->count > 1 && (role == MM_OBJECT_LIBC || role == MM_OBJECT_WITH_LIBC);
    /* The shim's wrappers pass on libcuda's calls. */
    int caller = wrapper;
    while (wrapper && caller + 1 < (int)trace->count &&
           mm_object_at(trace->pcs[caller]).role == MM_OBJECT_SHIM)
        caller++;
    role = mm_object_at(trace->pcs[caller]).role;
    if (role == MM_OBJECT_WITH_LIBC)
        return call->function == MM_MMAP && call->arguments[3] & MAP_STACK ? -1 : caller;
    return role == MM_OBJECT_PLAIN ? caller : -1;
}

void mm_after_mapping(ThreadId tid, mm_map_function function, const UWord *arguments,
                      mm_addr result)
{
    mm_thread_state *state = mm_thread_state_of(tid);
    mm_map_call call = {
        function, false, {arguments[0], arguments[1], arguments[2], arguments[3]}, result};
    mm_stack *stack = NULL;
    mm_capture_forget_bounds();
    if (mm_run.options.pages_as_heap)
        return;
    if (function != MM_MUNMAP && !mm_is_inside_allocator(state)) {
        mm_trace *trace = mm_capture_here(tid);
        int skipped = wrapper_frames(trace, &call);
        call.is_programs_own = skipped >= 0;
        if (call.is_programs_own)
            stack = mm_allocation_stack(trace->pcs + skipped, trace->count - (unsigned)skipped,
                                        trace->cut);
    }
    mm_map_call_enter(state->thread, &call, VKI_PAGE_SIZE, stack);
}
