/* Prints what a process inherits, copies its input, and exits with 42. */
#include "support.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>

FRAME void show_signals(void)
{
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < 32; number++) {
        struct sigaction action;
        sigaction(number, NULL, &action);
        if (action.sa_handler != SIG_DFL)
            SAY("signal %d is %s\n", number, action.sa_handler == SIG_IGN ? "ignored" : "handled");
        if (sigismember(&blocked, number))
            SAY("signal %d is blocked\n", number);
    }
}

FRAME int count_threads(void)
{
    int threads = 0;
    DIR *tasks = opendir("/proc/self/task");
    for (struct dirent *task = readdir(tasks); task; task = readdir(tasks))
        threads += task->d_name[0] != '.';
    closedir(tasks);
    return threads;
}

int main(int argc, char **argv)
{
    char input[100] = "";
    for (int i = 0; i < argc; i++)
        SAY("argument [%s]\n", argv[i]);
    show_signals();
    SAY("%d thread\n", count_threads());
    for (int i = 0; i < 10; i++)
        SAY("next descriptor %d\n", open("/dev/null", O_RDONLY));
    CHECK(waitpid(-1, NULL, WNOHANG | __WALL) == -1 && errno == ECHILD);
    CHECK(read(STDIN_FILENO, input, sizeof input - 1) >= 0);
    SAY("input [%s]\n", input);
    fputs("to standard error\n", stderr);
    return 42;
}
