// Allocates after, or inside, each kind of unusual transfer of control.
#include "support.h"
#include <alloca.h>
#include <csetjmp>
#include <csignal>
#include <pthread.h>
#include <ucontext.h>

static std::jmp_buf way_out;
static ucontext_t main_context, coroutine_context;

FRAME void allocate(size_t size) { keep(malloc(size)); }

FRAME void jump_from(int depth)
{
    if (depth > 0)
        jump_from(depth - 1);
    else if (depth == 0)
        std::longjmp(way_out, 1);
}

FRAME void after_longjmp()
{
    if (!setjmp(way_out))
        jump_from(5);
    allocate(1001);
}

struct Cleanup {
    __attribute__((always_inline)) ~Cleanup() { allocate(1002); }
};

FRAME void throw_through_cleanup()
{
    Cleanup cleanup;
    throw 1;
}

FRAME void after_catch()
{
    try {
        throw_through_cleanup();
    } catch (int) {
        allocate(1003);
    }
}

FRAME void coroutine()
{
    allocate(1004);
    swapcontext(&coroutine_context, &main_context);
    allocate(1006);
}

FRAME void between_switches()
{
    static char stack[1 << 18];
    getcontext(&coroutine_context);
    coroutine_context.uc_stack.ss_sp = stack;
    coroutine_context.uc_stack.ss_size = sizeof stack;
    coroutine_context.uc_link = &main_context;
    makecontext(&coroutine_context, coroutine, 0);
    swapcontext(&main_context, &coroutine_context);
    allocate(1005);
    swapcontext(&main_context, &coroutine_context);
}

FRAME void on_signal(int number) { allocate(number == SIGUSR1 ? 1007 : 1008); }

FRAME void interrupted()
{
    static char stack[1 << 18];
    stack_t alternate = {stack, 0, sizeof stack};
    struct sigaction action = {};
    action.sa_handler = on_signal;
    sigaction(SIGUSR1, &action, nullptr);
    raise(SIGUSR1);
    sigaltstack(&alternate, nullptr);
    action.sa_flags = SA_ONSTACK;
    sigaction(SIGUSR2, &action, nullptr);
    raise(SIGUSR2);
}

FRAME void key_destructor(void *) { allocate(1009); }

FRAME void local_destructor() { allocate(1010); }

struct PerThread {
    ~PerThread() { local_destructor(); }
};

FRAME void *worker(void *key)
{
    thread_local PerThread per_thread;
    keep(&per_thread);
    pthread_setspecific(*static_cast<pthread_key_t *>(key), key);
    return nullptr;
}

FRAME void with_alloca(size_t room, size_t size)
{
    keep(alloca(room));
    allocate(size);
}

// These two reach allocate() with the same stack pointer, by frames of different sizes.
FRAME void small_caller() { with_alloca(1024 + 256, 1011); }

FRAME void large_caller()
{
    char room[256];
    with_alloca(1024, 1012);
    keep(room);
}

FRAME void at_exit() { allocate(1013); }

int main()
{
    pthread_key_t key;
    pthread_t thread;
    after_longjmp();
    after_catch();
    between_switches();
    interrupted();
    pthread_key_create(&key, key_destructor);
    pthread_create(&thread, nullptr, worker, &key);
    pthread_join(thread, nullptr);
    small_caller();
    large_caller();
    atexit(at_exit);
    return 0;
}
