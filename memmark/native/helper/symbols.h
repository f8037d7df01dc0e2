/* A file's function symbols. libdw's own look-up reads the whole table for each address. */
#ifndef MM_SYMBOLS_H
#define MM_SYMBOLS_H

#include <elfutils/libdwfl.h>

#include "address_index.h"

typedef struct {
    Dwfl_Module *module;
    mm_address_index index;
} mm_symbols;

void mm_symbols_read(mm_symbols *symbols, Dwfl_Module *module);

/* As the linker has it, or NULL. */
const char *mm_symbol_at(const mm_symbols *symbols, mm_addr address);

/* Demangled, and without a version. NULL stays NULL. It lasts until the next call. */
const char *mm_readable_name(const char *symbol);

#endif
