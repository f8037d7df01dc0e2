#include "marked_functions.h"

#include "clocks.h"
#include "core/function_names.h"
#include "core/function_options.h"
#include "core/intern.h"
#include "core/regions.h"
#include "objects.h"

#include "pub_tool_seqmatch.h"

static bool matches(const char *pattern, const char *name)
{
    return VG_(string_match)(pattern, name);
}

uint32_t mm_marked_function_at(mm_addr pc)
{
    const HChar *function;
    const mm_words *patterns = &mm_run.options.mark_fns;
    /* A cold part is jumped to from the middle of its function. */
    if (!patterns->count || mm_object_at(pc).role == MM_OBJECT_SHIM ||
        !VG_(get_fnname_if_entry)(VG_(current_DiEpoch)(), pc, &function) ||
        mm_find(function, ".cold"))
        return 0;
    bool found = false;
    for (uint32_t i = 0; i < patterns->count; i++)
        if (mm_some_spelling(function, matches, patterns->items[i])) {
            mm_function_option_used(patterns->items[i]);
            found = true;
        }
    return found ? mm_string_id(mm_plain_function_name(function)) : 0;
}

static void push(mm_thread_state *state, mm_marked_call call)
{
    mm_addr below =
        state->marked.count ? state->marked.items[state->marked.count - 1].lowest_sp : UINTPTR_MAX;
    call.lowest_sp = mm_min(call.sp, below);
    MM_PUSH(state->marked, call);
}

void mm_on_marked_entry(mm_guest *guest, uintptr_t name)
{
    static uint64_t range_id; /* counts down from addresses that no program has */
    mm_thread_state *state = mm_running;
    mm_registers caller = mm_registers_after_return(&guest->registers);
    /* A loop back to the function's start, or a tail call within it, is no new call. */
    for (uint32_t i = state->marked.count; i-- && state->marked.items[i].sp == caller.sp;)
        if (state->marked.items[i].name == name)
            return;
    push(state, (mm_marked_call){caller.return_address, caller.sp, mm_stack_identity(caller.sp), 0,
                                 --range_id, (uint32_t)name});
    mm_clocks_count(guest->shadow.instructions);
    mm_clocks_read();
    mm_region_begin(state->thread, mm_string((uint32_t)name), range_id);
    guest->shadow.watched_sp = mm_watched_sp(state);
}

static void end_call(mm_thread_state *state, uint32_t index)
{
    uint32_t count = state->marked.count;
    mm_clocks_read();
    mm_range_end(state->thread, state->marked.items[index].range_id);
    state->marked.count = index;
    while (++index < count)
        push(state, state->marked.items[index]);
}

/* Fibers' stacks cannot be told apart, so there only a frame's own depth, or close to it, counts.
 */
void mm_marked_calls_unwind(mm_thread_state *state, const mm_guest *guest, mm_addr target)
{
    enum { NEAR_ON_A_FIBER = 4096 };
    mm_addr sp = guest->registers.MM_GUEST_SP, stack = mm_stack_identity(sp);
    for (uint32_t i = state->marked.count; i-- && state->marked.items[i].lowest_sp <= sp;) {
        const mm_marked_call *call = &state->marked.items[i];
        if (call->stack != stack)
            continue;
        if (sp == call->sp ? mm_is_back_in_caller(&guest->registers, call->return_address, target)
                           : sp > call->sp && (stack || sp - call->sp < NEAR_ON_A_FIBER))
            end_call(state, i);
        else if (stack)
            return;
    }
}
