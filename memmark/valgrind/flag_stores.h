/* Drops a block's stores of the condition flags on the ways out where nothing reads them. */
#ifndef MM_VG_FLAG_STORES_H
#define MM_VG_FLAG_STORES_H

#include "core/base.h"
#include "tool_api.h"

/* `pc` is where the block's code is. */
void mm_drop_dead_flag_stores(IRSB *block, mm_addr pc);

#endif
