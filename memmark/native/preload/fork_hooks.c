#include "fork_hooks.h"

#include <signal.h>
#include <sys/shm.h>

#include "channel.h"
#include "lifecycle.h"
#include "mapping_hooks.h"
#include "native/obstacles.h"
#include "next_function.h"

/* What pthread_atfork calls. */
int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void),
                      void *object);
MM_DECLARE_NEXT(__register_atfork)

static pthread_mutex_t forking = PTHREAD_MUTEX_INITIALIZER;
static sigset_t signals_before;
static mm_control *childs_control;

static void before_fork(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_mutex_lock(&forking);
    signals_before = before;
    int id = -1;
    bool can_follow = mm_is_recording() && mm_children_stay_in(mm_session.namespaces);
    if (!can_follow)
        mm_send(MM_EVENT_UNFOLLOWED, (uint64_t[]){MM_IS_IN_NEW_NAMESPACE}, 1, "a child");
    childs_control = can_follow ? mm_control_new(&id) : NULL;
    mm_self.is_forking = true;
    mm_gate_set(MM_GATE_HELPER_FORKS);
    mm_channels_quiesce();
    if (childs_control) {
        childs_control->depth = mm_session.control->depth;
        childs_control->own_pages = mm_session.control->own_pages;
        MM_STORE(mm_session.control->has_children, true);
        mm_send_timed(MM_EVENT_FORK, (uint64_t)id, true);
    }
    mm_gate_set(MM_GATE_PROGRAM_FORKS);
}

static void resume(void)
{
    sigset_t before = signals_before;
    mm_self.is_forking = false;
    pthread_mutex_unlock(&forking);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void after_fork_in_parent(void)
{
    mm_gate_set(MM_GATE_OPEN);
    if (childs_control)
        shmdt(childs_control);
    resume();
}

static void after_fork_in_child(void)
{
    mm_mapping_hooks_forked();
    mm_channels_forget();
    mm_gate_set(MM_GATE_SHUT);
    if (childs_control && MM_LOAD(childs_control->groups_attached))
        mm_session_adopt(childs_control);
    resume();
}

void mm_fork_hooks_init(void)
{
    MM_FIND_NEXT(__register_atfork)
    next___register_atfork(before_fork, after_fork_in_parent, after_fork_in_child, NULL);
}

MM_EXPORT int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void),
                                void *object)
{
    mm_ensure_started();
    return next___register_atfork(prepare, parent, child, object);
}
