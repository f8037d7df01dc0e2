#include "allocators.h"

#include "intern.h"

#define ENTRY(name, kind, block, size, count) {#name, MM_SIGNATURE(kind, block, size, count)},

static const struct {
    const char *name;
    mm_signature signature;
} functions[] = {MM_STANDARD_ALLOCATORS(ENTRY) MM_OPTIONAL_ALLOCATORS(ENTRY)};

static const char *without_prefix(const char *symbol)
{
    const char *bare = mm_after(symbol, "je_");
    return bare || (bare = mm_after(symbol, "_rjem_")) ? bare : symbol;
}

bool mm_is_malloc(const char *symbol)
{
    const char *name = without_prefix(symbol);
    const char *rest =
        mm_after(mm_after(name, "tc_") || mm_after(name, "mi_") ? name + 3 : name, "malloc");
    return rest && (!*rest || *rest == '@');
}

const mm_signature *mm_allocator_named(const char *symbol)
{
    static mm_interner names;
    if (!names.entries.count)
        for (size_t i = 0; i < MM_COUNT(functions); i++)
            mm_intern(&names, functions[i].name, mm_length(functions[i].name));

    const char *bare = without_prefix(symbol);
    size_t length = 0;
    while (bare[length] && bare[length] != '@')
        length++;
    uint32_t id = mm_intern_find(&names, bare, length);
    return id ? &functions[id - 1].signature : NULL;
}
