/* Each `step` resumes `task`, which is still suspended when the step returns. */
#include "support.h"
#include <ucontext.h>

static ucontext_t scheduler, fiber;
static char stack[65536];

FRAME void task(void)
{
    for (size_t size = 100;; size += 100) {
        keep(malloc(size));
        swapcontext(&fiber, &scheduler);
    }
}

FRAME void step(void)
{
    keep(malloc(1000));
    swapcontext(&scheduler, &fiber);
    keep(malloc(2000));
}

int main(void)
{
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&fiber, task, 0);
    for (int i = 0; i < 2; i++) {
        step();
        keep(malloc(40000));
    }
    return 0;
}
