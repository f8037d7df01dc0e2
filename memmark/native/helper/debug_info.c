#include "debug_info.h"

#include <dwarf.h>

#include "core/text.h"
#include "symbols.h"

enum { MAX_NESTING = 256 };

/* Returns whether it has any. Code that the linker dropped is left at address 0. */
static bool index_ranges(mm_address_index *index, Dwarf_Die *die, uint64_t value)
{
    uint32_t before = index->count;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;)
        if (start && start < end)
            MM_PUSH(*index, (mm_indexed){start, end, value});
    return index->count > before;
}

void mm_debug_info_read(mm_debug_info *info, Dwfl_Module *module)
{
    Dwarf *dwarf = dwfl_module_getdwarf(module, &info->bias);
    Dwarf_Die die;
    for (Dwarf_CU *unit = NULL;
         dwarf && !dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &die, NULL);)
        if (index_ranges(&info->unit_ranges, &die, info->units.count))
            MM_PUSH(info->units, (mm_unit){.die = die});
    mm_index_sort(&info->unit_ranges);
}

static bool may_hold_functions(int tag)
{
    return tag == DW_TAG_namespace || tag == DW_TAG_module || tag == DW_TAG_subprogram ||
           tag == DW_TAG_lexical_block || tag == DW_TAG_structure_type ||
           tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_NESTING
static void index_functions(mm_debug_info *info, mm_unit *unit, Dwarf_Die *parent, unsigned depth)
{
    Dwarf_Die die;
    for (int end = dwarf_child(parent, &die); !end; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_subprogram &&
            index_ranges(&unit->functions, &die, info->function_dies.count))
            MM_PUSH(info->function_dies, die);
        if (may_hold_functions(tag) && depth < MAX_NESTING &&
            !dwarf_hasattr(&die, DW_AT_declaration))
            index_functions(info, unit, &die, depth + 1);
    }
}

/* With -gsplit-dwarf, the functions are in a unit of another file. */
static Dwarf_Die full_unit(Dwarf_Die *die)
{
    Dwarf_Die split = {0};
    uint8_t type = 0;
    dwarf_cu_info(die->cu, NULL, &type, NULL, &split, NULL, NULL, NULL);
    return type == DW_UT_skeleton && split.addr ? split : *die;
}

/* Fills `chain` with the function at `address` and the calls inlined there, outermost first. */
static unsigned find_calls(mm_debug_info *info, mm_unit *unit, mm_addr address, Dwarf_Die *chain)
{
    if (!unit->is_indexed) {
        Dwarf_Die root = full_unit(&unit->die);
        unit->is_indexed = true;
        index_functions(info, unit, &root, 0);
        mm_index_sort(&unit->functions);
    }
    const mm_indexed *function = mm_index_find(&unit->functions, address);
    if (!function)
        return 0;
    unsigned count = 0;
    Dwarf_Die die = chain[count++] = info->function_dies.items[function->value];
    for (int end = dwarf_child(&die, &die); !end && count < MAX_NESTING;) {
        int tag = dwarf_tag(&die);
        if ((tag != DW_TAG_inlined_subroutine && tag != DW_TAG_lexical_block) ||
            dwarf_haspc(&die, address) <= 0) {
            end = dwarf_siblingof(&die, &die);
            continue;
        }
        if (tag == DW_TAG_inlined_subroutine)
            chain[count++] = die;
        end = dwarf_child(&die, &die);
    }
    return count;
}

static const char *string_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &number) ? 0 : number;
}

static const char *name_of(Dwarf_Die *function)
{
    const char *linked = string_of(function, DW_AT_linkage_name);
    return linked ? mm_readable_name(linked) : string_of(function, DW_AT_name);
}

static const char *calling_file(Dwarf_Die *call)
{
    Dwarf_Die unit;
    Dwarf_Files *files;
    if (!dwarf_diecu(call, &unit, NULL, NULL) || dwarf_getsrcfiles(&unit, &files, NULL))
        return NULL;
    return dwarf_filesrc(files, number_of(call, DW_AT_call_file), NULL, NULL);
}

static const char *full_path(mm_unit *unit, const char *file)
{
    static mm_text path;
    const char *folder = file && *file != '/' ? string_of(&unit->die, DW_AT_comp_dir) : NULL;
    if (!folder || *folder != '/')
        return file;
    path.count = 0;
    mm_text_add_string(&path, folder);
    mm_put(&path, "/");
    mm_text_add_string(&path, file);
    return mm_text_string(&path);
}

void mm_debug_info_describe(mm_debug_info *info, mm_addr address, const char *object,
                            const char *symbol, mm_location_sink *sink)
{
    address -= info->bias;
    const mm_indexed *range = mm_index_find(&info->unit_ranges, address);
    if (!range) {
        sink(object, mm_readable_name(symbol), NULL, 0);
        return;
    }
    mm_unit *unit = &info->units.items[range->value];
    Dwarf_Die chain[MAX_NESTING];
    unsigned count = find_calls(info, unit, address, chain);
    Dwarf_Line *row = dwarf_getsrc_die(&unit->die, address);
    const char *file = dwarf_linesrc(row, NULL, NULL);
    int line = 0;
    dwarf_lineno(row, &line);
    for (; count > 1; count--) {
        Dwarf_Die *call = &chain[count - 1];
        sink(object, name_of(call), full_path(unit, file), (unsigned)line);
        file = calling_file(call);
        line = (int)number_of(call, DW_AT_call_line);
    }
    sink(object, symbol || !count ? mm_readable_name(symbol) : name_of(chain),
         full_path(unit, file), (unsigned)line);
}
