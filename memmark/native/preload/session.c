#include "session.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/wait.h>
#include <unistd.h>

#include "linux/readings.h"
#include "loaded_objects.h"
#include "native/futex.h"

enum { STARTING_LIMIT_S = 60, SPAWN_STACK = 16 << 10 };

static bool never_on;
mm_session_state mm_session = {.is_on = &never_on};

static void say(const char *line) { MM_SYSCALL(__NR_write, STDERR_FILENO, line, mm_length(line)); }

bool mm_is_own_process(void) { return mm_session.pid == MM_SYSCALL(__NR_getpid); }

void mm_session_stop(void) { __atomic_store_n(mm_session.is_on, false, __ATOMIC_RELAXED); }

void *mm_shared_memory(size_t size, int *id)
{
    int saved_errno = errno;
    *id = shmget(IPC_PRIVATE, size, IPC_CREAT | SHM_NORESERVE | 0600);
    void *memory = shmat(*id, NULL, 0);
    shmctl(*id, IPC_RMID, NULL);
    errno = saved_errno;
    if (memory != MAP_FAILED)
        return memory;
    say("memmark: cannot get System V shared memory, so this process is not recorded from here\n");
    return NULL;
}

void mm_keep_from_children(void *memory, size_t size)
{
    MM_SYSCALL(__NR_madvise, memory, size, MADV_DONTFORK);
}

static size_t control_size(void) { return sizeof(mm_control) + mm_group_size(0); }

mm_control *mm_control_new(int *id)
{
    mm_control *control = mm_shared_memory(control_size(), id);
    if (control) {
        control->own_code_start = mm_own_code.start;
        control->own_code_end = mm_own_code.end;
        control->group_starts[0] = (mm_addr)control->first_group;
    }
    return control;
}

static void introduce(mm_control *control)
{
    mm_keep_from_children(control, control_size());
    mm_session.control = control;
    mm_session.pid = (uint32_t)MM_SYSCALL(__NR_getpid);
    control->parent = (uint32_t)MM_SYSCALL(__NR_getppid);
    control->started_wall_ns = mm_clock_ns(MM_CLOCK_WALL);
    control->started_cpu_ns = mm_clock_ns(MM_CLOCK_PROCESS_CPU);
    MM_STORE(control->pid, mm_session.pid);
}

void mm_session_adopt(mm_control *control)
{
    introduce(control);
    *mm_session.is_on = true;
}

void mm_wake_helper(void)
{
    mm_bump(&mm_session.control->bell, &mm_session.control->helper_sleeps);
}

bool mm_helper_is_alive(uint64_t waiting_since_ns)
{
    mm_control *control = mm_session.control;
    mm_helper_state state = MM_LOAD(control->helper_state);
    bool alive =
        state == MM_HELPER_STARTING
            ? mm_clock_ns(MM_CLOCK_WALL) - waiting_since_ns < STARTING_LIMIT_S * MM_NS_PER_S
            : state == MM_HELPER_RUNNING && pthread_mutex_trylock(&control->helper_life) == EBUSY;
    if (alive)
        return true;
    if (__atomic_exchange_n(&control->helper_state, MM_HELPER_DONE, __ATOMIC_ACQ_REL) !=
        MM_HELPER_DONE)
        say("memmark: the recorder's helper process is gone; the program runs on unrecorded\n");
    mm_session_stop();
    return false;
}

typedef struct {
    const char *path;
    char **arguments, **environment;
    char *stack;
    bool failed;
} spawn;

/* These two run in the program's memory while it waits, so they use raw system calls. */
static int become_helper(void *data)
{
    spawn *plan = data;
    MM_SYSCALL(__NR_setsid);
    MM_SYSCALL(__NR_execve, plan->path, plan->arguments, plan->environment);
    plan->failed = true;
    return 1;
}

static int orphan_helper(void *data)
{
    spawn *plan = data;
    plan->failed |= clone(become_helper, plan->stack, CLONE_VM | CLONE_VFORK | SIGCHLD, plan) < 0;
    return 0;
}

/* The helper is a grandchild, and the child between them ends with no signal: the program sees
   neither in wait or SIGCHLD. */
static bool spawn_helper(const char *path, int id)
{
    static _Alignas(16) char stacks[2][SPAWN_STACK];
    size_t count = 0;
    while (environ[count])
        count++;
    char number[16], *environment[count + 1], **next = environment;
    for (size_t i = 0; i < count; i++)
        if (!mm_after(environ[i], "LD_PRELOAD=") && !mm_after(environ[i], "LD_AUDIT="))
            *next++ = environ[i];
    *next = NULL;
    (void)snprintf(number, sizeof number, "%d", id);
    spawn plan = {path, (char *[]){MM_HELPER_FILE, number, NULL}, environment,
                  stacks[1] + SPAWN_STACK, false};

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int child = clone(orphan_helper, stacks[0] + SPAWN_STACK, CLONE_VM | CLONE_VFORK, &plan);
    if (child > 0)
        MM_SYSCALL(__NR_wait4, child, NULL, __WCLONE);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return child > 0 && !plan.failed;
}

void mm_session_start(const char *helper_path)
{
    int id;
    long page =
        MM_SYSCALL(__NR_mmap, 0, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    mm_control *control = page < 0 ? NULL : mm_control_new(&id);
    if (!control)
        return;
    MM_SYSCALL(__NR_madvise, page, 1, MADV_WIPEONFORK);
    mm_session.is_on = (bool *)page;
    introduce(control);
    if (!spawn_helper(helper_path, id)) {
        say("memmark: cannot start " MM_HELPER_FILE ", so this process is not recorded\n");
        return;
    }
    while (MM_LOAD(control->helper_state) == MM_HELPER_STARTING &&
           mm_helper_is_alive(control->started_wall_ns))
        mm_futex_wait(&control->helper_state, MM_HELPER_STARTING, MM_PATIENCE_NS);
    *mm_session.is_on = MM_LOAD(control->helper_state) == MM_HELPER_RUNNING;
}
