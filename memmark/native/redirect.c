#include "redirect.h"

#include "core/base.h"

typedef struct {
    const mm_redirect *table;
    size_t count;
    uintptr_t lowest, highest; /* of the real functions */
} redirection;

static void rebind(const mm_loaded *object, const char *name, void **slot, void *data)
{
    const redirection *all = data;
    if ((uintptr_t)*slot < all->lowest || (uintptr_t)*slot > all->highest)
        return;
    for (const mm_redirect *one = all->table; one < all->table + all->count; one++)
        if (*slot == *one->real && mm_equal(name, one->name))
            mm_loaded_patch(object, slot, (uintptr_t)one->hook, true);
}

static int rebind_in(mm_loaded *object, size_t size, void *data)
{
    (void)size;
    mm_loaded_imports(object, rebind, data);
    return 0;
}

/* The loader finds a function by adding its symbol's value to the load address. */
void mm_redirect_exports(const mm_loaded *object, const mm_redirect *table, size_t count)
{
    redirection all = {table, count, UINTPTR_MAX, 0};
    for (const mm_redirect *one = table; one < table + count; one++) {
        Elf64_Sym *symbol = mm_loaded_symbol(object, one->name, NULL);
        if (!symbol || ELF64_ST_TYPE(symbol->st_info) != STT_FUNC)
            continue;
        uintptr_t value = symbol->st_value, real = object->dlpi_addr + value;
        *one->real = (void *)real;
        all.lowest = mm_min(all.lowest, real);
        all.highest = mm_max(all.highest, real);
        for (; symbol; symbol = mm_loaded_symbol(object, one->name, symbol))
            if (symbol->st_value == value)
                mm_loaded_patch(object, &symbol->st_value, (uintptr_t)one->hook - object->dlpi_addr,
                                false);
    }
    if (all.highest)
        dl_iterate_phdr(rebind_in, &all);
}
