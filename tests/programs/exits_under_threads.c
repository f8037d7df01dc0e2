/* Cancels one thread that is busy allocating, and exits while three more still are. */
#include "support.h"
#include <pthread.h>

static pthread_barrier_t started;

FRAME void *churn(void *unused)
{
    pthread_barrier_wait(&started);
    for (;;) {
        free(keep(malloc(100)));
        VALGRIND_MEMMARK("busy");
        pthread_testcancel();
        usleep(1);
    }
    return unused;
}

FRAME void last_block(void) { keep(malloc(70000)); }

int main(void)
{
    pthread_t thread;
    pthread_barrier_init(&started, NULL, 5);
    for (int i = 0; i < 4; i++)
        pthread_create(&thread, NULL, churn, NULL);
    pthread_barrier_wait(&started);
    usleep(10000);
    pthread_cancel(thread);
    pthread_join(thread, NULL);
    last_block();
    return 0;
}
