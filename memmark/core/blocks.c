#include "blocks.h"

#include "memory.h"

enum { GRANULE = 1 << MM_GRANULE_BITS, LEAF_WORDS = 1 << (MM_LEAF_BITS - MM_GRANULE_BITS) };

void mm_blocks_init(mm_blocks *blocks)
{
    blocks->leaves.value_words = 1;
    blocks->others.value_words = 2;
}

uint32_t *mm_blocks_leaf(mm_blocks *blocks, mm_addr address, bool create)
{
    uint64_t key = mm_leaf_key(address);
    uint64_t *leaf = mm_map_find(&blocks->leaves, key);
    if (!leaf) {
        if (!create)
            return NULL;
        leaf = mm_map_at(&blocks->leaves, key);
        *leaf = (uintptr_t)mm_permanent(LEAF_WORDS * sizeof(uint32_t));
    }
    blocks->recent[key % MM_RECENT_LEAVES].key = key;
    return blocks->recent[key % MM_RECENT_LEAVES].words = (uint32_t *)*leaf;
}

void mm_blocks_insert_other(mm_blocks *blocks, mm_addr address, mm_block block)
{
    uint64_t *value = mm_map_at(&blocks->others, address);
    value[0] = block.size;
    value[1] = block.site;
    if (blocks->ordered)
        mm_ranges_add(&blocks->in_order, address, block.size, 0);
}

bool mm_blocks_remove_other(mm_blocks *blocks, mm_addr address, mm_block *out)
{
    const uint64_t *value = mm_map_find(&blocks->others, address);
    if (!value)
        return false;
    *out = (mm_block){value[0], (uint32_t)value[1]};
    mm_map_remove(&blocks->others, value);
    if (blocks->ordered)
        mm_ranges_remove(&blocks->in_order, address);
    return true;
}

static bool shadow_holds(mm_blocks *blocks, mm_addr address)
{
    for (mm_addr back = 0; back <= mm_min(address, 1 << MM_SMALL_SIZE_BITS); back += GRANULE) {
        mm_addr granule = (address - back) / GRANULE * GRANULE;
        const uint32_t *word = mm_shadow_word(blocks, granule, false);
        if (word && *word && address - granule - mm_word_offset(*word) < mm_word_block(*word).size)
            return true;
    }
    return false;
}

bool mm_blocks_hold(mm_blocks *blocks, mm_addr address)
{
    if (!blocks->ordered) {
        blocks->ordered = true;
        for (size_t index = 0; index < mm_map_slots(&blocks->others); index++) {
            const uint64_t *slot = mm_map_slot(&blocks->others, index);
            if (slot[0])
                mm_ranges_add(&blocks->in_order, slot[0], slot[1], 0);
        }
    }
    return mm_ranges_holding(blocks->in_order, address) || shadow_holds(blocks, address);
}
