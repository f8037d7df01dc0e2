/* A producer whose blocks a consumer frees; one names itself and the other is named. */
#include "support.h"
#include <pthread.h>
#include <sys/prctl.h>

static void *blocks[10];
static pthread_barrier_t named;

FRAME void *producer(void *unused)
{
    prctl(PR_SET_NAME, "producer");
    for (int i = 0; i < 10; i++)
        blocks[i] = malloc(100000);
    VALGRIND_MEMMARK("produced");
    return unused;
}

FRAME void *consumer(void *unused)
{
    pthread_barrier_wait(&named);
    for (int i = 0; i < 7; i++)
        free(blocks[i]);
    keep(malloc(5000));
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_barrier_init(&named, NULL, 2);
    pthread_create(&thread, NULL, producer, NULL);
    pthread_join(thread, NULL);
    pthread_create(&thread, NULL, consumer, NULL);
    CHECK(pthread_setname_np(thread, "the consumer") == 0);
    pthread_barrier_wait(&named);
    pthread_join(thread, NULL);
    return 0;
}
