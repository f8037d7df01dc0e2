/* Forks while a handler or another thread is at work. Link it with atfork_library.c. */
#include "support.h"
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/wait.h>

enum { FORKS = 5, MOST_BLOCKS = 200000 };

int allocate_under_lock(sem_t *locked);

static volatile sig_atomic_t forks, is_child, stop;
static volatile int blocks;
static sem_t started, finish;

static void fork_and_wait(void (*child)(void))
{
    int status;
    pid_t pid = fork();
    if (!pid) {
        child();
        _exit(0);
    }
    CHECK(waitpid(pid, &status, 0) == pid && status == 0);
}

static void nothing(void) {}

static void fork_and_return(int number)
{
    int status;
    pid_t pid = fork();
    is_child = !pid;
    CHECK(is_child || (waitpid(pid, &status, 0) == pid && status == 0));
    forks++;
}

/* The timer nearly always interrupts the recorder, where the loop spends its time. */
static void fork_in_handler(void)
{
    signal(SIGALRM, fork_and_return);
    for (int round = 0; round < FORKS; round++) {
        ualarm(500, 0);
        while (forks == round) {
            VALGRIND_MEMMARK_BEGIN("loop");
            VALGRIND_MEMMARK_END("loop");
        }
        if (is_child)
            _exit(0);
    }
}

static void respawn(int number)
{
    if (forks++ < FORKS && !fork())
        _exit(0);
}

/* Only a process with one thread may do this: otherwise the C library holds locks. */
static void fork_during_fork(void)
{
    signal(SIGCHLD, respawn);
    for (int i = 0; i < 4 * FORKS; i++)
        if (!fork())
            _exit(0);
    while (wait(NULL) > 0) {
    }
}

static void *use_library(void *unused)
{
    allocate_under_lock(&started);
    return unused;
}

FRAME void *accumulate(void *unused)
{
    sem_post(&started);
    for (; !stop && blocks < MOST_BLOCKS; blocks++) {
        keep(malloc(1));
        sched_yield();
    }
    return unused;
}

static void say_blocks(void) { SAY("%d %d\n", getpid(), blocks); }

static int hold_loader_lock(struct dl_phdr_info *object, size_t size, void *unused)
{
    sem_post(&started);
    sem_wait(&finish);
    return 1;
}

static void *list_objects(void *unused)
{
    dl_iterate_phdr(hold_loader_lock, NULL);
    return unused;
}

/* The loader allocates for a thread whose stack is too large to come from the cache. */
static void start_thread(void)
{
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 200 << 20);
    stop = 1;
    CHECK(!pthread_create(&thread, &attributes, accumulate, NULL) && !pthread_join(thread, NULL));
}

static void fork_beside(void *(*work)(void *), void (*child)(void))
{
    pthread_t thread;
    sem_init(&started, 0, 0);
    sem_init(&finish, 0, 0);
    pthread_create(&thread, NULL, work, NULL);
    sem_wait(&started);
    for (int i = 0; i < FORKS; i++)
        fork_and_wait(child);
    stop = 1;
    sem_post(&finish);
    pthread_join(thread, NULL);
}

int main(int argc, char **argv)
{
    if (is(argv[1], "in-handler"))
        fork_in_handler();
    if (is(argv[1], "during-fork"))
        fork_during_fork();
    if (is(argv[1], "library-lock"))
        fork_beside(use_library, nothing);
    if (is(argv[1], "loader-lock"))
        fork_beside(list_objects, start_thread);
    if (is(argv[1], "allocating"))
        fork_beside(accumulate, say_blocks);
    return 0;
}
