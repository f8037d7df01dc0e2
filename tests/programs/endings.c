/* Grows past its last marker, frees a little, then ends as argv[1] says. */
#include "support.h"
#include <pthread.h>
#include <signal.h>

FRAME void *first_block(void) { return malloc(1000000); }

FRAME void *growth(void) { return malloc(10000); }

FRAME void *exit_from_thread(void *unused)
{
    exit(4);
    return unused;
}

FRAME void overflow_stack(volatile char *caller)
{
    volatile char room[1000];
    room[0] = *caller;
    if (room[0])
        overflow_stack(room);
}

FRAME void end(const char *how, char *block)
{
    pthread_t thread;
    if (is(how, "abort")) {
        abort();
    } else if (is(how, "segfault")) {
        *(volatile char *)keep(NULL) = 1;
    } else if (is(how, "stack-overflow")) {
        overflow_stack(keep("x"));
    } else if (is(how, "_exit")) {
        _exit(3);
    } else if (is(how, "exit-in-thread")) {
        pthread_create(&thread, NULL, exit_from_thread, NULL);
        pthread_join(thread, NULL);
    } else if (is(how, "double-free")) {
        free(keep(block));
        free(keep(block));
    } else if (is(how, "wild-free")) {
        free(keep(block + 1));
    } else if (is(how, "spin")) {
        SAY("grown\n");
        for (;;)
            keep(block);
    } else {
        meet_test("grown");
    }
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    char *small = malloc(100);
    keep(first_block());
    VALGRIND_MEMMARK("one");
    VALGRIND_MEMMARK("two");
    for (int i = 0; i < 3999; i++)
        keep(growth());
    free(growth());
    end(argv[1], small);
    return 0;
}
