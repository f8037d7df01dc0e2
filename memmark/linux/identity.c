#include "identity.h"

#include <linux/limits.h>
#include <linux/utsname.h>

#include "core/intern.h"
#include "readings.h"
#include "syscall.h"
#include "system.h"

static const struct {
    const char *rank, *size;
} launchers[] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                 {"PMI_RANK", "PMI_SIZE"},
                 {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"},
                 {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};

static const char *kept(mm_text *text)
{
    const char *copy = mm_string(mm_string_id(mm_text_string(text)));
    mm_text_free(text);
    return copy;
}

const char *mm_new_run(void)
{
    static char folder[PATH_MAX];
    mm_text run = {0};
    mm_put(&run, "%ld-%lX:", MM_SYSCALL(__NR_getpid), mm_clock_ns(MM_CLOCK_UNIX));
    mm_text_add_string(&run, MM_SYSCALL(__NR_getcwd, folder, sizeof folder) > 0 ? folder : ".");
    return kept(&run);
}

static const char *folder_of(const char *run)
{
    const char *colon = mm_find(run, ":");
    return colon ? colon + 1 : ".";
}

bool mm_is_first_process(const char *run, uint32_t pid)
{
    uint64_t first;
    return mm_read_decimal(run, &first) && first == pid;
}

static int64_t number_in(const char *variable)
{
    const char *value = mm_host_getenv(variable);
    uint64_t number;
    const char *end = value ? mm_read_decimal(value, &number) : NULL;
    return end && !*end ? (int64_t)number : -1;
}

/* An index into `launchers`, or -1. */
static int find_launcher(void)
{
    /* A batch script has SLURM_PROCID=0 too, but only a job step has ranks. */
    bool batch_script = mm_host_getenv("SLURM_JOB_ID") && !mm_host_getenv("SLURM_STEP_ID");
    for (int i = 0; i < (int)MM_COUNT(launchers); i++)
        if (number_in(launchers[i].rank) >= 0 &&
            !(batch_script && mm_after(launchers[i].rank, "SLURM")))
            return i;
    return -1;
}

int64_t mm_rank(void)
{
    int launcher = find_launcher();
    return launcher < 0 ? -1 : number_in(launchers[launcher].rank);
}

static int64_t job_size(void)
{
    int launcher = find_launcher();
    if (launcher < 0)
        return -1;
    int64_t size = number_in(launchers[launcher].size);
    return size < 0 && mm_after(launchers[launcher].size, "SLURM") ? number_in("SLURM_NTASKS")
                                                                   : size;
}

void mm_identify(mm_process *process, const char *run, mm_origin origin, uint32_t pid,
                 uint32_t parent)
{
    static struct new_utsname system;
    mm_text word = {0};
    for (const char *at = run; *at && *at != ':'; at++)
        mm_text_add(&word, at, 1);
    MM_SYSCALL(__NR_uname, &system);
    process->run = kept(&word);
    process->host = system.nodename;
    process->origin = origin;
    process->pid = pid;
    process->parent = parent;
    process->started = mm_clock_ns(MM_CLOCK_UNIX) / MM_NS_PER_S;
    process->rank = mm_rank();
    process->ranks = job_size();
}

static bool gives_rank(const char *variable)
{
    for (size_t i = 0; i < MM_COUNT(launchers); i++)
        if (mm_equal(variable, launchers[i].rank))
            return number_in(variable) == mm_rank();
    return false;
}

const char *mm_profile_name(mm_text *name, const char *pattern, const char *run, uint32_t pid)
{
    bool has_pid = false, has_rank = false;
    for (const char *at = pattern; *at; at++) {
        if (*at != '%' || *++at == '%') {
            mm_text_add(name, at, 1);
        } else if (*at == 'p') {
            mm_put(name, "%u", pid);
            has_pid = true;
        } else if (*at == 'n') {
            mm_put(name, "1"); /* Valgrind's count of the files that a process has named */
        } else {
            const char *start = mm_after(at, "q{");
            if (!start || !(at = mm_find(start, "}")))
                return "% must be followed by p, q{VARIABLE}, n or %";
            mm_text text = {0};
            mm_text_add(&text, start, (size_t)(at - start));
            const char *variable = kept(&text), *value = mm_host_getenv(variable);
            if (!value) {
                mm_put(&text, "the environment variable %s is not set", variable);
                return kept(&text);
            }
            mm_text_add_string(name, value);
            has_rank |= gives_rank(variable);
        }
    }
    if (mm_after(mm_text_string(name), "/dev/") && !mm_after(name->items, "/dev/shm/"))
        return NULL;
    if (mm_rank() >= 0 && !has_rank)
        mm_put(name, ".rank%ld", mm_rank());
    if (!mm_is_first_process(run, pid) && !has_pid)
        mm_put(name, ".%u", pid);
    return NULL;
}

void mm_profile_path(mm_text *path, const char *name, const char *run)
{
    if (*name != '/') {
        mm_text_add_string(path, folder_of(run));
        mm_put(path, "/");
    }
    mm_text_add_string(path, name);
}
