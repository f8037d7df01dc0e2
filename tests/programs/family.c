/* Makes other processes or programs in the way that argv[1] names. Prints each child's pid. */
#include "support.h"
#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>

FRAME void before(void) { keep(malloc(100000)); }
FRAME void in_child(void) { keep(malloc(20000)); }
FRAME void after(void) { keep(malloc(3000)); }
FRAME void in_new_program(void) { keep(malloc(400)); }

FRAME void await(pid_t child)
{
    int status = -1;
    SAY("%d\n", child);
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

FRAME void fork_child(void)
{
    pid_t child = fork();
    if (child == 0) {
        in_child();
        VALGRIND_MEMMARK("child");
        exit(0);
    }
    await(child);
}

/* The child allocates only once the parent is gone. */
FRAME void leave_orphan(void)
{
    pid_t parent = getpid();
    if (fork() != 0)
        exit(0);
    SAY("%d\n", getpid());
    while (getppid() == parent)
        usleep(10000);
    in_child();
    exit(0);
}

FRAME void start_program(const char *how, char **command)
{
    pid_t child = 0;
    if (is(how, "spawn"))
        CHECK(posix_spawn(&child, command[0], NULL, NULL, command, environ) == 0);
    else
        child = is(how, "vfork") ? vfork() : fork();
    if (child == 0) {
        execve(command[0], command, is(how, "empty-environment") ? command + 2 : environ);
        _exit(1);
    }
    await(child);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    const char *how = argv[1];
    char *command[] = {argv[0], "new-program", NULL};
    if (is(how, "new-program")) {
        in_new_program();
        return 0;
    }
    before();
    VALGRIND_MEMMARK("before");
    if (is(how, "fork"))
        fork_child();
    else if (is(how, "orphan"))
        leave_orphan();
    else if (is(how, "exec"))
        execv(command[0], command);
    else if (is(how, "failed-exec"))
        CHECK(execv("no such program", command) == -1 && errno == ENOENT);
    else if (is(how, "system"))
        CHECK(system("exit 7") == 7 << 8);
    else if (is(how, "popen"))
        CHECK(pclose(popen("exit 7", "r")) == 7 << 8);
    else
        start_program(how, command);
    after();
    VALGRIND_MEMMARK("after");
    CHECK(wait(NULL) == -1 && errno == ECHILD);
    return 0;
}
