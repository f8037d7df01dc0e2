// Regions that nest, recurse, unwind, swap memory, belong to a thread, and take time.
#include "support.h"
#include <ctime>
#include <pthread.h>

static pthread_barrier_t turn;

FRAME void *helper(size_t size) { return malloc(size); }

FRAME void shared(size_t size)
{
    VALGRIND_MEMMARK_SCOPE("shared");
    keep(helper(size));
}

FRAME void nest()
{
    VALGRIND_MEMMARK_SCOPE("outer");
    keep(helper(100));
    {
        VALGRIND_MEMMARK_SCOPE("inner");
        free(helper(5000));
        shared(20);
    }
    shared(3);
}

FRAME void recurse(int levels)
{
    VALGRIND_MEMMARK_SCOPE("recursive");
    keep(helper(10));
    if (levels > 1)
        recurse(levels - 1);
    keep(helper(1));
}

FRAME void swap(void *old_block)
{
    VALGRIND_MEMMARK_SCOPE("swap");
    free(old_block);
    keep(helper(6000));
}

FRAME void leave_by_exception()
{
    VALGRIND_MEMMARK_SCOPE("throws");
    keep(helper(400));
    throw 1;
}

FRAME void *worker(void *)
{
    pthread_barrier_wait(&turn);
    VALGRIND_MEMMARK_BEGIN("worker's");
    keep(helper(70000));
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    VALGRIND_MEMMARK_END("worker's");
    return nullptr;
}

FRAME void overlap_with_worker()
{
    pthread_t thread;
    pthread_barrier_init(&turn, nullptr, 2);
    pthread_create(&thread, nullptr, worker, nullptr);
    VALGRIND_MEMMARK_BEGIN("main's");
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    keep(helper(900));
    pthread_barrier_wait(&turn);
    VALGRIND_MEMMARK_END("main's");
    pthread_join(thread, nullptr);
}

FRAME void take_time()
{
    VALGRIND_MEMMARK("sleep");
    VALGRIND_MEMMARK_BEGIN("sleep");
    usleep(300000);
    VALGRIND_MEMMARK_END("sleep");
    VALGRIND_MEMMARK("compute");
    VALGRIND_MEMMARK_BEGIN("compute");
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 10;) {
    }
    VALGRIND_MEMMARK_END("compute");
}

int main()
{
    nest();
    recurse(50);
    swap(helper(6000));
    try {
        leave_by_exception();
    } catch (int) {
        keep(helper(80000));
    }
    overlap_with_worker();
    take_time();
    return 0;
}
