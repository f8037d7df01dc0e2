#include "program.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "linux/readings.h"
#include "linux/syscall.h"
#include "linux/system.h"

mm_program_state mm_program;
static int pidfd = -1;

static const char *path_under(uint32_t id, const char *entry)
{
    static char path[64];
    (void)snprintf(path, sizeof path, "/proc/%u/%s", id, entry);
    return path;
}

/* A process's own entries are empty once its main thread has left. */
const char *mm_proc_path(const char *entry)
{
    uint32_t id = mm_program.control->proc_id;
    bool asks_a_thread = id == mm_program.process.pid && mm_live_threads.count;
    return path_under(asks_a_thread ? mm_live_threads.items[0]->os_id : id, entry);
}

bool mm_host_thread_name(uint32_t os_id, char name[MM_THREAD_NAME_SIZE])
{
    return mm_read_thread_name(mm_program.control->proc_id, os_id, mm_program.inherited_name, name);
}

void mm_program_meet(void)
{
    uint32_t pid = mm_program.control->proc_id;
    mm_read_thread_name(pid, pid, "", mm_program.inherited_name);
    FILE *words = fopen(mm_proc_path("cmdline"), "re");
    if (!words)
        return;
    char *word = NULL;
    for (size_t size = 0; getdelim(&word, &size, 0, words) > 0; word = NULL, size = 0)
        MM_PUSH(mm_program.process.command, word);
    free(word);
    (void)fclose(words);
}

void mm_program_watch(void)
{
    enum { PIDFD_OPEN = 434 };
    if (pidfd >= 0)
        close(pidfd);
    pidfd = (int)MM_SYSCALL(PIDFD_OPEN, mm_program.process.pid);
}

bool mm_program_is_gone(void)
{
    struct shmid_ds status;
    return shmctl(mm_program.control_id, IPC_STAT, &status) || status.shm_nattch < 2;
}

typedef enum { RUNNING, DYING, REAPED } life;

/* proc(5): the flags are field 9, and the exit status field 52. */
static life read_life(int *status)
{
    enum { FLAGS = 9, EXIT_CODE = 52, PF_EXITING = 4 };
    char text[2048];
    unsigned long flags = 0;
    mm_read_file(path_under(mm_program.control->proc_id, "stat"), text, sizeof text);
    const char *at = strrchr(text, ')');
    for (int field = 3; at && (at = strchr(at + 1, ' ')); field++) {
        if (field == FLAGS)
            flags = strtoul(at, NULL, 10);
        if (field == EXIT_CODE) {
            *status = (int)strtol(at, NULL, 10);
            return flags & PF_EXITING ? DYING : RUNNING;
        }
    }
    return REAPED;
}

/* Since Linux 6.15, a pidfd keeps the status of a process that its parent has reaped. */
static bool read_kept_status(int *status)
{
    enum { WANT_EXIT = 1 << 3 };
    struct {
        uint64_t mask, cgroup;
        uint32_t ids[11];
        int32_t exit_code;
    } info = {.mask = WANT_EXIT};
    if (ioctl(pidfd, _IOWR(0xff, 11, info), &info) || !(info.mask & WANT_EXIT))
        return false;
    *status = info.exit_code;
    return true;
}

mm_ending mm_program_fate(void)
{
    int status = 0;
    life found = read_life(&status);
    if (found == RUNNING)
        return MM_EXECUTED;
    if (!read_kept_status(&status) && (found == REAPED || !status))
        return MM_KILLED;
    if (!WIFSIGNALED(status))
        return MM_EXITED;
    return WTERMSIG(status) == SIGKILL ? MM_KILLED : MM_SIGNALLED;
}

void mm_program_follow_stderr(void)
{
    struct stat ours, theirs;
    if (fstat(STDERR_FILENO, &ours) || !(S_ISFIFO(ours.st_mode) || S_ISSOCK(ours.st_mode)))
        return;
    /* A thread that is leaving loses its `exe` before its descriptors. */
    bool holds_another = !stat(mm_proc_path("fd/2"), &theirs)
                             ? theirs.st_ino != ours.st_ino
                             : errno == ENOENT && !stat(mm_proc_path("exe"), &theirs);
    if (holds_another)
        dup2(STDIN_FILENO, STDERR_FILENO);
}
