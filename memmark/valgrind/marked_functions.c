#include "marked_functions.h"

#include "clocks.h"
#include "core/function_names.h"
#include "core/intern.h"
#include "core/notes.h"
#include "core/regions.h"
#include "objects.h"

#include "pub_tool_seqmatch.h"

static MM_VECTOR(bool) pattern_was_used;

static bool matches(const char *function, size_t length)
{
    static mm_text name;
    const mm_words *patterns = &mm_run.options.mark_fns;
    bool found = false;
    name.count = 0;
    mm_text_add(&name, function, length);
    MM_RESERVE(pattern_was_used, patterns->count);
    for (uint32_t i = 0; i < patterns->count; i++)
        if (VG_(string_match)(patterns->items[i], mm_text_string(&name)))
            found = pattern_was_used.items[i] = true;
    return found;
}

uint32_t mm_marked_function_at(mm_addr pc)
{
    const HChar *function;
    /* A cold part is jumped to from the middle of its function. */
    if (!mm_run.options.mark_fns.count || mm_object_at(pc).role == MM_OBJECT_SHIM ||
        !VG_(get_fnname_if_entry)(VG_(current_DiEpoch)(), pc, &function) ||
        mm_find(function, ".cold"))
        return 0;
    size_t length = mm_length_without_clone(function);
    if (!matches(function, length) && !matches(function, mm_length_without_parameters(function)))
        return 0;
    mm_text name = {0};
    mm_text_add(&name, function, length);
    uint32_t id = mm_string_id(mm_text_string(&name));
    mm_text_free(&name);
    return id;
}

/* A range's id. It is no address that a program could give, and tells threads apart. */
static uint64_t id_of_innermost(const mm_thread_state *state)
{
    return ~((uint64_t)state->thread->id << 32 | state->marked.count);
}

void mm_on_marked_entry(mm_guest *guest, uintptr_t name)
{
    mm_thread_state *state = mm_running;
    mm_registers caller = mm_registers_after_return(&guest->registers);
    /* A loop back to the function's start, or a tail call within it, is no new call. */
    for (uint32_t i = state->marked.count; i-- && state->marked.items[i].sp == caller.sp;)
        if (state->marked.items[i].name == name)
            return;
    MM_PUSH(state->marked, (mm_marked_call){caller.return_address, caller.sp, (uint32_t)name});
    mm_clocks_count(guest->shadow.instructions);
    mm_clocks_read();
    mm_region_begin(state->thread, mm_string((uint32_t)name), id_of_innermost(state));
    guest->shadow.watched_sp = mm_watched_sp(state);
}

static bool is_over(const mm_marked_call *call, const mm_guest *guest, mm_addr target)
{
    mm_addr sp = guest->registers.MM_GUEST_SP;
    if (sp != call->sp)
        return sp > call->sp && mm_is_same_stack(sp, call->sp);
    return mm_is_back_in_caller(&guest->registers, call->return_address, target);
}

void mm_marked_calls_unwind(mm_thread_state *state, const mm_guest *guest, mm_addr target)
{
    for (; state->marked.count &&
           is_over(&state->marked.items[state->marked.count - 1], guest, target);
         state->marked.count--) {
        mm_clocks_read();
        mm_range_end(state->thread, id_of_innermost(state));
    }
}

void mm_note_unused_patterns(void)
{
    const mm_words *patterns = &mm_run.options.mark_fns;
    MM_RESERVE(pattern_was_used, patterns->count);
    for (uint32_t i = 0; i < patterns->count; i++)
        if (!pattern_was_used.items[i])
            mm_note("--mark-fn=%s matched no function that ran; it may be inlined or stripped",
                    patterns->items[i]);
}
