/* Adds the tool's code to each block that Valgrind translates. */
#ifndef MM_VG_INSTRUMENT_H
#define MM_VG_INSTRUMENT_H

#include "tool_api.h"

IRSB *mm_instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout,
                    const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word_type,
                    IRType host_word_type);

#endif
