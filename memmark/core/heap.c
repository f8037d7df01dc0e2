#include "heap.h"

#include "ledger.h"
#include "notes.h"

static mm_blocks blocks;

void mm_heap_init(void) { mm_blocks_init(&blocks); }

MM_INLINE uint64_t extra_for(uint64_t size)
{
    return mm_run.options.heap_admin + (-size & (mm_run.options.alignment - 1));
}

MM_INLINE void debit(mm_block block)
{
    mm_ledger_debit(&mm_heap, block.site, block.size, extra_for(block.size), 1);
}

MM_INLINE void add(mm_thread *thread, mm_addr address, mm_block block)
{
    mm_block replaced;
    if (MM_UNLIKELY(mm_blocks_insert(&blocks, address, block, &replaced)))
        debit(replaced);
    mm_ledger_credit(&mm_heap, block.site, block.size, extra_for(block.size));
    thread->last_block = address;
}

MM_INLINE void retire(const mm_thread *thread, mm_addr address, mm_block block)
{
    debit(block);
    if (address == thread->last_block && block.site != MM_IGNORED_SITE)
        mm_site_at(block.site)->short_lived++;
}

void mm_heap_alloc(mm_thread *thread, mm_addr address, uint64_t size, mm_stack *stack)
{
    uint64_t before = mm_ledger_begin(&mm_heap, thread);
    add(thread, address, (mm_block){size, mm_ledger_site(&mm_heap, thread, stack)});
    mm_ledger_balance(&mm_heap, thread, before);
}

bool mm_heap_free(mm_thread *thread, mm_addr address)
{
    mm_block block;
    if (MM_UNLIKELY(!mm_blocks_remove(&blocks, address, &block)))
        return false;
    uint64_t before = mm_ledger_begin(&mm_heap, thread);
    retire(thread, address, block);
    mm_ledger_balance(&mm_heap, thread, before);
    return true;
}

mm_held mm_heap_hold(mm_addr address)
{
    mm_held held = {.address = address};
    if (address && !mm_blocks_remove(&blocks, address, &held.block))
        mm_heap_note_unknown_free();
    return held;
}

/* As in Massif, a resize neither starts nor stops a block's being ignored. */
static mm_stack *stack_after_resize(mm_held held, mm_stack *stack)
{
    if (held.block.site == MM_IGNORED_SITE)
        return NULL;
    return stack || !held.block.site ? stack : mm_site_at(held.block.site)->stack;
}

void mm_heap_resize(mm_thread *thread, mm_held held, mm_addr address, uint64_t size,
                    mm_stack *stack)
{
    uint64_t before = mm_ledger_begin(&mm_heap, thread);
    stack = stack_after_resize(held, stack);
    if (held.block.site)
        retire(thread, held.address, held.block);
    if (address)
        add(thread, address, (mm_block){size, mm_ledger_site(&mm_heap, thread, stack)});
    mm_ledger_balance(&mm_heap, thread, before);
}

void mm_heap_put_back(mm_held held)
{
    mm_block replaced;
    if (held.block.site)
        mm_blocks_insert(&blocks, held.address, held.block, &replaced);
}

bool mm_heap_holds(mm_addr address) { return mm_blocks_hold(&blocks, address); }

bool mm_heap_has(mm_addr address)
{
    mm_held held = {.address = address};
    bool live = mm_blocks_remove(&blocks, address, &held.block);
    mm_heap_put_back(held);
    return live;
}

void mm_heap_note_unknown_free(void)
{
    mm_note("a free of an unknown heap block (a double free, a wild pointer, or an allocator that "
            "is not watched) was left out");
}
