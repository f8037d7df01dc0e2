/* A timer interrupts a loop that is mostly inside the recorder. Alone this is safe, since only one
   of the loop and the handler calls malloc: the one that argv[1] names. Prints the loop's rounds.
 */
#include "support.h"
#include <signal.h>
#include <sys/time.h>

enum { SIGNALS = 50 };

static volatile sig_atomic_t signals_taken;
static int handler_allocates;

FRAME void on_timer(int number)
{
    if (number != SIGALRM || signals_taken == SIGNALS)
        return;
    signals_taken++;
    if (handler_allocates)
        keep(malloc(100));
    else
        VALGRIND_MEMMARK("tick");
}

FRAME void in_loop(void)
{
    VALGRIND_MEMMARK_SCOPE("round");
    if (!handler_allocates)
        free(keep(malloc(10)));
}

int main(int argc, char **argv)
{
    struct itimerval often = {{0, 500}, {0, 500}};
    long rounds = 0;
    CHECK(argc == 2);
    handler_allocates = is(argv[1], "handler");
    signal(SIGALRM, on_timer);
    setitimer(ITIMER_REAL, &often, NULL);
    for (; signals_taken < SIGNALS; rounds++)
        in_loop();
    SAY("%ld\n", rounds);
    return 0;
}
