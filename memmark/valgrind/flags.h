/* Whether the condition flags matter where a block ends. Nearly every block ends by comparing, and
   VEX then stores up to four words from which the flags could be worked out later. */
#ifndef MM_VG_FLAGS_H
#define MM_VG_FLAGS_H

#include "core/base.h"

/* True when the code at `pc` certainly sets every flag before it reads any. Only the code from
   `start` to `end` is looked at. */
bool mm_flags_are_dead_at(mm_addr pc, mm_addr start, mm_addr end);

#endif
