/* The format is in the Linux Standard Base, under "Exception Frames". */
#include "eh_frame.h"

#include <elf.h>

#include "cfi.h"

enum {
    POINTER_WORD = 0x00,
    POINTER_ULEB = 0x01,
    POINTER_U32 = 0x03,
    POINTER_U64 = 0x04,
    POINTER_S32 = 0x0b,
    POINTER_S64 = 0x0c,
    POINTER_FORMAT = 0x0f,
    POINTER_FROM_HERE = 0x10,
    POINTER_FROM_HEADER = 0x30,
    POINTER_BASE = 0x70
};

typedef struct {
    int32_t function, description; /* both from the header's start */
} table_entry;

mm_eh_frame mm_eh_frame_of(const void *program_headers, unsigned count, mm_addr bias)
{
    const Elf64_Phdr *first = program_headers;
    mm_addr header = 0;
    for (const Elf64_Phdr *at = first; at < first + count; at++)
        if (at->p_type == PT_GNU_EH_FRAME)
            header = bias + at->p_vaddr;
    for (const Elf64_Phdr *at = first; header && at < first + count; at++) {
        mm_addr start = bias + at->p_vaddr;
        if (at->p_type == PT_LOAD && at->p_flags & PF_R && header - start < at->p_filesz)
            return (mm_eh_frame){header, start, start + at->p_filesz, false};
    }
    return (mm_eh_frame){0};
}

static mm_addr read_pointer(mm_cursor *cursor, unsigned encoding)
{
    mm_addr base = (encoding & POINTER_BASE) == POINTER_FROM_HERE ? cursor->at : 0;
    cursor->failed |= (encoding & POINTER_BASE) > POINTER_FROM_HERE;
    switch (encoding & POINTER_FORMAT) {
    case POINTER_WORD:
    case POINTER_U64:
    case POINTER_S64:
        return base + mm_cursor_unsigned(cursor, 8);
    case POINTER_U32:
        return base + mm_cursor_unsigned(cursor, 4);
    case POINTER_S32:
        return base + (mm_addr)(int32_t)mm_cursor_unsigned(cursor, 4);
    case POINTER_ULEB:
        return base + mm_cursor_leb(cursor, false);
    default:
        cursor->failed = true;
        return 0;
    }
}

static mm_cursor cursor_at(const mm_eh_frame *eh_frame, mm_addr address)
{
    return (mm_cursor){address, eh_frame->end, address < eh_frame->start};
}

static mm_cursor entry_at(const mm_eh_frame *eh_frame, mm_addr address)
{
    mm_cursor cursor = cursor_at(eh_frame, address);
    return mm_cursor_take(&cursor, mm_cursor_unsigned(&cursor, 4));
}

/* The description of the last function that starts at or before `pc`, or 0. */
static mm_addr search_table(const mm_eh_frame *eh_frame, mm_addr pc)
{
    mm_cursor cursor = cursor_at(eh_frame, eh_frame->header);
    uint64_t version = mm_cursor_unsigned(&cursor, 1);
    unsigned start_encoding = (unsigned)mm_cursor_unsigned(&cursor, 1);
    unsigned count_encoding = (unsigned)mm_cursor_unsigned(&cursor, 1);
    uint64_t table_encoding = mm_cursor_unsigned(&cursor, 1);
    read_pointer(&cursor, start_encoding);
    uint32_t count = (uint32_t)read_pointer(&cursor, count_encoding);
    mm_cursor table = mm_cursor_take(&cursor, (uint64_t)count * sizeof(table_entry));
    if (table.failed || version != 1 || table_encoding != (POINTER_FROM_HEADER | POINTER_S32))
        return 0;

    mm_addr found = 0;
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        table_entry entry;
        __builtin_memcpy(&entry, (const char *)table.at + middle * sizeof entry, sizeof entry);
        if (eh_frame->header + (mm_addr)entry.function <= pc) {
            found = eh_frame->header + (mm_addr)entry.description;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return found;
}

/* Reads the part that functions share. False for anything not understood. */
static bool read_common(mm_cursor cie, mm_cfi *cfi, unsigned *pointer_encoding, bool *has_data)
{
    uint64_t id = mm_cursor_unsigned(&cie, 4), version = mm_cursor_unsigned(&cie, 1);
    const char *augmentation = (const char *)cie.at;
    while (mm_cursor_unsigned(&cie, 1))
        continue;
    cfi->code_unit = mm_cursor_leb(&cie, false);
    cfi->data_unit = mm_cursor_leb(&cie, true);
    cfi->return_register = version == 1 ? mm_cursor_unsigned(&cie, 1) : mm_cursor_leb(&cie, false);
    if (cie.failed || id || (version != 1 && version != 3))
        return false;

    cfi->is_signal_frame = false;
    *has_data = *augmentation == 'z';
    mm_cursor data = mm_cursor_take(&cie, *has_data ? mm_cursor_leb(&cie, false) : 0);
    for (augmentation += *has_data; *augmentation; augmentation++) {
        if (*augmentation == 'R')
            *pointer_encoding = (unsigned)mm_cursor_unsigned(&data, 1);
        else if (*augmentation == 'L')
            mm_cursor_skip(&data, 1);
        else if (*augmentation == 'P')
            read_pointer(&data, (unsigned)mm_cursor_unsigned(&data, 1));
        else if (*augmentation == 'S')
            cfi->is_signal_frame = true;
        else if (*augmentation != 'B')
            return false;
    }
    cfi->common = cie;
    return !data.failed;
}

/* Fills `cfi` for the function that holds `pc`. */
static bool find_function(const mm_eh_frame *eh_frame, mm_addr pc, mm_cfi *cfi)
{
    mm_cursor fde = entry_at(eh_frame, search_table(eh_frame, pc));
    mm_addr common_from = fde.at;
    mm_addr common = common_from - mm_cursor_unsigned(&fde, 4);
    unsigned encoding = POINTER_WORD;
    bool has_data;
    if (fde.failed || !read_common(entry_at(eh_frame, common), cfi, &encoding, &has_data))
        return false;
    cfi->start = read_pointer(&fde, encoding);
    uint64_t size = read_pointer(&fde, encoding & POINTER_FORMAT);
    if (has_data)
        mm_cursor_skip(&fde, mm_cursor_leb(&fde, false));
    cfi->own = fde;
    return !fde.failed && pc - cfi->start < size;
}

mm_rule mm_eh_frame_rule(const mm_eh_frame *eh_frame, mm_addr return_address)
{
    mm_cfi cfi;
    if (!eh_frame->header)
        return MM_RULE_UNDESCRIBED;
    if (find_function(eh_frame, return_address - 1, &cfi))
        return cfi.is_signal_frame ? MM_RULE_UNKNOWN : mm_cfi_rule(&cfi, return_address - 1);
    /* No call returns to a function's first instruction: makecontext planted that address. */
    if (find_function(eh_frame, return_address, &cfi) && cfi.start == return_address)
        return MM_RULE_OUTERMOST;
    return eh_frame->is_loaders ? MM_RULE_OUTERMOST : MM_RULE_UNDESCRIBED;
}
