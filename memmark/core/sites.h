/* What each site holds: now, at its space's peak, and as far as the file knows.

   A site is a stack, a context and a birth interval. Two rules keep every event in constant time.
   A site that changes after a new peak first saves what it held at that peak; so its share of the
   peak is the saved figure if it has changed since, and its live one otherwise. And a site that
   changes joins its space's list, so that writing costs only what has changed. */
#ifndef MM_SITES_H
#define MM_SITES_H

#include "phases.h"
#include "run.h"
#include "stacks.h"
#include "threads.h"

typedef struct {
    uint32_t space, thread, region, interval;
} mm_context;

typedef struct {
    uint64_t bytes;
    uint32_t blocks;
} mm_holding;

enum {
    MM_IGNORED_SITE = 1, /* for blocks that --ignore-fn leaves out; it has no figures */
    MM_FIRST_SITE,
    MM_SITE_CHUNK_BITS = 7
};

typedef struct {
    uint64_t live_bytes, saved_bytes, saved_for_peak;
    uint32_t live_blocks, saved_blocks;
    uint64_t allocated, allocations, short_lived; /* handed on to the next birth's site */
    uint32_t birth;                               /* an mm_run.interval */
    bool in_changed, in_holders;
    bool retired;  /* a later birth has taken its place, so it is reused once it is empty */
    uint8_t depth; /* its stack's, to spare trees a cache miss */
    uint64_t written_bytes;
    uint32_t written_blocks;
    uint32_t context, id_in_file;
    mm_stack *stack;
} mm_site;

typedef MM_VECTOR(mm_site *) mm_site_chunks;
extern mm_site_chunks mm_sites;
extern uint32_t mm_site_limit; /* above every id */

MM_INLINE mm_site *mm_site_at(uint32_t id)
{
    return &mm_sites.items[id >> MM_SITE_CHUNK_BITS][id % (1 << MM_SITE_CHUNK_BITS)];
}

MM_INLINE bool mm_site_is_inherited(const mm_site *site)
{
    return site->birth < mm_run.first_interval;
}

const mm_context *mm_context_at(uint32_t id);
uint32_t mm_context_now(const mm_space *space, const mm_thread *thread);
uint32_t mm_site_find(mm_space *space, mm_stack *stack, uint32_t context);
void mm_site_list_change(mm_space *space, uint32_t id);

/* The site for a block that `thread` allocates now. */
MM_INLINE uint32_t mm_site_now(mm_space *space, mm_thread *thread, mm_stack *stack)
{
    if (space != &mm_heap)
        return mm_site_find(space, stack, mm_context_now(space, thread));
    if (MM_UNLIKELY(thread->context_generation != mm_run.phase_generation)) {
        thread->context_generation = mm_run.phase_generation;
        thread->heap_context = mm_context_now(space, thread);
    }
    if (MM_LIKELY(stack->context == thread->heap_context &&
                  mm_site_at(stack->site)->birth == mm_run.interval))
        return stack->site;
    return mm_site_find(space, stack, thread->heap_context);
}

/* Call before changing what the site holds. */
MM_INLINE mm_site *mm_site_touch(mm_space *space, uint32_t id)
{
    mm_site *site = mm_site_at(id);
    if (site->saved_for_peak != space->peak.serial) {
        site->saved_for_peak = space->peak.serial;
        site->saved_bytes = site->live_bytes;
        site->saved_blocks = site->live_blocks;
    }
    if (MM_UNLIKELY(!site->in_changed))
        mm_site_list_change(space, id);
    return site;
}

typedef enum { MM_NOW, MM_AT_PEAK } mm_moment;

MM_INLINE mm_holding mm_site_holding(const mm_space *space, const mm_site *site, mm_moment moment)
{
    if (moment == MM_AT_PEAK && site->saved_for_peak == space->peak.serial)
        return (mm_holding){site->saved_bytes, site->saved_blocks};
    return (mm_holding){site->live_bytes, site->live_blocks};
}

/* Heap sites, among them all that hold something now or did at a peak not yet written. */
const mm_ids *mm_heap_holders(void);

/* At least as many as that would give. */
uint32_t mm_heap_holder_count(void);

/* Takes a site whose live figures are written off its space's `changed` list. */
void mm_site_written(mm_space *space, uint32_t id);

/* Call before a forked child first writes: its file has none of its parent's sites. Until then no
   site is touched for the fork's sake, since most children only go on to exec. */
void mm_sites_inherit(void);

#endif
