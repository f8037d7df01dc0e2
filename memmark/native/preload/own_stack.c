#include "own_stack.h"

#include <signal.h>

#include "readable.h"
#include "session.h"

enum { PAGE = 4096, FURTHEST = 64 << 20 };

extern void *__libc_stack_end;

/* glibc puts a thread's descriptor at the top of its stack. */
static mm_addr end_of_own_stack(mm_addr sp)
{
    mm_addr descriptor = (mm_addr)pthread_self();
    return descriptor - sp < FURTHEST ? descriptor : (mm_addr)__libc_stack_end;
}

bool mm_own_stack_reach(mm_own_stack *stack, mm_addr sp)
{
    mm_span known = stack->readable;
    if (!known.end)
        known.start = known.end = end_of_own_stack(sp);
    if (known.start - sp > FURTHEST || mm_is_within(stack->elsewhere, sp))
        return false;
    mm_addr first = sp / PAGE * PAGE;
    for (mm_addr page = first; page < known.start; page += PAGE)
        if (!mm_is_word_readable(page)) {
            stack->elsewhere = (mm_span){first, page};
            return false;
        }
    stack->readable = (mm_span){first, known.end};
    return true;
}

size_t mm_signal_stack_left(mm_addr sp)
{
    stack_t current = {0};
    MM_SYSCALL(__NR_sigaltstack, NULL, &current);
    return current.ss_flags & SS_ONSTACK ? sp - (mm_addr)current.ss_sp : SIZE_MAX;
}
