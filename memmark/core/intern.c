#include "intern.h"

static mm_interner strings;

static uint64_t hash_of(const unsigned char *bytes, size_t size)
{
    uint64_t hash = size;
    for (; size >= 8; size -= 8, bytes += 8) {
        uint64_t word;
        __builtin_memcpy(&word, bytes, 8);
        hash = mm_mix(hash ^ word);
        hash ^= hash >> 32;
    }
    while (size--)
        hash = mm_mix(hash ^ *bytes++);
    return hash | 1;
}

static uint32_t search(const mm_interner *interner, uint32_t id, const void *bytes, size_t size)
{
    while (id) {
        const mm_interned *entry = &interner->entries.items[id - 1];
        if (entry->size == size && mm_same_bytes(entry->bytes, bytes, size))
            break;
        id = entry->next;
    }
    return id;
}

uint32_t mm_intern_find(const mm_interner *interner, const void *bytes, size_t size)
{
    const uint64_t *first = mm_map_find(&interner->by_hash, hash_of(bytes, size));
    return first ? search(interner, (uint32_t)*first, bytes, size) : 0;
}

uint32_t mm_intern(mm_interner *interner, const void *bytes, size_t size)
{
    interner->by_hash.value_words = 1;
    uint64_t *first = mm_map_at(&interner->by_hash, hash_of(bytes, size));
    uint32_t id = search(interner, (uint32_t)*first, bytes, size);
    if (id)
        return id;
    char *copy = mm_permanent(size + 1);
    __builtin_memcpy(copy, bytes, size);
    MM_PUSH(interner->entries, (mm_interned){copy, (uint32_t)size, (uint32_t)*first});
    *first = interner->entries.count;
    return interner->entries.count;
}

uint32_t mm_string_id(const char *text)
{
    return text ? mm_intern(&strings, text, mm_length(text)) : 0;
}

const char *mm_string(uint32_t id) { return id ? mm_interned_bytes(&strings, id) : NULL; }
