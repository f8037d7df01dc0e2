#include "process.h"

#include "clocks.h"
#include "core/journal.h"
#include "core/notes.h"
#include "core/recorder.h"
#include "limits_of_valgrind.h"
#include "linux/identity.h"
#include "linux/profile_file.h"
#include "linux/syscall.h"
#include "stack_tracking.h"
#include "thread_states.h"
#include "unfollowed.h"

#include "pub_tool_clientstate.h"

mm_process mm_this_process = {.engine = "valgrind"};
static const char *run;
static bool exited, exec_is_announced, ended_for_exec;

static void identify(mm_origin origin)
{
    mm_identify(&mm_this_process, run, origin, (uint32_t)VG_(getpid)(), (uint32_t)VG_(getppid)());
    mm_profile_prepare(&mm_this_process, mm_run.options.out_file, run);
    mm_clocks_start();
}

static void forked(ThreadId tid)
{
    identify(MM_ORIGIN_FORK);
    mm_thread_states_forked(tid);
    mm_stack_tracking_restart();
    mm_recorder_forked(&mm_this_process, mm_thread_state_of(tid)->thread);
}

static void begin_run(void)
{
    static mm_text option;
    run = mm_new_run();
    mm_text_add_string(&option, MM_RUN_OPTION);
    mm_text_add_string(&option, run);
    const char *word = mm_text_string(&option);
    VG_(addToXA)(VG_(args_for_valgrind), &word);
}

void mm_process_start(const char *inherited_run)
{
    run = inherited_run;
    if (!run)
        begin_run();
    MM_PUSH(mm_this_process.command, VG_(args_the_exename));
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_client)); i++)
        MM_PUSH(mm_this_process.command, *(const char **)VG_(indexXA)(VG_(args_for_client), i));
    identify(inherited_run ? MM_ORIGIN_EXEC : MM_ORIGIN_START);
    /* A child that cannot be recorded still has to run. */
    if (!mm_profile_open() && !inherited_run)
        VG_(exit)(1);

    mm_unfollowed_init();
    mm_thread_states_init(mm_recorder_start(&mm_this_process));
    VG_(atfork)(NULL, NULL, forked);
}

void mm_process_before_exec(const char *path)
{
    /* A search of PATH makes many attempts. */
    enum { MAY_EXECUTE = 1 };
    if (*path == '/' && MM_SYSCALL(__NR_faccessat, VKI_AT_FDCWD, path, MAY_EXECUTE))
        return;
    mm_unfollowed_add(path);
    mm_notes_checkpoint();
    mm_unfollowed_note();
    mm_clocks_read_all();
    ended_for_exec = mm_recorder_end(MM_EXECUTED);
    exec_is_announced = true;
}

void mm_process_exec_failed(void)
{
    if (!exec_is_announced)
        return;
    exec_is_announced = false;
    mm_unfollowed_take_back();
    mm_notes_take_back();
    if (ended_for_exec)
        mm_journal_flush();
}

void mm_process_exits(void) { exited = true; }

void mm_process_end(void)
{
    if (mm_this_process.origin != MM_ORIGIN_FORK)
        mm_unfollowed_note();
    mm_check_allocator_was_found();
    mm_clocks_read_all();
    mm_recorder_end(exited ? MM_EXITED : MM_SIGNALLED);
}
