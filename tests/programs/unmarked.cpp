// Has no macros: its regions come from --mark-fn. A caller allocates after each way of leaving.
#include "support.h"
#include <csetjmp>

static std::jmp_buf way_out;

FRAME void allocate(size_t size) { keep(malloc(size)); }

extern "C" {
__attribute__((noinline)) void api_plain() { allocate(100); }

__attribute__((noinline)) void api_outer()
{
    allocate(2000);
    api_plain();
}

__attribute__((noinline)) void api_recursive(int levels)
{
    if (levels > 1)
        api_recursive(levels - 1);
    allocate(10);
}

__attribute__((noinline)) void api_throws()
{
    allocate(30000);
    throw 1;
}

__attribute__((noinline)) void api_jumps(int levels)
{
    allocate(400);
    if (levels > 1)
        api_jumps(levels - 1);
    else if (levels == 1)
        std::longjmp(way_out, 1);
}

// Compiled as a loop whose head may be the function's first instruction.
__attribute__((noinline)) void api_loops(volatile int *rounds)
{
    while (--*rounds > 0) {
    }
}
}

namespace solver
{
__attribute__((noinline)) void step(int size) { allocate(size); }
} // namespace solver

// Its frame is larger than those that were abandoned, so depth alone does not show that they were.
FRAME void after_leaving()
{
    char room[4096];
    keep(room);
    allocate(5000000);
}

int main()
{
    volatile int rounds = 10;
    api_plain();
    api_outer();
    api_recursive(20);
    after_leaving();
    try {
        api_throws();
    } catch (int) {
        after_leaving();
    }
    if (!setjmp(way_out))
        api_jumps(3);
    after_leaving();
    api_loops(&rounds);
    solver::step(rounds + 77);
    return 0;
}
