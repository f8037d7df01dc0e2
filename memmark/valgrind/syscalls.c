#include "syscalls.h"

#include <linux/mman.h>
#include <linux/resource.h>

#include "clocks.h"
#include "core/journal.h"
#include "core/requests.h"
#include "limits_of_valgrind.h"
#include "linux/profile_file.h"
#include "linux/system.h"
#include "map_syscalls.h"
#include "objects.h"
#include "process.h"
#include "register_updates.h"

#include "pub_tool_vkiscnums.h"

static bool may_wait_long(UInt number, const UWord *arguments)
{
    switch (number) {
    case __NR_read:
    case __NR_readv:
        return !mm_is_regular_file((int)arguments[0]);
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
    case __NR_recvfrom:
    case __NR_recvmsg:
    case __NR_flock:
    case __NR_semop:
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

/* Resident memory falls only in such calls, and ticks are rare while a program just faults pages
 * in. */
static void before_release(uint64_t size)
{
    enum { WORTH_READING = 1 << 20, SHARE = 20 };
    if (size > WORTH_READING && size > mm_run.now.resident_bytes / SHARE)
        mm_clocks_read_all();
}

/* The file may be out of reach afterwards, and a forked child may not have opened its own yet. */
static bool gives_up_rights(UInt number, const UWord *arguments)
{
    bool limits_files = (number == __NR_setrlimit && arguments[0] == RLIMIT_FSIZE) ||
                        (number == __NR_prlimit64 && arguments[1] == RLIMIT_FSIZE && arguments[2]);
    return limits_files || number == __NR_chroot ||
           (!mm_profile_full_path() && VG_(geteuid)() == 0 &&
            (number == __NR_setuid || number == __NR_setreuid || number == __NR_setresuid));
}

/* glibc outgrows Valgrind's small brk segment and turns to mmap. That does no harm, but the core
   would warn of it. */
static Int verbosity_outside_brk;

void mm_before_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count)
{
    (void)tid, (void)count;
    if (number == __NR_munmap || (number == __NR_mmap && arguments[3] & VKI_MAP_FIXED)) {
        before_release(arguments[1]);
        mm_objects_unmap(arguments[0], arguments[0] + arguments[1]);
    } else if (number == __NR_madvise && arguments[2] == MADV_DONTNEED) {
        before_release(arguments[1]);
    } else if (number == __NR_brk) {
        verbosity_outside_brk = VG_(clo_verbosity);
        VG_(clo_verbosity) = 0;
    } else if (number == __NR_execve || number == __NR_execveat) {
        before_exec(arguments[number == __NR_execveat]);
    } else if (number == __NR_clone && arguments[0] & VKI_CLONE_THREAD) {
        mm_check_room_for_thread();
    } else if (number == __NR_exit_group || (number == __NR_exit && mm_live_threads.count == 1)) {
        mm_process_exits();
    } else if (number == __NR_rt_sigaction) {
        if (arguments[1] && (arguments[0] == VKI_SIGSEGV || arguments[0] == VKI_SIGBUS))
            mm_restore_register_updates();
    } else if (gives_up_rights(number, arguments)) {
        mm_journal_flush();
    } else if (mm_journal_has_news() && may_wait_long(number, arguments)) {
        mm_clocks_read_all();
        mm_journal_before_waiting();
    }
}

void mm_after_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count, SysRes result)
{
    (void)count;
    if (number == __NR_brk)
        VG_(clo_verbosity) = verbosity_outside_brk;
    /* Any system call may have taken long. */
    if (mm_run.options.time_unit == MM_TIME_MS || may_wait_long(number, arguments))
        mm_clocks_tick();
    if (number == __NR_execve || number == __NR_execveat)
        mm_process_exec_failed();
    else if (sr_isError(result))
        return;
    else if (number == __NR_mmap)
        mm_after_mapping(tid, MM_MMAP, arguments, sr_Res(result));
    else if (number == __NR_mremap)
        mm_after_mapping(tid, MM_MREMAP, arguments, sr_Res(result));
    else if (number == __NR_munmap)
        mm_after_mapping(tid, MM_MUNMAP, arguments, 0);
    else if (number == __NR_mprotect)
        mm_after_mapping(tid, MM_MPROTECT, arguments, 0);
}
