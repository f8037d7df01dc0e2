/* Address ranges that are added in any order, sorted once, and then searched. */
#ifndef MM_ADDRESS_INDEX_H
#define MM_ADDRESS_INDEX_H

#include "core/memory.h"

typedef struct {
    mm_addr start, end;
    uint64_t value;
} mm_indexed;

typedef MM_VECTOR(mm_indexed) mm_address_index;

/* Among ranges with one start, that with the highest value is the one found. */
void mm_index_sort(mm_address_index *index);

/* The last range that starts at or before `address`, if it holds it; otherwise NULL. */
const mm_indexed *mm_index_find(const mm_address_index *index, mm_addr address);

#endif
