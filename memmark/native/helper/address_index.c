#include "address_index.h"

#include <stdlib.h>

static int compare(const void *left, const void *right)
{
    const mm_indexed *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

void mm_index_sort(mm_address_index *index)
{
    if (index->count)
        qsort(index->items, index->count, sizeof *index->items, compare);
}

const mm_indexed *mm_index_find(const mm_address_index *index, mm_addr address)
{
    uint32_t low = 0, high = index->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (index->items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low && address < index->items[low - 1].end ? &index->items[low - 1] : NULL;
}
