#include "lifecycle.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "allocator_hooks.h"
#include "capture.h"
#include "child_environment.h"
#include "exec_hooks.h"
#include "exit_hooks.h"
#include "fork_hooks.h"
#include "linux/readings.h"
#include "mapping_hooks.h"
#include "request_hook.h"

bool mm_is_set_up, mm_has_started;
static const char *own_path;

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
    mm_exit_hooks_init();
    mm_fork_hooks_init();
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

/* What is not safe inside a call of malloc. */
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
    mm_exit_hooks_register();
    errno = saved_errno;
}
