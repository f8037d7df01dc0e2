#include "named_spaces.h"

#include "ledger.h"
#include "notes.h"

enum { MAX_SPACES = 1024 };
enum { SIZE, SITE };

static mm_map *map_of(mm_space *space, mm_addr address)
{
    return address ? &space->registered : &space->registered_at_zero;
}

static uint64_t key_of(mm_addr address) { return address ? address : 1; }

static void debit(mm_space *space, const uint64_t *block)
{
    mm_ledger_debit(space, (uint32_t)block[SITE], block[SIZE], 0, 1);
}

void mm_named_alloc(mm_thread *thread, const char *name, mm_addr address, uint64_t size,
                    mm_stack *stack)
{
    if (mm_spaces.count >= MAX_SPACES && !mm_space_if_named(name)) {
        mm_note("blocks in spaces beyond the first %d were left out", MAX_SPACES);
        return;
    }
    mm_space *space = mm_space_named(name);
    uint64_t before = mm_ledger_begin(space, thread);
    uint64_t *block = mm_map_at(map_of(space, address), key_of(address));
    if (block[SITE]) {
        mm_note("a block in space \"%s\" was registered twice, and counted as freed first", name);
        debit(space, block);
    }
    block[SIZE] = size;
    block[SITE] = mm_ledger_site(space, thread, stack);
    mm_ledger_credit(space, (uint32_t)block[SITE], size, 0);
    mm_ledger_balance(space, thread, before);
}

void mm_named_free(mm_thread *thread, const char *name, mm_addr address)
{
    mm_space *space = mm_space_if_named(name);
    const uint64_t *block = space ? mm_map_find(map_of(space, address), key_of(address)) : NULL;
    if (!block) {
        if (address)
            mm_note("a free of an unknown block in space \"%s\" was left out", name);
        return;
    }
    uint64_t before = mm_ledger_begin(space, thread);
    debit(space, block);
    mm_map_remove(map_of(space, address), block);
    mm_ledger_balance(space, thread, before);
}

static void empty(mm_space *space, mm_map *blocks)
{
    for (size_t index = 0; index < mm_map_slots(blocks); index++)
        if (*mm_map_slot(blocks, index))
            debit(space, mm_map_slot(blocks, index) + 1);
    mm_map_clear(blocks);
}

void mm_named_free_all(mm_thread *thread, const char *name)
{
    mm_space *space = mm_space_if_named(name);
    if (!space)
        return;
    uint64_t before = mm_ledger_begin(space, thread);
    empty(space, &space->registered);
    empty(space, &space->registered_at_zero);
    mm_ledger_balance(space, thread, before);
}
