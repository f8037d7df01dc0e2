/* Runs a function's call frame instructions (DWARF 5, section 6.4). */
#ifndef MM_CFI_H
#define MM_CFI_H

#include "cursor.h"
#include "rule.h"

typedef struct {
    mm_cursor common, own; /* the instructions of the CIE and of the FDE */
    mm_addr start;
    uint64_t code_unit, data_unit, return_register;
    bool is_signal_frame;
} mm_cfi;

mm_rule mm_cfi_rule(const mm_cfi *cfi, mm_addr pc);

#endif
