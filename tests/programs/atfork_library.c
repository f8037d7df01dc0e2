/* Holds its lock across a fork, and replaces its state in the child. */
#include "support.h"
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static void *state;
static volatile int is_forking;

static void lock(void)
{
    is_forking = 1;
    pthread_mutex_lock(&mutex);
}

static void unlock(void) { pthread_mutex_unlock(&mutex); }

FRAME void renew_state(void)
{
    unlock();
    free(state);
    state = malloc(7000000);
}

__attribute__((constructor)) FRAME void first_state(void)
{
    state = malloc(3000000);
    pthread_atfork(lock, unlock, renew_state);
}

/* A signal frame takes the recorder's slowest way of walking a stack. */
static void allocate(int number) { free(keep(malloc(10))); }

/* Allocates while a fork waits for the lock. */
int allocate_under_lock(sem_t *locked)
{
    pthread_mutex_lock(&mutex);
    sem_post(locked);
    while (!is_forking)
        sched_yield();
    signal(SIGUSR1, allocate);
    raise(SIGUSR1);
    return pthread_mutex_unlock(&mutex);
}
