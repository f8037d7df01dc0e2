#include "symbols.h"

#include <demangle.h>
#include <stdlib.h>
#include <string.h>

/* Of a function's aliases, the shortest is as a rule the one that programmers know. */
static uint64_t preference(const char *name)
{
    return UINT16_MAX - mm_min(strcspn(name, "@"), UINT16_MAX);
}

void mm_symbols_read(mm_symbols *symbols, Dwfl_Module *module)
{
    symbols->module = module;
    for (int i = 1, count = dwfl_module_getsymtab(module); i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr address;
        const char *name = dwfl_module_getsym_info(module, i, &symbol, &address, NULL, NULL, NULL);
        if (name && symbol.st_size && symbol.st_shndx != SHN_UNDEF &&
            (GELF_ST_TYPE(symbol.st_info) == STT_FUNC ||
             GELF_ST_TYPE(symbol.st_info) == STT_NOTYPE))
            MM_PUSH(symbols->index, (mm_indexed){address, address + symbol.st_size,
                                                 preference(name) << 32 | (uint32_t)i});
    }
    mm_index_sort(&symbols->index);
}

const char *mm_symbol_at(const mm_symbols *symbols, mm_addr address)
{
    const mm_indexed *found = mm_index_find(&symbols->index, address);
    GElf_Sym symbol;
    GElf_Addr start;
    return found ? dwfl_module_getsym_info(symbols->module, (int)(uint32_t)found->value, &symbol,
                                           &start, NULL, NULL, NULL)
                 : NULL;
}

const char *mm_readable_name(const char *symbol)
{
    static char *name;
    free(name);
    name = symbol ? strndup(symbol, strcspn(symbol, "@")) : NULL;
    char *demangled = name ? cplus_demangle(name, DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI) : NULL;
    if (demangled) {
        free(name);
        name = demangled;
    }
    return name;
}
