/* Threads allocate, resize and free each other's blocks, while others fork, load a plugin (argv[1])
   and send signals. Prints the bytes and the number of blocks that stress_* allocated. */
#include "support.h"
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>

enum { WORKERS = 6, ROUNDS = 20000, SLOTS = 64, FORKS = 5, LOADS = 20, SIGNALS = 200 };

static void *_Atomic slots[SLOTS];
static atomic_long allocated, allocations, signals_taken;
static pthread_t workers[WORKERS];
static pthread_barrier_t finished;

FRAME void *stress_malloc(size_t size) { return malloc(size); }
FRAME void *stress_realloc(void *block, size_t size) { return realloc(block, size); }

FRAME void on_signal(int number) { signals_taken += number == SIGUSR1; }

FRAME void *work(void *number)
{
    unsigned seed = (unsigned)(uintptr_t)number;
    for (int round = 0; round < ROUNDS; round++) {
        size_t size = 1 + rand_r(&seed) % 2000;
        void *block = NULL;
        if (round % 3 == 0)
            block = stress_realloc(atomic_exchange(&slots[rand_r(&seed) % SLOTS], NULL), size);
        else
            block = stress_malloc(size);
        allocated += (long)size;
        allocations++;
        free(atomic_exchange(&slots[rand_r(&seed) % SLOTS], block));
    }
    pthread_barrier_wait(&finished);
    return NULL;
}

FRAME void *fork_children(void *unused)
{
    for (int i = 0; i < FORKS; i++) {
        int status = -1;
        pid_t child = fork();
        if (child == 0) {
            keep(malloc(12345));
            VALGRIND_MEMMARK("child");
            _exit(0);
        }
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    return unused;
}

FRAME void *load_plugin(void *path)
{
    for (int i = 0; i < LOADS; i++) {
        VALGRIND_MEMMARK_SCOPE("plugin");
        void *plugin = dlopen(path, RTLD_NOW);
        CHECK(plugin);
        keep(((void *(*)(size_t))dlsym(plugin, "plugin_entry"))(1000));
        dlclose(plugin);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    pthread_t forker;
    pthread_t loader;
    CHECK(argc == 2);
    signal(SIGUSR1, on_signal);
    pthread_barrier_init(&finished, NULL, WORKERS + 1);
    for (uintptr_t i = 0; i < WORKERS; i++)
        pthread_create(&workers[i], NULL, work, (void *)i);
    pthread_create(&forker, NULL, fork_children, NULL);
    pthread_create(&loader, NULL, load_plugin, argv[1]);
    for (int i = 0; i < SIGNALS; i++) {
        pthread_kill(workers[i % WORKERS], SIGUSR1);
        VALGRIND_MEMMARKF("signal %d", i);
        usleep(100);
    }
    pthread_barrier_wait(&finished);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i], NULL);
    pthread_join(forker, NULL);
    pthread_join(loader, NULL);
    for (int i = 0; i < SLOTS; i++)
        free(slots[i]);
    CHECK(signals_taken > 0);
    SAY("%ld %ld\n", allocated, allocations);
    return 0;
}
