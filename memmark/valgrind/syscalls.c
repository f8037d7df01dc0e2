#include "syscalls.h"

#include <linux/mman.h>

#include "calls.h"
#include "capture.h"
#include "client_requests.h"
#include "clocks.h"
#include "core/journal.h"
#include "core/map_calls.h"
#include "limits_of_valgrind.h"
#include "objects.h"
#include "process.h"
#include "register_updates.h"

#include "pub_tool_vkiscnums.h"

static bool may_wait_long(UInt number, const UWord *arguments)
{
    switch (number) {
    case __NR_read:
        return arguments[0] == 0;
    case __NR_futex:
        return (arguments[1] & ~(VKI_FUTEX_PRIVATE_FLAG | VKI_FUTEX_CLOCK_REALTIME)) ==
                   VKI_FUTEX_WAIT_BITSET ||
               (arguments[1] & ~VKI_FUTEX_PRIVATE_FLAG) == VKI_FUTEX_WAIT;
#ifdef VGA_amd64
    case __NR_pause:
    case __NR_poll:
    case __NR_select:
    case __NR_epoll_wait:
#endif
    case __NR_ppoll:
    case __NR_pselect6:
    case __NR_epoll_pwait:
    case __NR_nanosleep:
    case __NR_clock_nanosleep:
    case __NR_rt_sigsuspend:
    case __NR_rt_sigtimedwait:
    case __NR_wait4:
    case __NR_waitid:
    case __NR_accept:
    case __NR_accept4:
        return true;
    default:
        return false;
    }
}

static void before_exec(mm_addr path_address)
{
    static char path[MEMMARK_MAX_LABEL + 1];
    if (mm_read_text(path_address, path, mm_is_readable) == MM_TEXT_WHOLE)
        mm_process_before_exec(path);
}

void mm_before_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count)
{
    (void)tid, (void)count;
    if (number == __NR_munmap || (number == __NR_mmap && arguments[3] & VKI_MAP_FIXED)) {
        mm_objects_unmap(arguments[0], arguments[0] + arguments[1]);
    } else if (number == __NR_execve || number == __NR_execveat) {
        before_exec(arguments[number == __NR_execveat]);
    } else if (number == __NR_clone && arguments[0] & VKI_CLONE_THREAD) {
        mm_check_room_for_thread();
    } else if (number == __NR_exit_group || (number == __NR_exit && mm_live_threads.count == 1)) {
        mm_process_exits();
    } else if (number == __NR_rt_sigaction) {
        if (arguments[1] && (arguments[0] == VKI_SIGSEGV || arguments[0] == VKI_SIGBUS))
            mm_restore_register_updates();
    } else if (may_wait_long(number, arguments)) {
        mm_clocks_read_all();
        mm_journal_before_waiting();
    }
}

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

static void after_mapping(ThreadId tid, mm_map_function function, const UWord *arguments,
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

void mm_after_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count, SysRes result)
{
    (void)count;
    /* Any system call may have taken long. */
    if (mm_run.options.time_unit == MM_TIME_MS || may_wait_long(number, arguments))
        mm_clocks_tick();
    if (number == __NR_execve || number == __NR_execveat)
        mm_process_exec_failed();
    else if (sr_isError(result))
        return;
    else if (number == __NR_mmap)
        after_mapping(tid, MM_MMAP, arguments, sr_Res(result));
    else if (number == __NR_mremap)
        after_mapping(tid, MM_MREMAP, arguments, sr_Res(result));
    else if (number == __NR_munmap)
        after_mapping(tid, MM_MUNMAP, arguments, 0);
    else if (number == __NR_mprotect)
        after_mapping(tid, MM_MPROTECT, arguments, 0);
}
