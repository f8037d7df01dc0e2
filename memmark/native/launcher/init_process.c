#include "init_process.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HELPERS_PATIENCE_S = 3, SIGNALLED = 128 };

static int wait_for(pid_t program, const sigset_t *signals)
{
    for (siginfo_t signal;;) {
        int status;
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
            if (ended == program)
                return status;
        /* What the terminal sends reaches the program by itself. */
        if (sigwaitinfo(signals, &signal) > 0 && signal.si_signo != SIGCHLD &&
            signal.si_code != SI_KERNEL)
            kill(program, signal.si_signo);
    }
}

void mm_stay_behind_if_init(void)
{
    sigset_t all, before;
    if (getpid() != 1)
        return;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t program = fork();
    if (program <= 0) {
        sigprocmask(SIG_SETMASK, &before, NULL);
        return;
    }
    int status = wait_for(program, &all);
    const struct timespec patience = {HELPERS_PATIENCE_S, 0};
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (!ended && sigtimedwait(&all, NULL, &patience) != SIGCHLD)
            break;
    _exit(WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status));
}
