#include "sites.h"

#include "intern.h"

mm_site_chunks mm_sites;
uint32_t mm_site_limit = MM_FIRST_SITE;

static mm_interner contexts;
static mm_ids holders;

/* The newest site of each stack and context, but for the pair that the stack itself remembers.
   Most stacks have one context, and never come here. */
static mm_map newest = MM_MAP_OF(1);

const mm_context *mm_context_at(uint32_t id) { return mm_interned_bytes(&contexts, id); }

uint32_t mm_context_now(const mm_space *space, const mm_thread *thread)
{
    mm_context context = {space->id, thread->id, mm_thread_region(thread), mm_current_interval};
    return mm_intern(&contexts, &context, sizeof context);
}

static uint32_t new_site(mm_space *space, mm_stack *stack, uint32_t context)
{
    mm_ids *spare = &space->spare_sites;
    uint32_t id = spare->count ? spare->items[--spare->count] : mm_site_limit++;
    if (id >> MM_SITE_CHUNK_BITS == mm_sites.count)
        MM_PUSH(mm_sites, mm_permanent(sizeof(mm_site) << MM_SITE_CHUNK_BITS));
    mm_site *site = mm_site_at(id);
    *site = (mm_site){.stack = stack,
                      .depth = stack->count,
                      .context = context,
                      .birth = mm_run.interval,
                      .in_holders = site->in_holders};
    return id;
}

/* The site of the current interval that follows on from `id`. */
static uint32_t reborn(mm_space *space, uint32_t id)
{
    mm_site *old = mm_site_at(id);
    if (mm_site_is_inherited(old))
        old->allocated = old->allocations = old->short_lived = 0;
    if (!old->live_blocks && !old->in_changed) {
        old->birth = mm_run.interval;
        old->id_in_file = 0;
        return id;
    }
    uint32_t next = new_site(space, old->stack, old->context);
    mm_site *site = mm_site_at(next);
    site->allocated = old->allocated;
    site->allocations = old->allocations;
    site->short_lived = old->short_lived;
    old->allocated = old->allocations = old->short_lived = 0;
    old->retired = true;
    return next;
}

static uint64_t pair_of(const mm_stack *stack, uint32_t context)
{
    return (uint64_t)stack->id << 32 | context;
}

/* 0 when there is none. */
static uint32_t newest_site(const mm_stack *stack, uint32_t context)
{
    if (!stack->context || stack->context == context)
        return stack->site;
    const uint64_t *known = mm_map_find(&newest, pair_of(stack, context));
    return known ? (uint32_t)*known : 0;
}

uint32_t mm_site_find(mm_space *space, mm_stack *stack, uint32_t context)
{
    if (stack->context != context) {
        uint32_t known = newest_site(stack, context);
        if (stack->context)
            *mm_map_at(&newest, pair_of(stack, stack->context)) = stack->site;
        stack->context = context;
        stack->site = known ? known : new_site(space, stack, context);
    }
    if (mm_site_at(stack->site)->birth != mm_run.interval)
        stack->site = reborn(space, stack->site);
    return stack->site;
}

void mm_site_list_change(mm_space *space, uint32_t id)
{
    mm_site *site = mm_site_at(id);
    site->in_changed = true;
    MM_PUSH(space->changed, id);
    if (space == &mm_heap && !site->in_holders) {
        site->in_holders = true;
        MM_PUSH(holders, id);
    }
}

const mm_ids *mm_heap_holders(void)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < holders.count; i++) {
        mm_site *site = mm_site_at(holders.items[i]);
        site->in_holders = site->live_blocks || site->in_changed;
        if (site->in_holders)
            holders.items[kept++] = holders.items[i];
    }
    holders.count = kept;
    return &holders;
}

uint32_t mm_heap_holder_count(void) { return holders.count; }

void mm_site_written(mm_space *space, uint32_t id)
{
    mm_site *site = mm_site_at(id);
    site->in_changed = false;
    if (!site->retired || site->live_blocks)
        return;
    /* A block may be freed after a marker, and still before its thread's next allocation. */
    if (site->short_lived)
        mm_site_at(newest_site(site->stack, site->context))->short_lived += site->short_lived;
    site->short_lived = 0;
    MM_PUSH(space->spare_sites, id);
}

void mm_sites_inherit(void)
{
    for (uint32_t id = MM_FIRST_SITE; id < mm_site_limit; id++) {
        mm_site *site = mm_site_at(id);
        if (!mm_site_is_inherited(site))
            continue;
        site->allocated = site->allocations = site->short_lived = 0;
        site->written_bytes = site->written_blocks = site->id_in_file = 0;
        if (site->live_blocks)
            mm_site_touch(mm_spaces.items[mm_context_at(site->context)->space], id);
    }
}
