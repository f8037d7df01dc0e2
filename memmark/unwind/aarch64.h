#ifndef MM_UNWIND_AARCH64_H
#define MM_UNWIND_AARCH64_H

#include "rule.h"

enum { MM_DWARF_FP = 29, MM_DWARF_SP = 31 };

/* A frame record does not tell where the caller's stack pointer was. */
#define MM_RULE_BY_CONVENTION MM_RULE_UNKNOWN

/* x29 and x30 are saved as a pair. A frame that saves them otherwise gets no rule. */
MM_INLINE uint32_t mm_return_below_cfa(mm_rule rule) { return rule.fp_below_cfa - 8; }

/* Pointer authentication signs it in the top bits. */
MM_INLINE mm_addr mm_plain_return_address(mm_addr saved)
{
    return saved & ((UINT64_C(1) << 48) - 1);
}

/* The caller's stack pointer. The frame record may lie anywhere in the frame. */
#define MM_CALLERS_SP() ((mm_addr)__builtin_dwarf_cfa())

#endif
