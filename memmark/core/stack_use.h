/* Stack memory, which Massif's total includes with --stacks=yes. It changes on every push. */
#ifndef MM_STACK_USE_H
#define MM_STACK_USE_H

#include "timeline.h"

MM_INLINE void mm_stacks_changed(uint64_t by)
{
    if (mm_run.options.time_unit == MM_TIME_BYTES) {
        mm_run.now.time += by;
        if (MM_UNLIKELY(mm_run.now.time >= mm_timeline.next_time))
            mm_timeline_sample();
    }
}

MM_INLINE void mm_stacks_grow(uint64_t size)
{
    mm_heap.stacks += size;
    mm_heap.extent.high = mm_max(mm_heap.extent.high, mm_space_total(&mm_heap));
    mm_stacks_changed(size);
}

MM_INLINE void mm_stacks_shrink(uint64_t size)
{
    mm_heap.stacks -= size;
    mm_heap.extent.low = mm_min(mm_heap.extent.low, mm_space_total(&mm_heap));
    mm_stacks_changed(size);
}

#endif
