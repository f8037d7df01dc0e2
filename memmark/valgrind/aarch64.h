#ifndef MM_VALGRIND_AARCH64_H
#define MM_VALGRIND_AARCH64_H

#include "libvex_guest_arm64.h"
#include "unwind/unwinder.h"

typedef VexGuestARM64State mm_guest_registers;

#define MM_GUEST_SP guest_XSP
#define MM_GUEST_FP guest_X29
#define MM_GUEST_PC guest_PC
#define MM_GUEST_RESULT guest_X0
#define MM_GUEST_REQUEST guest_X4
#define MM_GUEST_ARGUMENTS(registers)                                                              \
    {                                                                                              \
        (registers)->guest_X0, (registers)->guest_X1, (registers)->guest_X2, (registers)->guest_X3 \
    }

/* Calls `helper(guest, argument)`. VEX cannot pass the guest state here, but keeps it in x21. */
MM_INLINE IRDirty *mm_call_with_guest(const char *name, void *helper, IRExpr *argument)
{
    void *relay;
    __asm__("adr %0, 1f; b 2f; 1: mov x16, x0; mov x0, x21; br x16; 2:" : "=r"(relay));
    return unsafeIRDirty_0_N(0, name, relay,
                             mkIRExprVec_2(mkIRExpr_HWord((HWord)helper), argument));
}

/* At a function's first instruction. */
MM_INLINE mm_registers mm_registers_after_return(const mm_guest_registers *at)
{
    return (mm_registers){at->guest_X30, at->guest_XSP, at->guest_X29};
}

/* For a jump that leaves the stack pointer as the caller had it, which a function with no frame
   and a tail call do too. They still have the link register. */
MM_INLINE bool mm_is_back_in_caller(const mm_guest_registers *at, mm_addr return_address,
                                    mm_addr target)
{
    return target == return_address || at->guest_X30 != return_address;
}

/* udf, which Valgrind treats like an instruction that it does not know. */
MM_INLINE bool mm_is_deliberate_trap(mm_addr pc) { return *(const uint32_t *)pc >> 16 == 0; }

#endif
