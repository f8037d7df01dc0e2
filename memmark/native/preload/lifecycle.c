#include "lifecycle.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/shm.h>
#include <unistd.h>

#include "allocator_hooks.h"
#include "capture.h"
#include "child_environment.h"
#include "exec_hooks.h"
#include "linux/readings.h"
#include "mapping_hooks.h"
#include "next_function.h"
#include "request_hook.h"

bool mm_is_set_up, mm_has_started;
static const char *own_path;
static mm_control *childs_control;
static pthread_mutex_t forking = PTHREAD_MUTEX_INITIALIZER;

MM_DECLARE_NEXT(_exit)

static const char *beside_us(const char *name)
{
    static char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*s%s", (int)(mm_base_name(own_path) - own_path), own_path,
                   name);
    return path;
}

static void set_up(void)
{
    own_path = mm_objects_locate();
    mm_allocator_find();
    mm_mapping_hooks_init();
    mm_request_hook_init();
    mm_exec_hooks_init();
    MM_FIND_NEXT(_exit)
    mm_is_set_up = true;
}

static void start_recording(void)
{
    mm_child_environment_init(own_path);
    mm_channels_init();
    mm_session_start(beside_us(MM_HELPER_FILE));
    if (!mm_is_recording())
        return;
    mm_objects_update();
    mm_allocator_redirect();
}

/* Making a thread allocates, so there is only one until this is done. */
void mm_start(void)
{
    if (mm_self.in_recorder)
        return;
    int saved_errno = errno;
    mm_self.in_recorder = true;
    if (!mm_is_set_up)
        set_up();
    /* The C library has no environment until its own constructor has run. */
    if (environ) {
        if (getenv(MM_RUN_VARIABLE))
            start_recording();
        MM_STORE(mm_has_started, true);
    }
    mm_self.in_recorder = false;
    errno = saved_errno;
}

/* The helper forks at this point of the events, so the child's helper knows its live blocks. */
static void before_fork(void)
{
    int id;
    pthread_mutex_lock(&forking);
    childs_control = mm_is_recording() ? mm_control_new(&id) : NULL;
    if (childs_control) {
        childs_control->depth = mm_session.control->depth;
        childs_control->own_pages = mm_session.control->own_pages;
        MM_STORE(mm_session.control->has_children, true);
        mm_send_timed(MM_EVENT_FORK, (uint64_t)id, true);
    }
    mm_general_unwinder_pause();
}

static void after_fork_in_parent(void)
{
    mm_general_unwinder_resume(false);
    if (childs_control)
        shmdt(childs_control);
    pthread_mutex_unlock(&forking);
}

static void after_fork_in_child(void)
{
    mm_general_unwinder_resume(true);
    pthread_mutex_init(&forking, NULL);
    mm_mapping_hooks_forked();
    mm_channels_forget();
    mm_session_stop();
    if (childs_control && MM_LOAD(childs_control->groups_attached))
        mm_session_adopt(childs_control);
}

static void end_recording(void)
{
    if (mm_is_own_process()) {
        mm_send_timed(MM_EVENT_EXIT, 0, true);
        mm_session_stop();
    }
}

static void at_normal_exit(int status, void *unused)
{
    (void)status, (void)unused;
    /* What exit does next. Doing it first puts our closing line after the program's output. */
    fcloseall();
    end_recording();
}

MM_EXPORT void _exit(int status)
{
    mm_ensure_started();
    end_recording();
    next__exit(status);
    __builtin_unreachable();
}

MM_EXPORT void _Exit(int status) { _exit(status); }

/* What is not safe inside a call of malloc. The exit handler is registered before the one that runs
   the destructors, so it runs after them. */
__attribute__((constructor)) static void finish_starting(void)
{
    mm_ensure_started();
    if (!mm_is_recording())
        return;
    int saved_errno = errno;
    uint64_t pages = mm_resident_pages("/proc/self/statm");
    mm_self.in_recorder = true;
    mm_general_unwinder_load(beside_us(MM_UNWIND_FILE));
    mm_self.in_recorder = false;
    mm_session.control->own_pages = mm_max(mm_resident_pages("/proc/self/statm"), pages) - pages;
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
    on_exit(at_normal_exit, NULL);
    (void)at_quick_exit(end_recording);
    errno = saved_errno;
}
