/* 600 threads, all alive at once. */
#include "support.h"
#include <pthread.h>

enum { THREADS = 600 };

static pthread_barrier_t all_started;

FRAME void *before_threads(void) { return malloc(2000000); }

FRAME void *worker(void *unused)
{
    keep(malloc(1000));
    pthread_barrier_wait(&all_started);
    return unused;
}

int main(void)
{
    pthread_t threads[THREADS];
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, 1 << 17);
    pthread_barrier_init(&all_started, NULL, THREADS);
    keep(before_threads());
    VALGRIND_MEMMARK("threads");
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], &small_stack, worker, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
