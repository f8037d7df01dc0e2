/* The heap's events. Not thread-safe: the engine serialises calls. A NULL `stack` stands for one
   that --ignore-fn leaves out. */
#ifndef MM_HEAP_H
#define MM_HEAP_H

#include "blocks.h"
#include "stacks.h"
#include "threads.h"

void mm_heap_init(void);

void mm_heap_alloc(mm_thread *thread, mm_addr address, uint64_t size, mm_stack *stack);

/* False when no block starts there. */
bool mm_heap_free(mm_thread *thread, mm_addr address);

/* A block that is being resized. It still counts, but its address is free for another thread. */
typedef struct {
    mm_addr address;
    mm_block block; /* its site is 0 when the block was unknown */
} mm_held;

mm_held mm_heap_hold(mm_addr address);

/* The held block goes and the new one comes, at one moment. With `address` 0, nothing comes. */
void mm_heap_resize(mm_thread *thread, mm_held held, mm_addr address, uint64_t size,
                    mm_stack *stack);

/* The resize failed. */
void mm_heap_put_back(mm_held held);

/* Whether `address` lies inside a live block. */
bool mm_heap_holds(mm_addr address);

/* Whether a live block starts at `address`. */
bool mm_heap_has(mm_addr address);

void mm_heap_note_unknown_free(void);

#endif
