/* Threads, fork and address space, with the stand-in linked. The argument names the case. */
#include "routes.h"

#include <errno.h>
#include <pthread.h>
#include <sys/wait.h>

#define GIB ((size_t)1 << 30)

static CUcontext primary;

static void on_another_thread(void *(*work)(void *))
{
    pthread_t thread;
    stand_in_interlude = NULL;
    CHECK(pthread_create(&thread, NULL, work, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

static CUdeviceptr contested;
static CUcontext contested_context;

FRAME void *take_the_address(void *unused)
{
    OK(cuCtxSetCurrent, primary);
    CHECK(device_block(300) == contested);
    return unused;
}

FRAME void *take_the_context(void *unused)
{
    CUcontext context = NULL;
    OK(cuCtxCreate_v2, &context, 0, 1);
    CHECK(context == contested_context);
    device_block(40);
    return unused;
}

static void address_interlude(void) { on_another_thread(take_the_address); }
static void context_interlude(void) { on_another_thread(take_the_context); }

/* Another thread is given a name before the call that frees it has returned. */
static void reuse(void)
{
    contested = device_block(1000);
    stand_in_interlude = address_interlude;
    OK(cuMemFree_v2, contested);

    OK(cuCtxCreate_v2, &contested_context, 0, 1);
    device_block(2000);
    stand_in_interlude = context_interlude;
    OK(cuCtxDestroy_v2, contested_context);
    OK(cuDevicePrimaryCtxReset_v2, 1);
}

static void *revive(void *unused)
{
    use_primary(0);
    device_block(30);
    return unused;
}

static void revival_interlude(void) { on_another_thread(revive); }

static void revival(void)
{
    device_block(1000);
    stand_in_interlude = revival_interlude;
    OK(cuDevicePrimaryCtxRelease_v2, 0);
}

enum { THREADS = 4, ROUNDS = 5000 };

static CUdeviceptr passed_on;

/* Leaves every fifth block, and swaps the rest for one to free, which may be another thread's. */
FRAME void *churn(void *unused)
{
    OK(cuCtxSetCurrent, primary);
    for (int i = 0; i < ROUNDS; i++) {
        CUdeviceptr block = device_block(10);
        if (i % 5 && (block = __atomic_exchange_n(&passed_on, block, __ATOMIC_ACQ_REL)))
            OK(cuMemFree_v2, block);
    }
    return unused;
}

static void threads(void)
{
    pthread_t workers[THREADS];
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&workers[i], NULL, churn, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(workers[i], NULL) == 0);
    OK(cuMemFree_v2, passed_on);
}

static void forking(void)
{
    device_block(500);
    pid_t child = fork();
    device_block(child ? 1 : 20);
    int status = 0;
    CHECK(!child || (waitpid(child, &status, 0) == child && status == 0));
}

static void reservations(void)
{
    CUdeviceptr unhinted = 0, hinted = 0, granted = 0;
    OK(cuMemAddressReserve, &unhinted, 160 * GIB, 0, 0, 0);
    OK(cuMemAddressReserve, &hinted, 300 * GIB, 0, 8 * GIB, 0);
    CHECK(hinted >= unhinted + 160 * GIB || unhinted >= hinted + 300 * GIB);
    OK(cuMemAddressReserve, &granted, 4 * GIB, 0, 1024 * GIB, 0);
    CHECK(granted == 1024 * GIB);
}

FRAME void allocate_inside(void) { keep(malloc(777)); }

FRAME void heap_in_driver(void)
{
    stand_in_interlude = allocate_inside;
    OK(cuMemFree_v2, device_block(1));
}

/* Enough blocks to make the shim's tables grow several times. */
static void many_blocks(void)
{
    errno = EDOM;
    VALGRIND_MEMMARK_BEGIN("upload");
    for (int i = 0; i < 10000; i++)
        device_block(8);
    VALGRIND_MEMMARK_END("upload");
    OK(cuDevicePrimaryCtxReset_v2, 0);
    CHECK(errno == EDOM);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"reuse", reuse},
                 {"revival", revival},
                 {"threads", threads},
                 {"heap in driver", heap_in_driver},
                 {"fork", forking},
                 {"reservations", reservations},
                 {"many blocks", many_blocks}};
    OK(cuInit, 0);
    primary = use_primary(0);
    for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof *cases; i++)
        if (is(argv[1], cases[i].name)) {
            cases[i].run();
            return 0;
        }
    return 1;
}
