/* A treap whose priorities are a hash of the address. */
#include "ranges.h"

#include "memory.h"

static mm_range *spare;

static uint64_t priority(mm_addr start)
{
    uint64_t mixed = mm_mix(start);
    return mm_mix(mixed ^ mixed >> 29);
}

static mm_range **toward(mm_range *range, mm_addr start)
{
    return start < range->start ? &range->lower : &range->higher;
}

void mm_ranges_add(mm_range **set, mm_addr start, uint64_t size, uint32_t site)
{
    mm_range *added = spare ? spare : mm_permanent(sizeof *added);
    spare = added->lower;
    *added = (mm_range){.start = start, .size = size, .site = site};

    while (*set && priority((*set)->start) > priority(start))
        set = toward(*set, start);
    mm_range *rest = *set, **lower = &added->lower, **higher = &added->higher;
    *set = added;
    while (rest) {
        if (rest->start < start) {
            *lower = rest;
            lower = &rest->higher;
            rest = rest->higher;
        } else {
            *higher = rest;
            higher = &rest->lower;
            rest = rest->lower;
        }
    }
    *lower = *higher = NULL;
}

void mm_ranges_remove(mm_range **set, mm_addr start)
{
    while ((*set)->start != start)
        set = toward(*set, start);
    mm_range *removed = *set, *lower = removed->lower, *higher = removed->higher;
    while (lower && higher) {
        if (priority(lower->start) > priority(higher->start)) {
            *set = lower;
            set = &lower->higher;
            lower = lower->higher;
        } else {
            *set = higher;
            set = &higher->lower;
            higher = higher->lower;
        }
    }
    *set = lower ? lower : higher;
    removed->lower = spare;
    spare = removed;
}

mm_range *mm_ranges_first_from(mm_range *set, mm_addr address)
{
    mm_range *first = NULL;
    while (set) {
        if (set->start >= address)
            first = set;
        set = set->start >= address ? set->lower : set->higher;
    }
    return first;
}

mm_range *mm_ranges_starting_at(mm_range *set, mm_addr address)
{
    while (set && set->start != address)
        set = *toward(set, address);
    return set;
}

mm_range *mm_ranges_holding(mm_range *set, mm_addr address)
{
    mm_range *last = NULL;
    for (; set; set = *toward(set, address))
        if (set->start <= address)
            last = set;
    return last && address - last->start < last->size ? last : NULL;
}
