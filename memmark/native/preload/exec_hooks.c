/* The C library's exec functions call each other directly, so each needs a hook. */
#include "exec_hooks.h"

#include <errno.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "channel.h"
#include "child_environment.h"
#include "lifecycle.h"
#include "native/find_program.h"
#include "native/obstacles.h"
#include "next_function.h"

#define FUNCTIONS(X) \
    X(execve) X(execvpe) X(fexecve) X(posix_spawn) X(posix_spawnp) X(system) X(popen)
FUNCTIONS(MM_DECLARE_NEXT)

void mm_exec_hooks_init(void) { FUNCTIONS(MM_FIND_NEXT) }

typedef struct {
    bool is_likely; /* a shell tries every folder of PATH */
    bool preloads;
} start_plan;

static start_plan plan_start(const char *name, bool searches, bool replaces)
{
    char found[PATH_MAX];
    int saved_errno = errno;
    mm_ensure_started();
    start_plan plan = {!name || (searches ? !mm_find_program(name, found) : !access(name, X_OK)),
                       true};
    mm_obstacle obstacle = name && plan.is_likely ? mm_obstacle_in(searches ? found : name) : 0;
    /* A sanitizer would refuse to run, and the loader would complain of a foreign library. */
    plan.preloads = obstacle != MM_HAS_SANITIZER && obstacle != MM_IS_FOREIGN;
    if (obstacle)
        mm_send(MM_EVENT_UNFOLLOWED, (uint64_t[]){obstacle}, 1, name);
    if (mm_is_recording() && plan.is_likely && !(replaces && mm_is_own_process()))
        MM_STORE(mm_session.control->has_children, true);
    errno = saved_errno;
    return plan;
}

typedef enum { BY_PATH, BY_SEARCH, BY_DESCRIPTOR } exec_route;

static int exec(exec_route route, const char *name, int fd, char *const *arguments,
                char *const *given)
{
    start_plan plan = plan_start(name, route == BY_SEARCH, true);
    char *room[mm_child_environment_size(given)];
    char *const *environment = mm_child_environment(given, plan.preloads, room);
    bool ends_profile = plan.is_likely && mm_is_recording() && mm_is_own_process();
    /* A forked child with no file has nothing to wait for. */
    if (ends_profile)
        mm_send_timed(MM_EVENT_EXEC, 0, MM_LOAD(mm_session.control->has_file));
    if (route == BY_DESCRIPTOR)
        next_fexecve(fd, arguments, environment);
    else
        (route == BY_SEARCH ? next_execvpe : next_execve)(name, arguments, environment);
    if (ends_profile)
        mm_send_timed(MM_EVENT_EXEC_FAILED, 0, false);
    return -1;
}

MM_EXPORT int execve(const char *path, char *const argv[], char *const envp[])
{
    return exec(BY_PATH, path, -1, argv, envp);
}

MM_EXPORT int execv(const char *path, char *const argv[])
{
    return exec(BY_PATH, path, -1, argv, environ);
}

MM_EXPORT int execvpe(const char *file, char *const argv[], char *const envp[])
{
    return exec(BY_SEARCH, file, -1, argv, envp);
}

MM_EXPORT int execvp(const char *file, char *const argv[])
{
    return exec(BY_SEARCH, file, -1, argv, environ);
}

MM_EXPORT int fexecve(int fd, char *const argv[], char *const envp[])
{
    return exec(BY_DESCRIPTOR, NULL, fd, argv, envp);
}

static int exec_list(exec_route route, const char *name, const char *first, va_list rest,
                     bool has_environment)
{
    size_t count = 0;
    va_list counted;
    va_copy(counted, rest);
    for (const char *word = first; word; word = va_arg(counted, const char *))
        count++;
    va_end(counted);
    char *arguments[count + 1];
    arguments[0] = (char *)first;
    for (size_t i = 1; i <= count; i++)
        arguments[i] = va_arg(rest, char *);
    return exec(route, name, -1, arguments, has_environment ? va_arg(rest, char **) : environ);
}

#define DEFINE_EXEC_LIST(function, route, has_environment)                 \
    MM_EXPORT int function(const char *name, const char *first, ...)       \
    {                                                                      \
        va_list rest;                                                      \
        va_start(rest, first);                                             \
        int result = exec_list(route, name, first, rest, has_environment); \
        va_end(rest);                                                      \
        return result;                                                     \
    }
DEFINE_EXEC_LIST(execl, BY_PATH, false)
DEFINE_EXEC_LIST(execle, BY_PATH, true)
DEFINE_EXEC_LIST(execlp, BY_SEARCH, false)

#define DEFINE_SPAWN(function, searches)                                             \
    MM_EXPORT int function(                                                          \
        pid_t *pid, const char *name, const posix_spawn_file_actions_t *actions,     \
        const posix_spawnattr_t *attributes, char *const argv[], char *const envp[]) \
    {                                                                                \
        bool preloads = plan_start(name, searches, false).preloads;                  \
        char *room[mm_child_environment_size(envp)];                                 \
        return next_##function(pid, name, actions, attributes, argv,                 \
                               mm_child_environment(envp, preloads, room));          \
    }
DEFINE_SPAWN(posix_spawn, false)
DEFINE_SPAWN(posix_spawnp, true)

/* These hand on `environ` itself, which cannot be changed under the program's other threads. */
static void before_shell(const char *command)
{
    mm_ensure_started();
    const char *preload = getenv("LD_PRELOAD");
    if (!command || !mm_is_recording())
        return;
    if (preload && strstr(preload, MM_PRELOAD_FILE) && getenv(MM_RUN_VARIABLE))
        MM_STORE(mm_session.control->has_children, true);
    else
        mm_send(MM_EVENT_UNFOLLOWED, (uint64_t[]){MM_HAS_NO_PRELOAD}, 1, command);
}

MM_EXPORT int system(const char *command)
{
    before_shell(command);
    return next_system(command);
}

MM_EXPORT FILE *popen(const char *command, const char *modes)
{
    before_shell(command);
    return next_popen(command, modes);
}
