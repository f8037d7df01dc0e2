/* The spaces and their running totals. Space 0 is the heap. */
#ifndef MM_SPACES_H
#define MM_SPACES_H

#include "map.h"
#include "run.h"

enum {
    /* A peak is written when it has grown by this share and this much, so that a killed run's is
       within 5% + 1 MB of the true one. */
    MM_GROWTH_SHARE = 25,
    MM_GROWTH_BYTES = 900000
};

typedef struct {
    uint64_t allocated, allocations, freed;
} mm_traffic;

/* The lowest and highest of a figure since the last snapshot. */
typedef struct {
    uint64_t low, high;
} mm_extent;

MM_INLINE void mm_extent_widen(mm_extent *extent, mm_extent by)
{
    extent->low = mm_min(extent->low, by.low);
    extent->high = mm_max(extent->high, by.high);
}

typedef struct {
    uint64_t serial; /* goes up at each new peak */
    uint64_t bytes, blocks, extra, stacks;
    mm_clocks at;
    uint64_t samples_before;
    mm_extent extent;
    uint32_t markers, thread, region, interval;
} mm_peak;

typedef struct {
    uint64_t live, blocks;
    uint64_t extra, stacks; /* as Massif counts them; 0 outside the heap */
    mm_traffic traffic;
    mm_extent extent;     /* of live + extra + stacks */
    uint64_t phase_high;  /* the most live since a phase last began or ended */
    uint64_t flush_above; /* a peak above this must reach the file at once */
    mm_peak peak;
    uint64_t written_peak;
    mm_traffic settled; /* what the phases have been charged with */
    mm_ids changed;     /* sites that may differ from the file */
    mm_ids spare_sites;
    /* A named space's blocks: address to size and site. 0 is no key, so it has a map to itself. */
    mm_map registered, registered_at_zero;
    uint32_t id, name;
    uint16_t defined_in;
} mm_space;

typedef MM_VECTOR(mm_space *) mm_space_list;
extern mm_space_list mm_spaces;
extern mm_space mm_heap;

MM_INLINE uint64_t mm_space_total(const mm_space *space)
{
    return space->live + space->extra + space->stacks;
}

void mm_spaces_init(void);

/* NULL when there is none. */
mm_space *mm_space_if_named(const char *name);

/* Makes the space if it is new. */
mm_space *mm_space_named(const char *name);

/* In a forked child: the blocks stay, and the history goes. */
void mm_spaces_restart(void);

#endif
