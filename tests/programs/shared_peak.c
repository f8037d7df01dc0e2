/* Eight threads hold a megabyte each at one moment, and at most half of that at any other. */
#include "support.h"
#include <pthread.h>

enum { THREADS = 8 };

static pthread_barrier_t together;

FRAME void churn(void)
{
    for (int i = 0; i < 2000; i++)
        free(keep(malloc(100 + i)));
    pthread_barrier_wait(&together);
}

FRAME void *worker(void *unused)
{
    churn();
    void *block = keep(malloc(1000000));
    pthread_barrier_wait(&together);
    free(block);
    pthread_barrier_wait(&together);
    churn();
    return unused;
}

int main(void)
{
    pthread_t threads[THREADS];
    pthread_barrier_init(&together, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, worker, NULL);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
