/* Signal handlers that leave a recorder little room, or never return to it. */
#include "support.h"
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>

static sigjmp_buf timed_out;

FRAME void in_handler(int number) { keep(malloc(100)); }

static void say_stack_used(size_t size)
{
    enum { PAINT = 0x5a };
    static char memory[1 << 16];
    size_t untouched = 0;
    struct sigaction action = {.sa_handler = in_handler, .sa_flags = SA_ONSTACK};
    free(keep(malloc(1)));
    memset(memory, PAINT, sizeof memory);
    CHECK(!sigaltstack(&(stack_t){.ss_sp = memory + sizeof memory - size, .ss_size = size}, NULL));
    sigaction(SIGUSR1, &action, NULL);
    raise(SIGUSR1);
    while (memory[untouched] == PAINT)
        untouched++;
    SAY("%zu\n", sizeof memory - untouched);
}

static long address_space(void)
{
    char text[64] = "";
    CHECK(read(open("/proc/self/statm", O_RDONLY), text, sizeof text - 1) > 0);
    return strtol(text, NULL, 10) * getpagesize();
}

static void jump(int number) { siglongjmp(timed_out, 1); }

static void say_growth_over_jumps(void)
{
    static int jumps;
    static long before;
    before = address_space();
    signal(SIGALRM, jump);
    sigsetjmp(timed_out, 1);
    if (jumps++ < 200) {
        ualarm(200, 0);
        for (struct memmark_stats stats;;)
            VALGRIND_MEMMARK_STATS(&stats);
    }
    in_handler(0);
    SAY("%ld\n", address_space() - before);
}

int main(int argc, char **argv)
{
    if (is(argv[1], "jump"))
        say_growth_over_jumps();
    else
        say_stack_used(strtoul(argv[1], NULL, 10));
    return 0;
}
