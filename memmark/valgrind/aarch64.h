#ifndef MM_VALGRIND_AARCH64_H
#define MM_VALGRIND_AARCH64_H

#include "libvex_guest_arm64.h"
#include "pub_tool_stacktrace.h"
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

/* The registers that a signal interrupted, if this frame is the one that its handler returns to. */
MM_INLINE const struct vki_sigcontext *mm_interrupted_at(mm_addr return_address, mm_addr sp)
{
    static const uint32_t sigreturn[] = {0xd2801168 /* mov x8, #139 */, 0xd4000001 /* svc 0 */};
    const struct vki_ucontext *context = (const void *)(sp + sizeof(vki_siginfo_t));
    bool is_signal_frame =
        VG_(am_is_valid_for_client)(return_address, sizeof sigreturn, VKI_PROT_READ) &&
        VG_(memcmp)((const void *)return_address, sigreturn, sizeof sigreturn) == 0 &&
        VG_(am_is_valid_for_client)((Addr)context, sizeof *context, VKI_PROT_READ);
    return is_signal_frame ? &context->uc_mcontext : NULL;
}

/* Valgrind's unwinder. Here it cannot pass a signal frame, and starts only from a thread's
   registers, so the thread is lent the interrupted ones. */
MM_INLINE unsigned mm_general_trace(ThreadId tid, mm_addr *pcs, unsigned most)
{
    static Addr sps[MM_MAX_UNWIND + MM_EXTRA_FRAMES + 1];
    mm_guest_registers real;
    VG_(get_shadow_regs_area)(tid, (UChar *)&real, 0, 0, sizeof real);
    unsigned found = VG_(get_StackTrace)(tid, pcs, most, sps, NULL, 0);
    for (unsigned next = 1; next <= found && next < most; next++) {
        const struct vki_sigcontext *at = mm_interrupted_at(pcs[next - 1] + 1, sps[next - 1]);
        if (!at)
            continue;
        mm_guest_registers lent = real;
        lent.guest_PC = at->pc;
        lent.guest_XSP = at->sp;
        lent.guest_X29 = at->regs[29];
        lent.guest_X30 = at->regs[30];
        VG_(set_shadow_regs_area)(tid, 0, 0, sizeof lent, (const UChar *)&lent);
        found = next + VG_(get_StackTrace)(tid, pcs + next, most - next, sps + next, NULL, 0);
        VG_(set_shadow_regs_area)(tid, 0, 0, sizeof real, (const UChar *)&real);
    }
    return found;
}

/* udf, which Valgrind treats like an instruction that it does not know. */
MM_INLINE bool mm_is_deliberate_trap(mm_addr pc) { return *(const uint32_t *)pc >> 16 == 0; }

#endif
