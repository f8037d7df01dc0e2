/* Checks all that can be checked, and then becomes the program: it keeps this process's id,
   signals, streams and exit status. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "core/run.h"
#include "init_process.h"
#include "linux/identity.h"
#include "linux/profile_file.h"
#include "linux/system.h"
#include "native/find_program.h"
#include "native/obstacles.h"
#include "native/protocol.h"

static void put_quoted(mm_text *command, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "%+,-./:=@_";
    bool needs_quotes = !*word || word[strspn(word, plain)];
    mm_text_add_string(command, needs_quotes ? " '" : " ");
    for (; *word; word++)
        mm_text_add(command, *word == '\'' ? "'\"'\"'" : word, *word == '\'' ? 5 : 1);
    mm_text_add_string(command, needs_quotes ? "'" : "");
}

static int refuse(const char *subject, const char *reason, char **words)
{
    mm_text command = {0};
    for (; *words; words++)
        put_quoted(&command, *words);
    mm_say("%s %s. Use: memmark --valgrind%s", subject, reason, mm_text_string(&command));
    return MM_USAGE_ERROR;
}

static int refuse_program(const char *name, mm_obstacle obstacle, char **words)
{
    mm_text reason = {0};
    mm_put(&reason, "%s, so it cannot be recorded natively", mm_obstacle_text(obstacle));
    if (obstacle == MM_IS_SETUID)
        mm_put(&reason, ". Valgrind too needs a copy without those privileges");
    if (obstacle == MM_IS_SETUID || mm_valgrind_overcomes(obstacle))
        return refuse(name, mm_text_string(&reason), words);
    mm_say("%s %s, so neither engine can record it", name, mm_obstacle_text(obstacle));
    return MM_USAGE_ERROR;
}

static const char *valgrind_only_option(const mm_options *options)
{
    if (options->time_unit == MM_TIME_INSTRUCTIONS)
        return "--time-unit=i";
    if (options->stacks)
        return "--stacks=yes";
    if (options->pages_as_heap)
        return "--pages-as-heap=yes";
    return options->mark_fns.count ? "--mark-fn" : NULL;
}

/* Parses them, and joins them for the helper. Returns 0 or an exit status. */
static int take_options(char **options, char **program, mm_text *joined)
{
    mm_run.options = mm_default_options(MM_TIME_MS);
    for (char **at = options; at < program; at++) {
        const char *word = mm_equal(*at, "--quiet") ? "-q" : *at, *error = NULL;
        if (mm_equal(word, "--") || mm_equal(word, "--trace-children=yes"))
            continue;
        if (!mm_equal(word, "-q") && !mm_options_parse(&mm_run.options, word, &error))
            error = "no such option. See memmark --help; Valgrind's own need memmark --valgrind";
        if (!error && strstr(word, MM_OPTION_SEPARATOR))
            error = "the value holds a control character";
        if (error) {
            mm_say("%s: %s", word, error);
            return MM_USAGE_ERROR;
        }
        mm_text_add_string(joined, joined->count ? MM_OPTION_SEPARATOR : "");
        mm_text_add_string(joined, word);
    }
    const char *refused = valgrind_only_option(&mm_run.options);
    return refused ? refuse(refused, "works only under Valgrind", options) : 0;
}

static bool preload_recorder(void)
{
    char *library = mm_private_path(MM_PRELOAD_FILE);
    if (!library)
        return false;
    if (strpbrk(library, " :")) {
        mm_say("the loader cannot preload %s, since its path has a space or a colon", library);
        return false;
    }
    mm_text list = {0};
    mm_text_add_string(&list, library);
    const char *others = getenv("LD_PRELOAD");
    if (others && *others) {
        mm_put(&list, ":");
        mm_text_add_string(&list, others);
    }
    return !setenv("LD_PRELOAD", mm_text_string(&list), true);
}

/* libunwind's own C library takes from the room that dlopen has for thread-local data. */
static void leave_room_for_thread_locals(void)
{
#define TUNABLE "glibc.rtld.optional_static_tls="
    const char *given = getenv("GLIBC_TUNABLES");
    if (given && strstr(given, TUNABLE))
        return;
    mm_text tunables = {0};
    mm_text_add_string(&tunables, given ? given : "");
    mm_text_add_string(&tunables, tunables.count ? ":" TUNABLE "768" : TUNABLE "768");
    setenv("GLIBC_TUNABLES", mm_text_string(&tunables), true);
}

/* Leaves an empty file, which the helper takes over. */
static bool can_write_profile(const char *run)
{
    static mm_process process;
    mm_identify(&process, run, MM_ORIGIN_START, (uint32_t)getpid(), (uint32_t)getppid());
    mm_profile_prepare(&process, mm_run.options.out_file, run);
    return mm_profile_open();
}

int mm_run_natively(char **options, char **program)
{
    static char path[PATH_MAX];
    mm_text joined = {0};
    int error = take_options(options, program, &joined);
    if (error)
        return error;
    if (!(error = mm_find_program(*program, path))) {
        mm_obstacle obstacle = mm_obstacle_in(path);
        if (obstacle)
            return refuse_program(*program, obstacle, options);
        mm_stay_behind_if_init();
        const char *run = mm_new_run();
        if (!preload_recorder() || !can_write_profile(run))
            return 1;
        setenv(MM_RUN_VARIABLE, run, true);
        setenv(MM_OPTIONS_VARIABLE, mm_text_string(&joined), true);
        leave_room_for_thread_locals();
        execvp(*program, program);
        error = errno;
    }
    mm_say("cannot run %s: %s", *program, strerror(error));
    return error == ENOENT ? MM_NOT_FOUND : MM_CANNOT_RUN;
}
