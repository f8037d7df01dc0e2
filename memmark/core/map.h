/* A hash table from a word other than 0 to a fixed number of words. Operations take constant time.
   A pointer to a value lasts until the next insertion or removal. */
#ifndef MM_MAP_H
#define MM_MAP_H

#include "base.h"

typedef struct {
    uint64_t *slots; /* each is a key, then its value */
    size_t mask, count;
    unsigned shift, value_words;
} mm_map;

#define MM_MAP_OF(words)       \
    {                          \
        .value_words = (words) \
    }

MM_INLINE uint64_t *mm_map_slot(const mm_map *map, size_t index)
{
    return map->slots + index * (map->value_words + 1);
}

/* The number of slots, for iteration. A slot whose key is 0 is empty. */
MM_INLINE size_t mm_map_slots(const mm_map *map) { return map->slots ? map->mask + 1 : 0; }

MM_INLINE uint64_t *mm_map_find(const mm_map *map, uint64_t key)
{
    if (MM_UNLIKELY(!map->count))
        return NULL;
    for (size_t index = mm_mix(key) >> map->shift;; index = (index + 1) & map->mask) {
        uint64_t *slot = mm_map_slot(map, index);
        if (!*slot)
            return NULL;
        if (*slot == key)
            return slot + 1;
    }
}

/* The value of `key`, which is added with a value of zeros if it is new. */
uint64_t *mm_map_at(mm_map *map, uint64_t key);

/* Removes the entry whose value is at `value`. */
void mm_map_remove(mm_map *map, const uint64_t *value);

void mm_map_clear(mm_map *map);

#endif
