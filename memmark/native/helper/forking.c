#include "forking.h"

#include <sys/shm.h>
#include <unistd.h>

#include "clocks.h"
#include "core/run.h"
#include "ending.h"
#include "linux/identity.h"
#include "linux/profile_file.h"
#include "listener.h"
#include "native/futex.h"
#include "program.h"
#include "rings.h"

static mm_control *attached(int control_id)
{
    mm_control *control = mm_attach_segment(control_id, mm_program.process.pid);
    /* One that is attached already is our own, met again under another namespace's id. */
    if (!control || control->groups_attached) {
        shmdt(control);
        return NULL;
    }
    MM_STORE(control->groups_attached, 1);
    return control;
}

static void take_over(mm_control *control, int control_id)
{
    pthread_mutexattr_t robust;
    pthread_mutexattr_init(&robust);
    pthread_mutexattr_setpshared(&robust, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&robust, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&control->helper_life, &robust);
    pthread_mutex_lock(&control->helper_life);
    mm_program.control = control;
    mm_program.control_id = control_id;
    mm_rings_attach(control);
}

bool mm_attach(int control_id)
{
    mm_control *control = attached(control_id);
    if (control)
        take_over(control, control_id);
    return control != NULL;
}

void mm_identify_program(mm_origin origin)
{
    mm_identify(&mm_program.process, mm_program.run, origin, mm_program.control->pid,
                mm_program.control->parent);
    mm_profile_prepare(&mm_program.process, mm_run.options.out_file, mm_program.run);
    mm_program_watch();
    mm_clocks_start();
    mm_listener_open();
}

void mm_announce_running(void)
{
    mm_control *control = mm_program.control;
    control->depth = mm_unwind_depth(&mm_run.options);
    control->watches_heap = mm_run.options.heap;
    control->has_file = mm_profile_full_path() != NULL;
    MM_STORE(control->helper_state, MM_HELPER_RUNNING);
    mm_futex_wake(&control->helper_state);
}

static void await_child(void)
{
    mm_control *control = mm_program.control;
    for (uint32_t bell = MM_LOAD(control->bell); !MM_LOAD(control->pid);
         bell = MM_LOAD(control->bell)) {
        if (mm_program_is_gone() && !MM_LOAD(control->pid))
            mm_leave();
        mm_await_bump(&control->bell, &control->helper_sleeps, bell, 0, MM_NS_PER_MS);
    }
}

bool mm_fork_helper(int control_id, mm_thread *survivor)
{
    mm_control *control = attached(control_id);
    if (!control)
        return false;
    pid_t forked = fork();
    if (forked) {
        if (forked < 0)
            MM_STORE(control->groups_attached, 0);
        shmdt(control);
        return false;
    }
    mm_profile_close();
    mm_listener_close();
    mm_rings_detach();
    take_over(control, control_id);
    mm_announce_running();
    await_child();
    mm_identify_program(MM_ORIGIN_FORK);
    mm_recorder_forked(&mm_program.process, survivor);
    return true;
}
