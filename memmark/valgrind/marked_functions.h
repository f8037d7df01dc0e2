/* --mark-fn: a region for each call of a matching function. */
#ifndef MM_VG_MARKED_FUNCTIONS_H
#define MM_VG_MARKED_FUNCTIONS_H

#include "thread_states.h"

/* The region's name as a string id, when a matching function starts at `pc`; otherwise 0. */
uint32_t mm_marked_function_at(mm_addr pc);

/* Generated code calls this at that function's first instruction. */
void mm_on_marked_entry(mm_guest *guest, uintptr_t name);

/* Ends the calls that are over, now that control has gone to `target`. */
void mm_marked_calls_unwind(mm_thread_state *state, const mm_guest *guest, mm_addr target);

#endif
