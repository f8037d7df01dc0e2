/* Preloaded, it gives the program $FIXED_PROGRAM the same environment under every tool. Each tool
   adds variables of its own, and a program that copies its environment would allocate differently
   for each. */
#include "support.h"
#include <dlfcn.h>
#include <errno.h>

typedef int main_function(int, char **, char **);
typedef int start_function(main_function *, int, char **, void *, void *, void *, void *);

static main_function *real_main;

static int main_with_fixed_environment(int argc, char **argv, char **unused)
{
    static char *fixed[] = {"PERL_HASH_SEED=0", "HOME=/nonexistent", NULL};
    keep(unused);
    environ = fixed;
    return real_main(argc, argv, environ);
}

start_function start_main __asm__("__libc_start_main");

int start_main(main_function *program_main, int argc, char **argv, void *init, void *fini,
               void *loader_fini, void *stack_end)
{
    start_function *next = (start_function *)dlsym(RTLD_NEXT, "__libc_start_main");
    const char *wanted = getenv("FIXED_PROGRAM");
    real_main = program_main;
    if (wanted && is(wanted, program_invocation_short_name))
        program_main = main_with_fixed_environment;
    return next(program_main, argc, argv, init, fini, loader_fini, stack_end);
}
