#ifndef MM_VALGRIND_X86_64_H
#define MM_VALGRIND_X86_64_H

#include "libvex_guest_amd64.h"
#include "pub_tool_stacktrace.h"
#include "unwind/unwinder.h"

typedef VexGuestAMD64State mm_guest_registers;

#define MM_GUEST_SP guest_RSP
#define MM_GUEST_FP guest_RBP
#define MM_GUEST_PC guest_RIP
#define MM_GUEST_RESULT guest_RAX
#define MM_GUEST_REQUEST guest_RAX
#define MM_GUEST_ARGUMENTS(registers)                                           \
    {                                                                           \
        (registers)->guest_RDI, (registers)->guest_RSI, (registers)->guest_RDX, \
            (registers)->guest_RCX                                              \
    }

/* Calls `helper(guest, argument)`. */
MM_INLINE IRDirty *mm_call_with_guest(const char *name, void *helper, IRExpr *argument)
{
    return unsafeIRDirty_0_N(0, name, helper, mkIRExprVec_2(IRExpr_GSPTR(), argument));
}

/* At a function's first instruction. */
MM_INLINE mm_registers mm_registers_after_return(const mm_guest_registers *at)
{
    return (mm_registers){*(const mm_addr *)at->guest_RSP, at->guest_RSP + 8, at->guest_RBP};
}

/* For a jump that leaves the stack pointer as the caller had it. The return address is gone. */
MM_INLINE bool mm_is_back_in_caller(const mm_guest_registers *at, mm_addr return_address,
                                    mm_addr target)
{
    (void)at, (void)return_address, (void)target;
    return true;
}

/* Valgrind's unwinder. */
MM_INLINE unsigned mm_general_trace(ThreadId tid, mm_addr *pcs, unsigned most)
{
    return VG_(get_StackTrace)(tid, pcs, most, NULL, NULL, 0);
}

/* ud2, which Valgrind treats like an instruction that it does not know. */
MM_INLINE bool mm_is_deliberate_trap(mm_addr pc)
{
    return ((const uint8_t *)pc)[0] == 0x0f && ((const uint8_t *)pc)[1] == 0x0b;
}

#endif
