/* Enters each change in its site and its space, and keeps the peak. Every event passes through
   here, so it is all inline. An event is any number of credits and debits, then one balance. */
#ifndef MM_LEDGER_H
#define MM_LEDGER_H

#include "journal.h"
#include "sites.h"
#include "timeline.h"

/* Returns the block's site. A NULL `stack` is one that --ignore-fn leaves out. */
MM_INLINE uint32_t mm_ledger_site(mm_space *space, mm_thread *thread, mm_stack *stack)
{
    return MM_LIKELY(stack) ? mm_site_now(space, thread, stack) : MM_IGNORED_SITE;
}

/* Call first in an event. Returns the total that mm_ledger_balance needs. */
MM_INLINE uint64_t mm_ledger_begin(const mm_space *space, const mm_thread *thread)
{
    mm_phases_charge_region(mm_thread_region(thread));
    return mm_space_total(space);
}

MM_INLINE void mm_ledger_credit(mm_space *space, uint32_t id, uint64_t size, uint64_t extra)
{
    if (MM_UNLIKELY(id == MM_IGNORED_SITE))
        return;
    mm_site *site = mm_site_touch(space, id);
    site->live_bytes += size;
    site->live_blocks++;
    site->allocated += size;
    site->allocations++;
    space->live += size;
    space->blocks++;
    space->extra += extra;
    space->traffic.allocated += size;
    space->traffic.allocations++;
}

/* `blocks` is 1, or for part of a mapping 0, or -1 when that splits it in two. */
MM_INLINE void mm_ledger_debit(mm_space *space, uint32_t id, uint64_t size, uint64_t extra,
                               int blocks)
{
    if (MM_UNLIKELY(id == MM_IGNORED_SITE))
        return;
    mm_site *site = mm_site_touch(space, id);
    site->live_bytes -= size;
    site->live_blocks -= (uint32_t)blocks;
    space->live -= size;
    space->blocks -= (uint64_t)(int64_t)blocks;
    space->extra -= extra;
    space->traffic.freed += size;
}

MM_INLINE void mm_ledger_new_peak(mm_space *space, const mm_thread *thread)
{
    space->peak = (mm_peak){.serial = space->peak.serial + 1,
                            .bytes = space->live,
                            .blocks = space->blocks,
                            .extra = space->extra,
                            .stacks = space->stacks,
                            .at = mm_run.now,
                            .samples_before = mm_timeline.taken,
                            .extent = space->extent,
                            .markers = mm_markers_so_far(),
                            .thread = thread->id,
                            .region = mm_current_region,
                            .interval = mm_current_interval};
    if (MM_UNLIKELY(space->live > space->flush_above))
        mm_journal_growth();
}

MM_INLINE void mm_ledger_balance(mm_space *space, const mm_thread *thread, uint64_t total_before)
{
    uint64_t total = mm_space_total(space);
    if (mm_run.options.time_unit == MM_TIME_BYTES)
        mm_run.now.time += total > total_before ? total - total_before : total_before - total;
    mm_extent_widen(&space->extent, (mm_extent){total, total});
    if (space->live > space->phase_high) {
        space->phase_high = space->live;
        if (space->live > space->peak.bytes)
            mm_ledger_new_peak(space, thread);
    }
    if (MM_UNLIKELY(mm_run.now.time >= mm_timeline.next_time))
        mm_timeline_sample();
}

#endif
