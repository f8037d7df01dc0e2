/* Source lines and inlined calls, from DWARF. libdw's own look-ups need .debug_aranges, which clang
   leaves out, and search a whole unit for each address; so units and functions are indexed here. */
#ifndef MM_DEBUG_INFO_H
#define MM_DEBUG_INFO_H

#include <elfutils/libdwfl.h>

#include "address_index.h"
#include "core/host.h"

typedef struct {
    Dwarf_Die die;
    bool is_indexed;
    mm_address_index functions; /* values are indices into `function_dies` */
} mm_unit;

/* All zero has no information. */
typedef struct {
    Dwarf_Addr bias;
    mm_address_index unit_ranges; /* values are indices into `units` */
    MM_VECTOR(mm_unit) units;
    MM_VECTOR(Dwarf_Die) function_dies;
} mm_debug_info;

void mm_debug_info_read(mm_debug_info *info, Dwfl_Module *module);

/* Calls `sink` as mm_host_describe does. `symbol` names the outermost function, or is NULL. */
void mm_debug_info_describe(mm_debug_info *info, mm_addr address, const char *object,
                            const char *symbol, mm_location_sink *sink);

#endif
