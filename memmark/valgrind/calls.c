#include "calls.h"

#include "capture.h"
#include "clocks.h"
#include "marked_functions.h"
#include "objects.h"

/* An exception or a longjmp has passed through the innermost call. */
static void abandon_innermost(mm_thread_state *state)
{
    const mm_pending_call *call = &state->pending[--state->pending_count];
    if (mm_call_resizes(*call->function))
        mm_heap_put_back(call->held);
}

static MM_NOINLINE void abandon_calls_below(mm_thread_state *state, mm_registers caller,
                                            const mm_signature *function)
{
    while (state->pending_count) {
        const mm_pending_call *call = &state->pending[state->pending_count - 1];
        bool tail_call =
            call->return_address == caller.return_address && call->function != function;
        if (call->sp > caller.sp || (call->sp == caller.sp && tail_call) ||
            !mm_is_same_stack(call->sp, caller.sp))
            return;
        abandon_innermost(state);
    }
}

void mm_on_allocator_entry(mm_guest *guest, const mm_signature *function)
{
    mm_thread_state *state = mm_running;
    mm_registers caller = mm_registers_after_return(&guest->registers);
    if (MM_UNLIKELY(state->pending_count)) {
        abandon_calls_below(state, caller, function);
        if (mm_is_inside_allocator(state))
            return;
        if (state->pending_count == MM_MAX_PENDING)
            abandon_innermost(state);
    }
    const uintptr_t arguments[] = MM_GUEST_ARGUMENTS(&guest->registers);
    mm_pending_call *call = &state->pending[state->pending_count++];
    call->return_address = caller.return_address;
    call->sp = caller.sp;
    call->function = function;
    call->block = mm_call_block(*function, arguments);
    call->size = mm_call_size(*function, arguments);
    call->signals = 0;
    call->allocated_inside = false;
    call->stack = mm_capture_allocation(caller);
    if (mm_call_resizes(*function))
        call->held = mm_heap_hold(call->block);
    guest->shadow.watched_sp = caller.sp;
}

/* When a thread ends, glibc calls free on the blocks in its cache, which were freed already. */
static bool is_called_by_allocator(const mm_guest *guest)
{
    mm_addr caller = mm_registers_after_return(&guest->registers).return_address;
    return mm_object_at(caller).role != MM_OBJECT_PLAIN;
}

void mm_on_free_entry(mm_guest *guest, mm_addr pc)
{
    mm_thread_state *state = mm_running;
    const uintptr_t arguments[] = MM_GUEST_ARGUMENTS(&guest->registers);
    mm_addr block = arguments[0], sp = guest->registers.MM_GUEST_SP;
    if (!block)
        return;
    mm_clocks_count(guest->shadow.instructions);
    if (MM_LIKELY(mm_heap_free(state->thread, block))) {
        state->last_free_pc = pc;
        state->last_free_sp = sp;
        return;
    }
    bool handed_on = pc != state->last_free_pc && sp <= state->last_free_sp;
    if (!handed_on && !mm_is_inside_allocator(state) && !is_called_by_allocator(guest))
        mm_heap_note_unknown_free();
}

MM_INLINE void finish_innermost(mm_thread_state *state, uintptr_t result)
{
    mm_pending_call *call = &state->pending[--state->pending_count];
    mm_signature function = *call->function;
    mm_addr block = mm_call_result(function, call->block, &call->size, result);
    if (mm_call_resizes(function)) {
        if (block || mm_call_frees_on_null(function, call->size))
            mm_heap_resize(state->thread, call->held, block, call->size, call->stack);
        else
            mm_heap_put_back(call->held);
    } else if (block && !(call->allocated_inside && mm_heap_has(block))) {
        mm_heap_alloc(state->thread, block, call->size, call->stack);
    }
    if (MM_UNLIKELY(state->pending_count))
        call[-1].allocated_inside = true;
}

void mm_on_return(mm_guest *guest, mm_addr target)
{
    mm_thread_state *state = mm_running;
    mm_addr sp = guest->registers.MM_GUEST_SP;
    mm_clocks_count(guest->shadow.instructions);
    while (state->pending_count) {
        const mm_pending_call *call = &state->pending[state->pending_count - 1];
        if (MM_LIKELY(call->sp == sp && call->return_address == target))
            finish_innermost(state, guest->registers.MM_GUEST_RESULT);
        else if (call->sp < sp && mm_is_same_stack(call->sp, sp))
            abandon_innermost(state);
        else
            break;
    }
    if (MM_UNLIKELY(state->marked.count))
        mm_marked_calls_unwind(state, guest, target);
    guest->shadow.watched_sp = mm_watched_sp(state);
}
