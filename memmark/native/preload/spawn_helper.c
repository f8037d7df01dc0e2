#include "spawn_helper.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "linux/syscall.h"
#include "native/protocol.h"

enum { SPAWN_STACK = 16 << 10 };

typedef struct {
    const char *path;
    char **arguments, **environment;
    char *stack;
    int pid;
    bool failed;
} spawn;

/* These two run in the program's memory while it waits, so they use raw system calls. */
static int become_helper(void *data)
{
    spawn *plan = data;
    static const int resources[] = {RLIMIT_NOFILE, RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU,
                                    RLIMIT_STACK};
    for (size_t i = 0; i < MM_COUNT(resources); i++) {
        struct rlimit limit = {0};
        MM_SYSCALL(__NR_prlimit64, 0, resources[i], NULL, &limit);
        limit.rlim_cur = limit.rlim_max;
        MM_SYSCALL(__NR_prlimit64, 0, resources[i], &limit);
    }
    MM_SYSCALL(__NR_setsid);
    MM_SYSCALL(__NR_execve, plan->path, plan->arguments, plan->environment);
    plan->failed = true;
    return 1;
}

static int orphan_helper(void *data)
{
    spawn *plan = data;
    plan->pid = clone(become_helper, plan->stack, CLONE_VM | CLONE_VFORK | SIGCHLD, plan);
    return 0;
}

/* The helper is a grandchild, and the child between them ends with no signal: the program sees
   neither in wait or SIGCHLD. */
int mm_spawn_helper(const char *path, int id)
{
    static _Alignas(16) char stacks[2][SPAWN_STACK];
    size_t count = 0;
    while (environ[count])
        count++;
    char number[16], *environment[count + 1], **next = environment;
    /* The program's LD_LIBRARY_PATH may hold another libdw or libz. */
    for (size_t i = 0; i < count; i++)
        if (!mm_after(environ[i], "LD_"))
            *next++ = environ[i];
    *next = NULL;
    (void)snprintf(number, sizeof number, "%d", id);
    spawn plan = {path,        (char *[]){MM_HELPER_FILE, number, NULL},
                  environment, stacks[1] + SPAWN_STACK,
                  -1,          false};

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int child = clone(orphan_helper, stacks[0] + SPAWN_STACK, CLONE_VM | CLONE_VFORK, &plan);
    if (child > 0)
        MM_SYSCALL(__NR_wait4, child, NULL, __WCLONE);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return plan.failed ? -1 : plan.pid;
}
