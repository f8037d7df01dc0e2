#include "requests.h"

#include "journal.h"
#include "label_groups.h"
#include "named_spaces.h"
#include "notes.h"
#include "regions.h"
#include "spaces.h"

static const char *text_of(const mm_request *request)
{
    switch (request->text_state) {
    case MM_TEXT_NULL:
        mm_note("a label or name was NULL");
        return "(null)";
    case MM_TEXT_UNREADABLE:
        mm_note("a label or name was unreadable");
        return *request->text ? request->text : "(unreadable)";
    case MM_TEXT_CUT:
        mm_note("a label or name was cut to %d bytes", MEMMARK_MAX_LABEL);
        return request->text;
    default:
        return request->text;
    }
}

mm_stack *mm_request_stack(uintptr_t kind, const mm_addr *pcs, unsigned count, bool cut,
                           mm_addr caller)
{
    unsigned inside = mm_frames_inside(pcs, count, caller);
    return (kind == MEMMARK_REQUEST_MARK ? mm_stack_of : mm_allocation_stack)(pcs + inside,
                                                                              count - inside, cut);
}

void mm_request_perform(mm_thread *thread, const mm_request *request)
{
    const char *text = text_of(request);
    switch (request->kind) {
    case MEMMARK_REQUEST_MARK:
        mm_journal_marker(text, mm_label_group(text, request->format), thread, request->stack);
        break;
    case MEMMARK_REQUEST_BEGIN:
        mm_region_begin(thread, text, 0);
        break;
    case MEMMARK_REQUEST_END:
        mm_region_end(thread, text);
        break;
    case MEMMARK_REQUEST_RANGE_BEGIN:
        mm_region_begin(thread, text, request->arguments[1]);
        break;
    case MEMMARK_REQUEST_RANGE_END:
        mm_range_end(thread, request->arguments[0]);
        break;
    case MEMMARK_REQUEST_ALLOC:
        mm_named_alloc(thread, text, request->arguments[1], request->arguments[2], request->stack);
        break;
    case MEMMARK_REQUEST_FREE:
        mm_named_free(thread, text, request->arguments[1]);
        break;
    case MEMMARK_REQUEST_FREE_ALL:
        mm_named_free_all(thread, text);
        break;
    default:
        break;
    }
}

static bool is_ours(mm_addr address) { return address != 0; }

void mm_mark_from_outside(const char *label)
{
    static char text[MEMMARK_MAX_LABEL + 1];
    mm_request request = {.text_state = mm_read_text((mm_addr)label, text, is_ours), .text = text};
    mm_journal_marker(text_of(&request), text, NULL, NULL);
}

struct memmark_stats mm_request_stats(void)
{
    return (struct memmark_stats){.live_bytes = mm_heap.live,
                                  .peak_bytes = mm_heap.peak.bytes,
                                  .allocated_bytes = mm_heap.traffic.allocated,
                                  .allocations = mm_heap.traffic.allocations,
                                  .live_blocks = mm_heap.blocks,
                                  .freed_bytes = mm_heap.traffic.freed};
}
