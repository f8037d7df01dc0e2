/* Turns the program's events into calls of the core. */
#include <string.h>
#include <unistd.h>

#include "clocks.h"
#include "core/frames.h"
#include "core/map_calls.h"
#include "ending.h"
#include "events.h"
#include "forking.h"
#include "modules.h"
#include "native/obstacles.h"
#include "program.h"
#include "rings.h"

bool mm_program_awaits_answers;

typedef struct {
    mm_addr pcs[MM_MAX_STACK_WORDS];
    unsigned count;
} trace;

/* The stack that follows `fixed` words, without the recorder's own frames. */
static void read_trace(trace *into, mm_event header, const uint64_t *words, unsigned fixed)
{
    unsigned count = (unsigned)mm_min(header.words - fixed, MM_MAX_STACK_WORDS);
    memcpy(into->pcs, words + fixed, count * sizeof *words);
    into->count = mm_drop_frames(into->pcs, count, mm_program.control->own_code_start,
                                 mm_program.control->own_code_end);
}

static mm_stack *sent_stack(mm_event header, const uint64_t *words, unsigned fixed)
{
    trace sent;
    read_trace(&sent, header, words, fixed);
    return mm_allocation_stack(sent.pcs, sent.count, header.cut);
}

MM_INLINE mm_stack *stack_of_block(mm_reader *reader, mm_event header, const uint64_t *words)
{
    enum { FIXED = 2 };
    if (header.words == FIXED && header.memo < MM_MEMOS)
        return reader->remembered[header.memo];
    mm_stack *stack = sent_stack(header, words, FIXED);
    if (header.memo < MM_MEMOS)
        reader->remembered[header.memo] = stack;
    return stack;
}

static void perform_request(mm_reader *reader, mm_event header, const uint64_t *words)
{
    mm_request_event sent;
    memcpy(&sent, words, sizeof sent);
    if (sent.kind == MEMMARK_REQUEST_STATS) {
        reader->ring->stats = mm_request_stats();
        mm_program_awaits_answers = true;
        return;
    }
    unsigned text_at = MM_WORDS(sizeof sent), format_at = text_at + sent.text_words;
    mm_request request = {.kind = (enum memmark_request)sent.kind,
                          .text_state = sent.text_state,
                          .text = (const char *)(words + text_at),
                          .format = sent.format_words ? (const char *)(words + format_at) : NULL,
                          .arguments = {sent.arguments[0], sent.arguments[1], sent.arguments[2]}};
    if (mm_request_has_stack(sent.kind)) {
        trace caller;
        read_trace(&caller, header, words, format_at + sent.format_words);
        request.stack =
            mm_request_stack(sent.kind, caller.pcs, caller.count, header.cut, sent.caller);
    }
    mm_request_perform(reader->thread, &request);
}

static void enter_mapping(const mm_reader *reader, mm_event header, const uint64_t *words)
{
    mm_map_call call;
    memcpy(&call, words, sizeof call);
    mm_map_call_enter(reader->thread, &call, (uint64_t)getpagesize(),
                      call.is_programs_own ? sent_stack(header, words, MM_WORDS(sizeof call))
                                           : NULL);
}

static void retire_thread(mm_reader *reader, const char *name)
{
    if (reader->owns_thread)
        mm_recorder_thread_exit(reader->thread,
                                name && mm_equal(name, mm_program.inherited_name) ? "" : name);
    reader->owns_thread = false;
}

static void introduce_thread(mm_reader *reader, uint32_t os_id, uint64_t first_ring)
{
    retire_thread(reader, NULL);
    reader->held.count = 0;
    reader->owns_thread = !first_ring;
    if (first_ring)
        reader->thread = mm_readers.items[first_ring - 1]->thread;
    else
        reader->thread = os_id == mm_program.process.pid ? mm_main_thread : mm_thread_new(os_id);
}

/* A resize that began before a fork has nothing held in the child's helper. */
static mm_held take_held(mm_reader *reader)
{
    return reader->held.count ? reader->held.items[--reader->held.count] : (mm_held){0};
}

static MM_NOINLINE bool handle_rare_event(mm_reader *reader, mm_event header, const uint64_t *words)
{
    switch ((mm_event_kind)header.kind) {
    case MM_EVENT_HOLD:
        MM_PUSH(reader->held, mm_heap_hold(words[0]));
        break;
    case MM_EVENT_RESIZE:
        mm_heap_resize(reader->thread, take_held(reader), words[0], words[1],
                       stack_of_block(reader, header, words));
        break;
    case MM_EVENT_PUT_BACK:
        mm_heap_put_back(take_held(reader));
        break;
    case MM_EVENT_TIME:
        mm_clocks_apply((mm_reading){words[0], 0, 0});
        break;
    case MM_EVENT_CLOCKS:
        mm_clocks_apply((mm_reading){words[0], words[1], words[2]});
        break;
    case MM_EVENT_REQUEST:
        perform_request(reader, header, words);
        break;
    case MM_EVENT_MAPPING:
        enter_mapping(reader, header, words);
        break;
    case MM_EVENT_LOAD:
        mm_module_add(words[0], words[1], words[2], (const char *)(words + 3));
        break;
    case MM_EVENT_UNLOAD:
        mm_frames_unload(words[0], words[1]);
        mm_module_remove(words[0]);
        break;
    case MM_EVENT_THREAD:
        introduce_thread(reader, (uint32_t)words[0], words[1]);
        break;
    case MM_EVENT_THREAD_EXIT:
        retire_thread(reader, (const char *)words);
        break;
    case MM_EVENT_FORK:
        return !mm_fork_helper((int)words[0], reader->thread);
    case MM_EVENT_UNFOLLOWED:
        mm_report_unfollowed((const char *)(words + 1), (mm_obstacle)words[0]);
        break;
    case MM_EVENT_EXEC:
        mm_end_for_exec();
        break;
    case MM_EVENT_EXEC_FAILED:
        mm_resume_after_exec();
        break;
    default:
        mm_finish(MM_EXITED);
    }
    return true;
}

bool mm_handle_event(mm_reader *reader, mm_event header, const uint64_t *words)
{
    if (header.kind == MM_EVENT_ALLOC)
        mm_heap_alloc(reader->thread, words[0], words[1], stack_of_block(reader, header, words));
    else if (header.kind != MM_EVENT_FREE)
        return handle_rare_event(reader, header, words);
    else if (!mm_heap_free(reader->thread, words[0]))
        mm_heap_note_unknown_free();
    return true;
}
