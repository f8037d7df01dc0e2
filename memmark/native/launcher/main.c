/* The `memmark` command. */
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "core/options.h"
#include "linux/system.h"

static const char usage[] =
    "usage: memmark [OPTIONS] PROGRAM [ARGUMENTS]              record at near full speed\n"
    "       memmark --valgrind [OPTIONS] PROGRAM [ARGUMENTS]   record under Valgrind\n"
    "       memmark --mark=LABEL PID                           mark a running program\n";

static const char examples[] =
    "    -q, --quiet               no closing line\n"
    "    -h, --help, --version\n"
    "\n"
    "examples:\n"
    "    memmark ./app input.txt && memmark_print memmark.out.*\n"
    "    mpirun -n 4 memmark --memmark-out-file=job/app ./app && memmark_print job\n"
    "    memmark --valgrind --mark-fn='solver_*' ./app\n";

char *mm_private_path(const char *name)
{
    char *self = realpath("/proc/self/exe", NULL), *path = NULL, *found = NULL;
    if (self &&
        asprintf(&path, "%.*s" MEMMARK_LIBEXEC_FROM_BIN "/%s", (int)(mm_base_name(self) - self),
                 self, name) > 0 &&
        !(found = realpath(path, NULL)))
        mm_say("%s is missing; install memmark again", path);
    free(self);
    free(path);
    return found;
}

static int misused(const char *problem)
{
    mm_say("%s", problem);
    (void)fprintf(stderr, "%sSee memmark --help.\n", usage);
    return MM_USAGE_ERROR;
}

int main(int count, char **arguments)
{
    char **options = arguments + (count > 0), **program = options;
    bool under_valgrind = false;
    if (*options && mm_after(*options, "--mark="))
        return count == 3 ? mm_send_marker(mm_after(*options, "--mark="), options[1])
                          : misused("--mark=LABEL takes one process id");
    if (*options && mm_equal(*options, "--mark"))
        return count == 4 ? mm_send_marker(options[1], options[2])
                          : misused("--mark takes a label and a process id");
    while (*program && **program == '-') {
        const char *option = *program++;
        if (mm_equal(option, "--"))
            break;
        if (mm_equal(option, "--help") || mm_equal(option, "-h"))
            return printf("%s\noptions:\n%s%s", usage, mm_options_help, examples) < 0;
        if (mm_equal(option, "--version"))
            return puts("memmark " MEMMARK_VERSION) < 0;
        under_valgrind |= mm_equal(option, "--valgrind");
    }
    if (!*program)
        return misused("no program was given");
    return (under_valgrind ? mm_run_under_valgrind : mm_run_natively)(options, program);
}
