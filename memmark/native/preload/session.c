#include "session.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <unistd.h>

#include "linux/readings.h"
#include "loaded_objects.h"
#include "native/futex.h"
#include "spawn_helper.h"

enum { STARTING_LIMIT_S = 60 };

static uint32_t always_shut;
mm_session_state mm_session = {.gate = &always_shut};

void mm_say_in_program(const char *line)
{
    MM_SYSCALL(__NR_write, STDERR_FILENO, line, mm_length(line));
}

bool mm_is_own_process(void) { return mm_session.pid == MM_SYSCALL(__NR_getpid); }

void mm_gate_set(mm_gate gate)
{
    uint32_t old = mm_gate_now();
    while (old != MM_GATE_SHUT && !__atomic_compare_exchange_n(mm_session.gate, &old, gate, true,
                                                               __ATOMIC_SEQ_CST, __ATOMIC_RELAXED))
        continue;
    mm_futex_wake(mm_session.gate);
}

void *mm_shared_memory(size_t size, int *id)
{
    int saved_errno = errno;
    *id = shmget(IPC_PRIVATE, size, IPC_CREAT | SHM_NORESERVE | 0600);
    void *memory = shmat(*id, NULL, 0);
    shmctl(*id, IPC_RMID, NULL);
    errno = saved_errno;
    if (memory != MAP_FAILED) {
        *(uint64_t *)memory = mm_shared_token(mm_session.pid, *id);
        return memory;
    }
    mm_say_in_program(
        "memmark: cannot get System V shared memory, so this process is not recorded from here\n");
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
    /* /proc may belong to an outer pid namespace. */
    char number[16] = "";
    uint64_t proc_id;
    MM_SYSCALL(__NR_readlinkat, 0, "/proc/self", number, sizeof number - 1);
    control->proc_id = mm_read_decimal(number, &proc_id) ? (uint32_t)proc_id : mm_session.pid;
    control->parent = (uint32_t)MM_SYSCALL(__NR_getppid);
    control->started_wall_ns = mm_clock_ns(MM_CLOCK_WALL);
    control->started_cpu_ns = mm_clock_ns(MM_CLOCK_PROCESS_CPU);
    MM_STORE(control->pid, mm_session.pid);
}

void mm_session_adopt(mm_control *control)
{
    introduce(control);
    *mm_session.gate = MM_GATE_OPEN;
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
        mm_say_in_program(
            "memmark: the recorder's helper process is gone; the program runs on unrecorded\n");
    mm_gate_set(MM_GATE_SHUT);
    return false;
}

/* One that has died may never be reaped, but has no memory. */
static bool is_running(int pid)
{
    char statm[32];
    (void)snprintf(statm, sizeof statm, "/proc/%d/statm", pid);
    bool proc_is_ours = mm_session.control->proc_id == mm_session.pid && mm_session.namespaces.pid;
    return proc_is_ours ? mm_resident_pages(statm) > 0 : !MM_SYSCALL(__NR_kill, pid, 0);
}

void mm_session_start(const char *helper_path)
{
    int id;
    mm_session.pid = (uint32_t)MM_SYSCALL(__NR_getpid);
    mm_session.namespaces = mm_namespaces_now();
    if (!mm_children_stay_in(mm_session.namespaces)) {
        mm_say_in_program(
            "memmark: a process that has unshared its pid namespace is not recorded\n");
        return;
    }
    long page =
        MM_SYSCALL(__NR_mmap, 0, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    mm_control *control = page < 0 ? NULL : mm_control_new(&id);
    if (!control)
        return;
    MM_SYSCALL(__NR_madvise, page, 1, MADV_WIPEONFORK);
    mm_session.gate = (uint32_t *)page;
    introduce(control);
    int helper = mm_spawn_helper(helper_path, id);
    while (MM_LOAD(control->helper_state) == MM_HELPER_STARTING && helper > 0 && is_running(helper))
        mm_futex_wait(&control->helper_state, MM_HELPER_STARTING, MM_PATIENCE_NS);
    if (MM_LOAD(control->helper_state) == MM_HELPER_RUNNING)
        *mm_session.gate = MM_GATE_OPEN;
    else if (control->helper_state == MM_HELPER_STARTING)
        mm_say_in_program("memmark: cannot start " MM_HELPER_FILE
                          ", so this process is not recorded\n");
}
