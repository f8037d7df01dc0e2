#include "pools.h"

#include "heap.h"
#include "ledger.h"
#include "notes.h"

typedef struct {
    mm_range *blocks;
    bool frees_inner;
} block_set;

static block_set custom_heap, custom_inner;
static mm_map pools = MM_MAP_OF(1);

static mm_space *space_of(const block_set *set)
{
    return set == &custom_heap ? &mm_heap : mm_space_named("pool");
}

/* Massif counts no rounding for a custom allocator's blocks. */
static uint64_t extra_in(const block_set *set)
{
    return set == &custom_heap ? mm_run.options.heap_admin : 0;
}

static void take_out(block_set *set, mm_addr address)
{
    const mm_range *block = mm_ranges_starting_at(set->blocks, address);
    if (block) {
        mm_ledger_debit(space_of(set), block->site, block->size, extra_in(set), 1);
        mm_ranges_remove(&set->blocks, address);
    }
}

/* One event: the block at `from` goes, and one comes at `to`. Either may be 0. */
static void replace(mm_thread *thread, block_set *set, mm_addr from, mm_addr to, uint64_t size,
                    mm_stack *stack)
{
    mm_space *space = space_of(set);
    uint64_t before = mm_ledger_begin(space, thread);
    if (from)
        take_out(set, from);
    if (to) {
        take_out(set, to);
        uint32_t site = mm_ledger_site(space, thread, stack);
        mm_ranges_add(&set->blocks, to, size, site);
        mm_ledger_credit(space, site, size, extra_in(set));
    }
    mm_ledger_balance(space, thread, before);
}

static void free_between(mm_thread *thread, block_set *set, mm_addr start, mm_addr end)
{
    const mm_range *block;
    while ((block = mm_ranges_first_from(set->blocks, start)) && block->start < end)
        replace(thread, set, block->start, 0, 0, NULL);
}

static block_set *custom_set_with(mm_addr address)
{
    if (mm_ranges_starting_at(custom_inner.blocks, address))
        return &custom_inner;
    if (mm_ranges_starting_at(custom_heap.blocks, address))
        return &custom_heap;
    return NULL;
}

void mm_custom_alloc(mm_thread *thread, mm_addr address, uint64_t size, mm_stack *stack)
{
    bool inner = mm_heap_holds(address) || mm_ranges_holding(custom_heap.blocks, address);
    replace(thread, inner ? &custom_inner : &custom_heap, 0, address, size, stack);
}

void mm_custom_resize(mm_thread *thread, mm_addr address, uint64_t size, mm_stack *stack)
{
    block_set *set = custom_set_with(address);
    if (set)
        replace(thread, set, address, address, size, stack);
    else if (mm_heap_has(address))
        mm_heap_resize(thread, mm_heap_hold(address), address, size, stack);
    else
        mm_note("a RESIZEINPLACE of an unknown block was left out");
}

void mm_custom_free(mm_thread *thread, mm_addr address)
{
    block_set *set = custom_set_with(address);
    if (set)
        replace(thread, set, address, 0, 0, NULL);
    else if (address)
        mm_note("a FREELIKE free of an unknown block was left out");
}

/* A pool may be named by any word, but 0 is no key. */
static uint64_t key_of(mm_addr pool) { return pool ? pool : UINT64_MAX; }

static block_set *pool_at(mm_addr pool)
{
    uint64_t *set = mm_map_at(&pools, key_of(pool));
    if (!*set)
        *set = (uintptr_t)mm_host_alloc(sizeof(block_set));
    return (block_set *)*set;
}

static void forget_pool(mm_addr pool)
{
    const uint64_t *set = mm_map_find(&pools, key_of(pool));
    mm_host_free((block_set *)*set, sizeof(block_set));
    mm_map_remove(&pools, set);
}

void mm_pool_create(mm_addr pool, bool frees_inner) { pool_at(pool)->frees_inner = frees_inner; }

void mm_pool_destroy(mm_thread *thread, mm_addr pool)
{
    for (const block_set *set = pool_at(pool); set->blocks;)
        mm_pool_free(thread, pool, set->blocks->start);
    forget_pool(pool);
}

void mm_pool_move(mm_addr pool, mm_addr to)
{
    block_set moved = *pool_at(pool);
    forget_pool(pool);
    *pool_at(to) = moved;
}

void mm_pool_alloc(mm_thread *thread, mm_addr pool, mm_addr address, uint64_t size, mm_stack *stack)
{
    replace(thread, pool_at(pool), 0, address, size, stack);
}

static const mm_range *block_in(mm_addr pool, mm_addr address)
{
    const mm_range *block = mm_ranges_starting_at(pool_at(pool)->blocks, address);
    if (!block)
        mm_note("a MEMPOOL free or change of an unknown block was left out");
    return block;
}

void mm_pool_free(mm_thread *thread, mm_addr pool, mm_addr address)
{
    const mm_range *block = block_in(pool, address);
    if (!block)
        return;
    if (pool_at(pool)->frees_inner) {
        free_between(thread, &custom_inner, address, address + block->size);
        free_between(thread, &custom_heap, address, address + block->size);
    }
    replace(thread, pool_at(pool), address, 0, 0, NULL);
}

void mm_pool_change(mm_thread *thread, mm_addr pool, mm_addr from, mm_addr to, uint64_t size)
{
    const mm_range *block = block_in(pool, from);
    if (block)
        replace(thread, pool_at(pool), from, to, size,
                block->site == MM_IGNORED_SITE ? NULL : mm_site_at(block->site)->stack);
}

static void shrink(mm_thread *thread, block_set *set, mm_range block, mm_addr start, mm_addr end)
{
    mm_space *space = space_of(set);
    uint64_t before = mm_ledger_begin(space, thread);
    mm_ranges_remove(&set->blocks, block.start);
    take_out(set, start);
    mm_ranges_add(&set->blocks, start, end - start, block.site);
    mm_ledger_debit(space, block.site, block.size - (end - start), 0, 0);
    mm_ledger_balance(space, thread, before);
}

void mm_pool_trim(mm_thread *thread, mm_addr pool, mm_addr start, uint64_t size)
{
    block_set *set = pool_at(pool);
    mm_addr end = start + size;
    const mm_range *block = mm_ranges_holding(set->blocks, start);
    if (size && block)
        shrink(thread, set, *block, start, mm_min(block->start + block->size, end));
    block = mm_ranges_holding(set->blocks, end);
    if (block && block->start >= start && block->start < end)
        shrink(thread, set, *block, block->start, end);
    free_between(thread, set, 0, start);
    free_between(thread, set, end, UINTPTR_MAX);
}
