/* The program's registers, as Valgrind keeps them. */
#ifndef MM_GUEST_H
#define MM_GUEST_H

#include "tool_api.h"

#if defined(VGA_amd64)
#include "x86_64.h"
#else
#include "aarch64.h"
#endif

/* Some words of ours lie in the shadow registers that follow the real ones. Generated code reaches
   them in one instruction, and each thread has its own. */
typedef struct {
    uint64_t instructions; /* since the thread last left generated code */
    mm_addr watched_sp;    /* a return that leaves the stack pointer here or above calls us */
    uint64_t request_taken;
} mm_shadow;

typedef struct {
    mm_guest_registers registers;
    mm_shadow shadow;
} mm_guest;

static inline __attribute__((unused)) bool mm_is_readable(mm_addr address)
{
    return VG_(am_is_valid_for_client)(address, 1, VKI_PROT_READ);
}

#endif
