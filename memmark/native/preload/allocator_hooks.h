/* Watches the allocator that comes next in link order. */
#ifndef MM_ALLOCATOR_HOOKS_H
#define MM_ALLOCATOR_HOOKS_H

#include "loaded_objects.h"

/* The allocator's library; empty when it is the C library. */
extern mm_span mm_allocator_code;

/* Finds the functions that the exported hooks forward to. */
void mm_allocator_find(void);

/* Hooks its other entry points, and the routes to it that pass by our exports. */
void mm_allocator_redirect(void);

#endif
