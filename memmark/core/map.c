#include "map.h"

#include "host.h"

static size_t slot_size(const mm_map *map) { return (map->value_words + 1) * sizeof(uint64_t); }

static void copy_slot(const mm_map *map, uint64_t *to, const uint64_t *from)
{
    for (unsigned word = 0; word <= map->value_words; word++)
        to[word] = from[word];
}

static uint64_t *probe(const mm_map *map, uint64_t key)
{
    for (size_t index = mm_mix(key) >> map->shift;; index = (index + 1) & map->mask) {
        uint64_t *slot = mm_map_slot(map, index);
        if (!*slot || *slot == key)
            return slot;
    }
}

static void grow(mm_map *map)
{
    mm_map old = *map;
    map->shift = old.slots ? old.shift - 1 : 60;
    map->mask = UINT64_MAX >> map->shift;
    map->slots = mm_host_alloc((map->mask + 1) * slot_size(map));
    for (size_t index = 0; index < mm_map_slots(&old); index++) {
        const uint64_t *slot = mm_map_slot(&old, index);
        if (*slot)
            copy_slot(map, probe(map, *slot), slot);
    }
    mm_map_clear(&old);
}

uint64_t *mm_map_at(mm_map *map, uint64_t key)
{
    if (map->count * 10 >= mm_map_slots(map) * 7)
        grow(map);
    uint64_t *slot = probe(map, key);
    if (!*slot) {
        *slot = key;
        for (unsigned word = 1; word <= map->value_words; word++)
            slot[word] = 0;
        map->count++;
    }
    return slot + 1;
}

/* Later entries move back into the hole, so that no tombstones lengthen the probes. */
void mm_map_remove(mm_map *map, const uint64_t *value)
{
    size_t hole = (size_t)(value - 1 - map->slots) / (map->value_words + 1);
    for (size_t index = (hole + 1) & map->mask;; index = (index + 1) & map->mask) {
        const uint64_t *slot = mm_map_slot(map, index);
        if (!*slot)
            break;
        size_t home = mm_mix(*slot) >> map->shift;
        if (((index - home) & map->mask) >= ((index - hole) & map->mask)) {
            copy_slot(map, mm_map_slot(map, hole), slot);
            hole = index;
        }
    }
    *mm_map_slot(map, hole) = 0;
    map->count--;
}

void mm_map_clear(mm_map *map)
{
    if (map->slots)
        mm_host_free(map->slots, mm_map_slots(map) * slot_size(map));
    *map = (mm_map)MM_MAP_OF(map->value_words);
}
