#include "xtree.h"

#include "core/frames.h"
#include "core/sites.h"
#include "tool_api.h"

#include "pub_tool_execontext.h"
#include "pub_tool_xtree.h"

#include "pub_tool_xtmemory.h"

static const mm_ids *xtree_sites;
static uint32_t xtree_next;

static void next_xtree_entry(XT_Allocs *amount, ExeContext **where)
{
    amount->nblocks = 0;
    while (!amount->nblocks && xtree_next < xtree_sites->count) {
        const mm_site *site = mm_site_at(xtree_sites->items[xtree_next++]);
        Addr pcs[MM_MAX_DEPTH] = {0};
        for (unsigned i = 0; i < site->stack->count; i++)
            pcs[i] = mm_frame_pcs.items[site->stack->frames[i]];
        *amount = (XT_Allocs){site->live_bytes, site->live_blocks};
        *where = VG_(make_ExeContext_from_StackTrace)(pcs, (UInt)mm_max(site->stack->count, 1));
    }
}

void mm_write_xtree(const char *path, bool at_exit)
{
    xtree_sites = mm_heap_holders();
    xtree_next = 0;
    VG_(XTMemory_report)(path, at_exit, next_xtree_entry, VG_(XT_filter_maybe_below_main));
}
