/* How to step from a frame to its caller, for the frames simple enough to say it in 29 bits. */
#ifndef MM_RULE_H
#define MM_RULE_H

#include "core/base.h"

/* AArch64 saves fp at the bottom of a frame, x86-64 near its top. */
#ifdef __aarch64__
enum { MM_RULE_FP_BITS = 13 };
#else
enum { MM_RULE_FP_BITS = 8 };
#endif

/* The frame's CFA is the stack pointer just before the call that made it. */
typedef enum {
    MM_RULE_FROM_SP,   /* CFA = sp + offset */
    MM_RULE_FROM_FP,   /* CFA = fp + offset */
    MM_RULE_REALIGNED, /* CFA = *(fp - offset), and the caller's fp is *fp */
    MM_RULE_NO_CALLER, /* an offset of 0: the stack ends; else the general unwinder is needed */
} mm_rule_kind;

typedef struct {
    mm_rule_kind kind;
    uint32_t offset;
    uint32_t fp_below_cfa; /* where the caller's fp is saved; 0 when it is still in the register */
} mm_rule;

#define MM_RULE_OUTERMOST ((mm_rule){MM_RULE_NO_CALLER, 0, 0})
enum { MM_UNDESCRIBED = 16 }; /* the offset of code that has no description at all */
#define MM_RULE_UNDESCRIBED ((mm_rule){MM_RULE_NO_CALLER, MM_UNDESCRIBED, 0})
#define MM_RULE_UNKNOWN ((mm_rule){MM_RULE_NO_CALLER, 8, 0})

/* Distances are stored in words. */
enum { MM_RULE_BITS = 29, MM_RULE_OFFSET_BITS = MM_RULE_BITS - MM_RULE_FP_BITS - 2 };

MM_INLINE bool mm_rule_fits(int64_t distance, unsigned bits)
{
    return distance >= 0 && distance % 8 == 0 && distance / 8 >> bits == 0;
}

MM_INLINE uint32_t mm_rule_packed(mm_rule rule)
{
    return rule.offset / 8 << (MM_RULE_FP_BITS + 2) | rule.fp_below_cfa / 8 << 2 | rule.kind;
}

MM_INLINE mm_rule mm_rule_unpacked(uint32_t packed)
{
    return (mm_rule){(mm_rule_kind)(packed & 3), (packed >> (MM_RULE_FP_BITS + 2)) * 8,
                     (packed >> 2) % (1 << MM_RULE_FP_BITS) * 8};
}

#endif
