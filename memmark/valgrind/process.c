#include "process.h"

#include <linux/mman.h>

#include "clocks.h"
#include "core/journal.h"
#include "core/notes.h"
#include "core/recorder.h"
#include "limits_of_valgrind.h"
#include "linux/identity.h"
#include "linux/pages.h"
#include "linux/profile_file.h"
#include "linux/syscall.h"
#include "stack_tracking.h"
#include "thread_states.h"

#include "pub_tool_clientstate.h"

mm_process mm_this_process = {.engine = "valgrind"};
static const char *run;
static uint32_t unfollowed_index = UINT32_MAX;
static bool exited, ended_for_exec;

/* A fork that goes on to exec has no file, so it tells its ancestors through a shared page. */
enum { SHOWN_CHILDREN = 8, CHILD_PATH_SIZE = 400 };
static struct {
    uint32_t count;
    char paths[SHOWN_CHILDREN][CHILD_PATH_SIZE];
} * unfollowed;

static const char *word_of(XArray *words, Word index)
{
    return *(const char **)VG_(indexXA)(words, index);
}

static bool follows_children(void)
{
    bool follows = false;
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_valgrind)); i++) {
        const char *value = mm_after(word_of(VG_(args_for_valgrind), i), "--trace-children=");
        follows = value ? mm_equal(value, "yes") : follows;
    }
    return follows;
}

static void note_unfollowed(void)
{
    if (mm_this_process.origin == MM_ORIGIN_FORK && !ended_for_exec)
        return;
    for (uint32_t i = 0; i < mm_min(unfollowed->count, SHOWN_CHILDREN); i++)
        if (*unfollowed->paths[i])
            mm_note("%s was started but not profiled; add --trace-children=yes to follow children",
                    unfollowed->paths[i]);
}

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
        MM_PUSH(mm_this_process.command, word_of(VG_(args_for_client), i));
    identify(inherited_run ? MM_ORIGIN_EXEC : MM_ORIGIN_START);
    /* A child that cannot be recorded still has to run. */
    if (!mm_profile_open() && !inherited_run)
        VG_(exit)(1);

    unfollowed = mm_host_map(VKI_PAGE_SIZE);
    MM_SYSCALL(__NR_mmap, unfollowed, VKI_PAGE_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC,
               MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    mm_thread_states_init(mm_recorder_start(&mm_this_process));
    VG_(atfork)(NULL, NULL, forked);
}

void mm_process_before_exec(const char *path)
{
    /* A search of PATH makes many attempts. */
    enum { MAY_EXECUTE = 1 };
    if (*path == '/' && MM_SYSCALL(__NR_faccessat, VKI_AT_FDCWD, path, MAY_EXECUTE))
        return;
    if (!follows_children()) {
        unfollowed_index = __atomic_fetch_add(&unfollowed->count, 1, __ATOMIC_RELAXED);
        if (unfollowed_index < SHOWN_CHILDREN)
            VG_(strncpy)(unfollowed->paths[unfollowed_index], path, CHILD_PATH_SIZE - 1);
    }
    ended_for_exec = mm_profile_full_path() != NULL;
    if (ended_for_exec) {
        mm_notes_checkpoint();
        note_unfollowed();
        mm_clocks_read_all();
        mm_recorder_end(MM_EXECUTED);
    }
}

void mm_process_exec_failed(void)
{
    if (unfollowed_index < SHOWN_CHILDREN)
        *unfollowed->paths[unfollowed_index] = 0;
    unfollowed_index = UINT32_MAX;
    if (ended_for_exec) {
        mm_notes_take_back();
        mm_journal_flush();
    }
    ended_for_exec = false;
}

void mm_process_exits(void) { exited = true; }

void mm_process_end(void)
{
    note_unfollowed();
    mm_check_allocator_was_found();
    mm_clocks_read_all();
    mm_recorder_end(exited ? MM_EXITED : MM_SIGNALLED);
}
