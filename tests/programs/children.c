/* Children in unusual circumstances. The argument chooses one; `leaf` is what they exec. */
#include "support.h"
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>

FRAME void *in_child(void) { return keep(malloc(7000)); }
FRAME void *in_leaf(void) { return keep(malloc(400)); }

static int reap_all(void)
{
    int count = 0;
    for (int status; wait(&status) > 0; count++)
        CHECK(status == 0);
    return count;
}

static void be_child(char *self, const char *how)
{
    if (is(how, "setuid"))
        CHECK(!setuid(65534));
    if (is(how, "region-exec")) {
        VALGRIND_MEMMARK_BEGIN("prepare");
        free(in_child());
        VALGRIND_MEMMARK_END("prepare");
    }
    if (strstr(how, "exec"))
        execl(self, self, "leaf", NULL);
    in_child();
    VALGRIND_MEMMARK("child");
    _exit(0);
}

static int through_shell(const char *self, const char *how)
{
    char command[4096];
    snprintf(command, sizeof command, "exec '%s' leaf", self);
    if (strstr(how, "cleared"))
        clearenv();
    return (strstr(how, "system") ? system(command) : pclose(popen(command, "w"))) != 0;
}

int main(int argc, char **argv)
{
    const char *how = argv[1];
    if (is(how, "leaf"))
        return !in_leaf();
    if (strstr(how, "system") || strstr(how, "popen"))
        return through_shell(argv[0], how);
    if (strstr(how, "subreaper"))
        CHECK(!prctl(PR_SET_CHILD_SUBREAPER, 1));
    if (strstr(how, "new-ipc"))
        CHECK(!unshare(CLONE_NEWIPC));
    if (strstr(how, "new-pid"))
        CHECK(!unshare(CLONE_NEWPID));
    VALGRIND_MEMMARK_BEGIN("work");
    if (!fork())
        be_child(argv[0], how);
    SAY("reaped %d\n", reap_all());
    VALGRIND_MEMMARK_END("work");
    return 0;
}
