/* Holds 1,000,000 bytes while it waits for input: asleep, or with an argument busily. */
#include "support.h"
#include <poll.h>

FRAME void *while_waiting(void) { return malloc(1000000); }

int main(int argc, char **argv)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    void *block = while_waiting();
    VALGRIND_MEMMARK("own marker");
    SAY("waiting\n");
    /* No signal handler is set, so nothing may interrupt the call. */
    while (poll(&input, 1, argc > 1 ? 1 : -1) == 0) {
        for (int i = 0; i < 10000; i++)
            keep(argv);
    }
    CHECK(input.revents);
    free(block);
    return 0;
}
