/* The live blocks of the heap, by address. Insert and remove take constant time.

   A hash table would miss the cache on every operation. So a small block is one 32-bit word in a
   shadow of the address space, which has the program's own locality and costs an eighth of the
   memory that it covers. Large blocks, and those that do not fit their word, go to a hash table. */
#ifndef MM_BLOCKS_H
#define MM_BLOCKS_H

#include "map.h"
#include "ranges.h"

typedef struct {
    uint64_t size;
    uint32_t site; /* never 0 */
} mm_block;

enum {
    MM_GRANULE_BITS = 5, /* glibc starts at most one block in 32 bytes */
    MM_LEAF_BITS = 14,
    MM_SMALL_SIZE_BITS = 10,
    MM_SMALL_SITE_BITS = 20,
    MM_RECENT_LEAVES = 4096
};

typedef struct {
    struct {
        uint64_t key;
        uint32_t *words;
    } recent[MM_RECENT_LEAVES];
    mm_map leaves, others;
    bool ordered; /* whether `others` is mirrored in `in_order` */
    mm_range *in_order;
} mm_blocks;

/* `blocks` starts as zeros. */
void mm_blocks_init(mm_blocks *blocks);

/* Whether `address` lies inside a live block. From its first use, large blocks cost logarithmic
   time. */
bool mm_blocks_hold(mm_blocks *blocks, mm_addr address);

uint32_t *mm_blocks_leaf(mm_blocks *blocks, mm_addr address, bool create);
void mm_blocks_insert_other(mm_blocks *blocks, mm_addr address, mm_block block);
bool mm_blocks_remove_other(mm_blocks *blocks, mm_addr address, mm_block *out);

MM_INLINE uint64_t mm_leaf_key(mm_addr address) { return (address >> MM_LEAF_BITS) + 1; }

MM_INLINE uint32_t *mm_shadow_word(mm_blocks *blocks, mm_addr address, bool create)
{
    uint64_t key = mm_leaf_key(address);
    uint32_t *words = MM_LIKELY(blocks->recent[key % MM_RECENT_LEAVES].key == key)
                          ? blocks->recent[key % MM_RECENT_LEAVES].words
                          : mm_blocks_leaf(blocks, address, create);
    return words ? words + (address % (1 << MM_LEAF_BITS) >> MM_GRANULE_BITS) : NULL;
}

/* A word holds the site, the size, and in two bits the block's offset in its granule. */
MM_INLINE mm_addr mm_word_offset(uint32_t word) { return (mm_addr)(word & 3) * 8; }

MM_INLINE mm_block mm_word_block(uint32_t word)
{
    return (mm_block){(word >> 2) % (1 << MM_SMALL_SIZE_BITS), word >> (2 + MM_SMALL_SIZE_BITS)};
}

MM_INLINE bool mm_word_starts_at(uint32_t word, mm_addr address)
{
    return word && mm_word_offset(word) == address % (1 << MM_GRANULE_BITS);
}

/* Forgets the block at `address` and hands it back in `*out`. False when none starts there. */
MM_INLINE bool mm_blocks_remove(mm_blocks *blocks, mm_addr address, mm_block *out)
{
    uint32_t *word = mm_shadow_word(blocks, address, false);
    if (MM_LIKELY(word && mm_word_starts_at(*word, address))) {
        *out = mm_word_block(*word);
        *word = 0;
        return true;
    }
    return mm_blocks_remove_other(blocks, address, out);
}

/* True when this replaces a block whose free was never seen, which `*replaced` then holds. A block
   in the hash table is not looked for when the new one goes into the shadow. */
MM_INLINE bool mm_blocks_insert(mm_blocks *blocks, mm_addr address, mm_block block,
                                mm_block *replaced)
{
    if (MM_LIKELY(
            !(address % 8 | block.size >> MM_SMALL_SIZE_BITS | block.site >> MM_SMALL_SITE_BITS))) {
        uint32_t *word = mm_shadow_word(blocks, address, true);
        if (MM_LIKELY(!*word)) {
            *word = block.site << (2 + MM_SMALL_SIZE_BITS) | (uint32_t)block.size << 2 |
                    (uint32_t)(address / 8 % 4);
            return false;
        }
    }
    bool found = mm_blocks_remove(blocks, address, replaced);
    mm_blocks_insert_other(blocks, address, block);
    return found;
}

#endif
