/* Finds where the calling thread's stack ends, without allocating. */
#ifndef MM_OWN_STACK_H
#define MM_OWN_STACK_H

#include "loaded_objects.h"

/* All zero knows nothing. */
typedef struct {
    mm_span readable;  /* up to the end of the stack that the thread was born with */
    mm_span elsewhere; /* the last other stack that it was found on */
} mm_own_stack;

/* Widens `readable` to hold `sp`. False when `sp` is on another stack: a fiber's, or a signal's. */
bool mm_own_stack_reach(mm_own_stack *stack, mm_addr sp);

/* The bytes left below `sp`, when that is on an alternate signal stack; otherwise SIZE_MAX. */
size_t mm_signal_stack_left(mm_addr sp);

#endif
