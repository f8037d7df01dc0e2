/* How current the registers are kept at each memory access. Only a handler that resumes after a
   fault can tell, so the cheapest setting serves until the program installs one. */
#ifndef MM_VG_REGISTER_UPDATES_H
#define MM_VG_REGISTER_UPDATES_H

#include "core/base.h"
#include "tool_api.h"

/* Call before the options, which may override it. */
MM_INLINE void mm_relax_register_updates(void) { VG_(clo_px_file_backed) = VexRegUpdSpAtMemAccess; }

/* Call outside generated code. All code is from now on as under --tool=none. */
MM_INLINE void mm_restore_register_updates(void)
{
    if (VG_(clo_px_file_backed) == VexRegUpdSpAtMemAccess) {
        VG_(clo_px_file_backed) = VexRegUpd_INVALID;
        VG_(discard_translations)(0, UINT64_C(1) << 48, "memmark");
    }
}

/* Whether the user has asked for every register to be current, as a debugger needs. */
MM_INLINE bool mm_wants_exact_registers(void)
{
    return VG_(clo_vex_control).iropt_register_updates_default > VexRegUpdUnwindregsAtMemAccess ||
           VG_(clo_px_file_backed) > VexRegUpdUnwindregsAtMemAccess;
}

#endif
