/* The shim's lock alone, since no program can choose to fork while the shim holds it. */
#include "../../programs/support.h"

#include <pthread.h>
#include <sched.h>
#include <sys/wait.h>

#include "cuda/system.h"

static mm_cuda_lock lock;
static volatile long count;

static void *add_many(void *unused)
{
    for (int i = 0; i < 10000; i++) {
        mm_cuda_acquire(&lock);
        long before = count;
        if (i % 1000 == 0)
            sched_yield();
        count = before + 1;
        mm_cuda_release(&lock);
    }
    return unused;
}

int main(void)
{
    add_many(NULL);
    mm_cuda_acquire(&lock);
    pid_t child = fork();
    int status = 0;
    if (child)
        return waitpid(child, &status, 0) != child || status != 0;

    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        CHECK(pthread_create(&threads[i], NULL, add_many, NULL) == 0);
    for (int i = 0; i < 3; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    SAY("%ld\n", count);
    return 0;
}
