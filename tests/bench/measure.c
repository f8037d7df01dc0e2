/* measure RESULT-FILE SECONDS COMMAND...
   Runs a command until the last process that it started has gone, daemons included, and writes its
   exit status, wall seconds, CPU seconds and peak resident bytes. The status is 124 after SECONDS.

   The peak is the largest sum of the high-water marks of processes that were alive together. This
   is in C because a child's ru_maxrss starts at the size of its parent. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POLL_NS = 10 * 1000 * 1000, TIMED_OUT = 124, CANNOT_RUN = 127 };

static long high_water_kib(pid_t pid)
{
    char line[256];
    long kib = 0;
    snprintf(line, sizeof line, "/proc/%d/status", pid);
    FILE *status = fopen(line, "r");
    if (!status)
        return 0;
    while (!kib && fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0)
            kib = strtol(line + 6, NULL, 10);
    fclose(status);
    return kib;
}

static long end_process(pid_t pid) { return kill(pid, SIGKILL); }

/* Only children of main threads are seen: no recorder starts a helper from another thread, and
   reading every thread's list would slow the cases with hundreds of them. */
static long sum_over_descendants(pid_t parent, long (*visit)(pid_t))
{
    char text[4096];
    snprintf(text, sizeof text, "/proc/%d/task/%d/children", parent, parent);
    FILE *children = fopen(text, "r");
    if (!children)
        return 0;
    text[fread(text, 1, sizeof text - 1, children)] = 0;
    fclose(children);

    long sum = 0;
    char *rest = text;
    for (pid_t pid; (pid = (pid_t)strtol(rest, &rest, 10)) > 0;) {
        sum += sum_over_descendants(pid, visit);
        sum += visit(pid);
    }
    return sum;
}

static double now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* Collects the processes that have ended. False when none is left. */
static bool reap(pid_t command, int *exit_status)
{
    int status;
    pid_t pid;
    while ((pid = waitpid(-1, &status, WNOHANG | __WALL)) > 0)
        if (pid == command)
            *exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return pid == 0;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: measure RESULT-FILE SECONDS COMMAND...\n", stderr);
        return CANNOT_RUN;
    }
    sigset_t child_ended, original;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, &original);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    double start = now_s(), deadline = start + strtod(argv[2], NULL);
    pid_t command = fork();
    if (command <= 0) {
        sigprocmask(SIG_SETMASK, &original, NULL);
        if (command == 0)
            execvp(argv[3], argv + 3);
        perror(argv[3]);
        return CANNOT_RUN;
    }

    int exit_status = 0;
    long peak_kib = 0;
    bool timed_out = false;
    while (reap(command, &exit_status)) {
        long kib = sum_over_descendants(getpid(), high_water_kib);
        if (kib > peak_kib)
            peak_kib = kib;
        timed_out = now_s() > deadline;
        if (timed_out)
            sum_over_descendants(getpid(), end_process);
        sigtimedwait(&child_ended, NULL, &(struct timespec){.tv_nsec = POLL_NS});
    }
    double wall_s = now_s() - start;

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    if (usage.ru_maxrss > peak_kib)
        peak_kib = usage.ru_maxrss;
    FILE *result = fopen(argv[1], "w");
    if (!result) {
        perror(argv[1]);
        return CANNOT_RUN;
    }
    fprintf(result, "%d %f %f %ld\n", timed_out ? TIMED_OUT : exit_status, wall_s,
            seconds(usage.ru_utime) + seconds(usage.ru_stime), peak_kib * 1024);
    return fclose(result) ? CANNOT_RUN : 0;
}
