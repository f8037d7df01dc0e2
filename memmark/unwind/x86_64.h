#ifndef MM_UNWIND_X86_64_H
#define MM_UNWIND_X86_64_H

#include "rule.h"

enum { MM_DWARF_FP = 6, MM_DWARF_SP = 7 };

/* What generated code keeps to, as a rule: push %rbp; mov %rsp, %rbp. */
#define MM_RULE_BY_CONVENTION ((mm_rule){MM_RULE_FROM_FP, 16, 16})

/* The call instruction pushed it. */
MM_INLINE uint32_t mm_return_below_cfa(mm_rule rule)
{
    (void)rule;
    return 8;
}

MM_INLINE mm_addr mm_plain_return_address(mm_addr saved) { return saved; }

/* The caller's stack pointer, seen from a function that has a frame pointer. */
#define MM_CALLERS_SP() ((mm_addr)__builtin_frame_address(0) + 16)

#endif
