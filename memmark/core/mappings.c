#include "mappings.h"

#include "ledger.h"
#include "ranges.h"

static mm_range *mappings, *reservations;

static mm_space *mapped_space(void)
{
    return mm_run.options.pages_as_heap ? &mm_heap : mm_space_named("mmap");
}

typedef struct {
    mm_addr start;
    uint64_t size;
    uint32_t site;
    int ends_left; /* of the range that it was cut from */
} piece;

/* Cuts the first piece that lies in the given range out of `set`. False when there is none. */
static bool cut_piece(mm_range **set, mm_addr start, uint64_t size, piece *out)
{
    mm_addr end = start + size;
    const mm_range *found = mm_ranges_holding(*set, start);
    if (!found)
        found = mm_ranges_first_from(*set, start);
    if (!size || !found || found->start >= end)
        return false;
    mm_range cut = *found;
    mm_addr cut_end = cut.start + cut.size;
    mm_ranges_remove(set, cut.start);
    if (cut.start < start)
        mm_ranges_add(set, cut.start, start - cut.start, cut.site);
    if (cut_end > end)
        mm_ranges_add(set, end, cut_end - end, cut.site);
    out->start = mm_max(cut.start, start);
    out->size = mm_min(cut_end, end) - out->start;
    out->site = cut.site;
    out->ends_left = (cut.start < start) + (cut_end > end);
    return true;
}

static void unreserve(mm_addr start, uint64_t size)
{
    for (piece cut; cut_piece(&reservations, start, size, &cut);)
        continue;
}

static void unmap(mm_space *space, mm_addr start, uint64_t size)
{
    for (piece cut; cut_piece(&mappings, start, size, &cut);)
        mm_ledger_debit(space, cut.site, cut.size, 0, 1 - cut.ends_left);
}

/* One event: the first range goes, and the second comes. Either may be empty. */
static void change(mm_thread *thread, mm_addr from, uint64_t from_size, mm_addr to,
                   uint64_t to_size, mm_stack *stack)
{
    unreserve(from, from_size);
    unreserve(to, to_size);
    if (!mappings && !to_size)
        return;
    mm_space *space = mapped_space();
    uint64_t before = mm_ledger_begin(space, thread);
    unmap(space, from, from_size);
    unmap(space, to, to_size);
    if (to_size) {
        uint32_t site = mm_ledger_site(space, thread, stack);
        mm_ranges_add(&mappings, to, to_size, site);
        mm_ledger_credit(space, site, to_size, 0);
    }
    mm_ledger_balance(space, thread, before);
}

void mm_mapping_add(mm_thread *thread, mm_addr start, uint64_t size, mm_stack *stack)
{
    change(thread, 0, 0, start, size, stack);
}

void mm_mapping_remove(mm_thread *thread, mm_addr start, uint64_t size)
{
    change(thread, start, size, 0, 0, NULL);
}

void mm_mapping_reserve(mm_thread *thread, mm_addr start, uint64_t size)
{
    mm_mapping_remove(thread, start, size);
    mm_ranges_add(&reservations, start, size, 0);
}

void mm_mapping_commit(mm_thread *thread, mm_addr start, uint64_t size, mm_stack *stack)
{
    for (piece cut; cut_piece(&reservations, start, size, &cut);)
        mm_mapping_add(thread, cut.start, cut.size, stack);
}

void mm_mapping_move(mm_thread *thread, mm_addr from, uint64_t from_size, mm_addr to,
                     uint64_t to_size, mm_stack *stack)
{
    if (mm_ranges_holding(mappings, from)) {
        change(thread, from, from_size, to, to_size, stack);
    } else if (mm_ranges_holding(reservations, from)) {
        unreserve(from, from_size);
        mm_mapping_reserve(thread, to, to_size);
    } else {
        mm_mapping_remove(thread, to, to_size);
    }
}
