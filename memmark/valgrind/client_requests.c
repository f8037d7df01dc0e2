#include "client_requests.h"

#include "calls.h"
#include "capture.h"
#include "clocks.h"
#include "core/pools.h"
#include "monitor.h"

#include "pub_tool_clreq.h"

static mm_stack *stack_here(ThreadId tid, uintptr_t kind, mm_addr caller)
{
    mm_trace *trace = mm_capture_here(tid);
    mm_trace_drop_shim(trace);
    return mm_request_stack(kind, trace->pcs, trace->count, trace->cut, caller);
}

static void give_stats(mm_addr destination, uint64_t size)
{
    struct memmark_stats stats = mm_request_stats();
    size = mm_min(size, sizeof stats);
    if (VG_(am_is_valid_for_client)(destination, size, VKI_PROT_WRITE))
        VG_(memcpy)((void *)destination, &stats, size);
}

static void perform(ThreadId tid, const UWord *words)
{
    static char text[MEMMARK_MAX_LABEL + 1], format[MEMMARK_MAX_LABEL + 1];
    mm_request request = {.kind = (enum memmark_request)words[0],
                          .text = text,
                          .arguments = {words[1], words[2], words[3]}};
    if (mm_request_has_text(request.kind))
        request.text_state = mm_read_text(words[1], text, mm_is_readable);
    if (request.kind == MEMMARK_REQUEST_MARK &&
        mm_read_text(words[2], format, mm_is_readable) == MM_TEXT_WHOLE)
        request.format = format;
    if (mm_request_has_stack(request.kind))
        request.stack = stack_here(tid, request.kind, words[4]);
    if (request.kind == MEMMARK_REQUEST_MARK)
        mm_clocks_read_all();
    else if (mm_request_is_timed(request.kind))
        mm_clocks_read();
    mm_request_perform(mm_thread_state_of(tid)->thread, &request);
}

static bool handle_custom_block(ThreadId tid, const UWord *words)
{
    mm_thread_state *state = mm_thread_state_of(tid);
    /* A malloc that describes its own blocks is counted already. */
    bool counts =
        mm_watches_allocator(&mm_run.options) && words[1] && !mm_is_inside_allocator(state);
    switch (words[0]) {
    case VG_USERREQ__MALLOCLIKE_BLOCK:
        if (counts)
            mm_custom_alloc(state->thread, words[1], words[2], stack_here(tid, words[0], 0));
        return true;
    case VG_USERREQ__RESIZEINPLACE_BLOCK:
        if (counts)
            mm_custom_resize(state->thread, words[1], words[3], stack_here(tid, words[0], 0));
        return true;
    case VG_USERREQ__FREELIKE_BLOCK:
        if (counts)
            mm_custom_free(state->thread, words[1]);
        return true;
    default:
        return false;
    }
}

static bool handle_pool(ThreadId tid, const UWord *words)
{
    mm_thread *thread = mm_thread_state_of(tid)->thread;
    switch (words[0]) {
    case VG_USERREQ__CREATE_MEMPOOL:
        mm_pool_create(words[1], words[4] & VALGRIND_MEMPOOL_AUTO_FREE);
        return true;
    case VG_USERREQ__DESTROY_MEMPOOL:
        mm_pool_destroy(thread, words[1]);
        return true;
    case VG_USERREQ__MOVE_MEMPOOL:
        mm_pool_move(words[1], words[2]);
        return true;
    case VG_USERREQ__MEMPOOL_ALLOC:
        mm_pool_alloc(thread, words[1], words[2], words[3], stack_here(tid, words[0], 0));
        return true;
    case VG_USERREQ__MEMPOOL_FREE:
        mm_pool_free(thread, words[1], words[2]);
        return true;
    case VG_USERREQ__MEMPOOL_CHANGE:
        mm_pool_change(thread, words[1], words[2], words[3], words[4]);
        return true;
    case VG_USERREQ__MEMPOOL_TRIM:
        mm_pool_trim(thread, words[1], words[2], words[3]);
        return true;
    default:
        return false;
    }
}

static bool handle_without_result(ThreadId tid, const UWord *words)
{
    if (words[0] == MEMMARK_REQUEST_STATS)
        give_stats(words[1], words[2]);
    else if (words[0] > MEMMARK_REQUEST_HELLO && words[0] <= MEMMARK_REQUEST_RANGE_END)
        perform(tid, words);
    else
        return handle_custom_block(tid, words) || handle_pool(tid, words);
    return true;
}

void mm_on_client_request(mm_guest *guest, mm_addr next)
{
    guest->registers.MM_GUEST_PC = next;
    mm_clocks_count(guest->shadow.instructions);
    guest->shadow.request_taken = handle_without_result(
        VG_(get_running_tid)(), (const UWord *)guest->registers.MM_GUEST_REQUEST);
}

Bool mm_handle_client_request(ThreadId tid, UWord *words, UWord *result)
{
    if (words[0] == VG_USERREQ__GDB_MONITOR_COMMAND)
        *result = mm_handle_monitor_command((const char *)words[1]);
    else
        *result = words[0] == MEMMARK_REQUEST_HELLO;
    return *result || handle_without_result(tid, words);
}
