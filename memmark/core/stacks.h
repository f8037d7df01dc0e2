/* Call stacks, each stored once, as frame ids with the innermost first. They are never freed. */
#ifndef MM_STACKS_H
#define MM_STACKS_H

#include "options.h"

typedef struct mm_stack {
    uint32_t context, site; /* where it last allocated; see sites.h */
    uint32_t id, hash;
    uint16_t defined_in; /* the mm_run.file that has it */
    uint8_t count;
    bool cut;
    uint32_t frames[];
} mm_stack;

enum {
    MM_MAX_UNWIND = MM_MAX_DEPTH + 56,
    MM_EXTRA_FRAMES = 8 /* more for a request: the header's own functions, and a shim's */
};

/* How many frames an engine should unwind, so that --depth are left after the allocation functions
   and a cut can be told. */
unsigned mm_unwind_depth(const mm_options *options);

/* In these, each of `pcs` lies inside its call instruction, and `cut` says that the stack goes on.
 */
mm_stack *mm_stack_of(const mm_addr *pcs, unsigned count, bool cut);

/* Drops allocation functions from the top. NULL when --ignore-fn leaves the allocation out. */
mm_stack *mm_allocation_stack(const mm_addr *pcs, unsigned count, bool cut);

/* How many of `pcs` lie inside the call that returns to `caller`; 0 when it is not there. */
unsigned mm_frames_inside(const mm_addr *pcs, unsigned count, mm_addr caller);

/* Takes out the frames that lie in the recorder's own code. Returns how many are left. */
unsigned mm_drop_frames(mm_addr *pcs, unsigned count, mm_addr start, mm_addr end);

/* Its innermost `count` frames. */
mm_stack *mm_stack_shortened(mm_stack *stack, unsigned count);

#endif
