/* Blocks in address order, for questions that a hash table cannot answer: which block holds this
   address, and which lie in this range. Operations take logarithmic time. NULL is the empty set. */
#ifndef MM_RANGES_H
#define MM_RANGES_H

#include "base.h"

typedef struct mm_range {
    mm_addr start;
    uint64_t size;
    uint32_t site;
    struct mm_range *lower, *higher;
} mm_range;

/* No range may start at `start` yet. */
void mm_ranges_add(mm_range **set, mm_addr start, uint64_t size, uint32_t site);

/* Forgets the range that starts at `start`, which must exist. */
void mm_ranges_remove(mm_range **set, mm_addr start);

/* Each gives NULL when there is none. A range stays in place until it is removed. */
mm_range *mm_ranges_first_from(mm_range *set, mm_addr address);
mm_range *mm_ranges_starting_at(mm_range *set, mm_addr address);
mm_range *mm_ranges_holding(mm_range *set, mm_addr address);

#endif
