#include "regions.h"

#include "intern.h"
#include "notes.h"
#include "phases.h"
#include "run.h"

enum {
    MAX_OPEN = 1 << 20, /* on one thread, recursion included */
    MAX_PATH = 1000,    /* of distinct names */
    FIRST_SPANS = 200,
    LONG_SPAN_SHARE = 500,
    MAX_SPANS = 100000
};

typedef struct {
    uint32_t phase, thread;
    uint64_t began_time, ended_time, began_wall_ns, ended_wall_ns;
} span;

static MM_VECTOR(span) spans;
static uint32_t spans_kept;
static bool any_begun;

bool mm_regions_were_begun(void) { return any_begun; }

static void push(mm_thread *thread, uint32_t name, uint64_t range_id, bool is_call)
{
    uint32_t outer = mm_phase_on_path(thread->region, name);
    if (!outer) {
        thread->region = mm_phase_id(MM_REGION, thread->region, name);
        thread->path_length++;
        mm_phase_open(thread->region);
        mm_run.phase_generation++;
    }
    if (is_call)
        mm_phase_count_call(outer ? outer : thread->region);
    MM_PUSH(thread->regions, (mm_open_region){name, thread->region, outer != 0, range_id, false,
                                              mm_run.now.time, mm_run.now.wall_ns});
}

static void keep_span(const mm_thread *thread, const mm_open_region *region)
{
    uint64_t wall_ns = mm_run.now.wall_ns;
    if (spans_kept == MAX_SPANS || (mm_phase_calls(region->phase) > FIRST_SPANS &&
                                    (wall_ns - region->began_wall_ns) * LONG_SPAN_SHARE < wall_ns))
        return;
    spans_kept++;
    MM_PUSH(spans, (span){region->phase, thread->id, region->began_time, mm_run.now.time,
                          region->began_wall_ns, wall_ns});
}

static void pop(mm_thread *thread)
{
    const mm_open_region *region = &thread->regions.items[--thread->regions.count];
    if (region->recursive)
        return;
    mm_phase_close(region->phase);
    keep_span(thread, region);
    thread->region = thread->regions.count ? region[-1].phase : 0;
    thread->path_length--;
    mm_run.phase_generation++;
}

/* Ends region `index`. Those inside it go on outside it, but for ones that `ends_named` closes. */
static void end_at(mm_thread *thread, uint32_t index, bool ends_named)
{
    uint32_t count = thread->regions.count;
    while (thread->regions.count > index)
        pop(thread);
    for (uint32_t i = index + 1; i < count; i++) {
        mm_open_region inner = thread->regions.items[i];
        if (ends_named && !inner.range_id)
            mm_note("region \"%s\" was still open when the region round it ended",
                    mm_string(inner.name));
        else
            push(thread, inner.name, inner.range_id, false);
    }
}

void mm_region_begin(mm_thread *thread, const char *name, uint64_t range_id)
{
    if (thread->regions_too_deep || thread->regions.count == MAX_OPEN ||
        thread->path_length == MAX_PATH) {
        thread->regions_too_deep++;
        mm_note("regions nest too deeply; the innermost count as the one round them");
        return;
    }
    any_begun = true;
    push(thread, mm_string_id(name), range_id, true);
}

static bool ends_one_too_deep(mm_thread *thread)
{
    if (!thread->regions_too_deep)
        return false;
    thread->regions_too_deep--;
    return true;
}

void mm_region_end(mm_thread *thread, const char *name)
{
    if (ends_one_too_deep(thread))
        return;
    for (uint32_t i = thread->regions.count; i--;) {
        const mm_open_region *region = &thread->regions.items[i];
        if (!region->range_id && mm_equal(mm_string(region->name), name)) {
            end_at(thread, i, true);
            return;
        }
    }
    mm_note("region \"%s\" had an END with no BEGIN", name);
}

static bool end_range_on(mm_thread *thread, uint64_t range_id)
{
    for (uint32_t i = thread->regions.count; i--;)
        if (thread->regions.items[i].range_id == range_id) {
            end_at(thread, i, false);
            return true;
        }
    return false;
}

void mm_range_end(mm_thread *thread, uint64_t range_id)
{
    if (ends_one_too_deep(thread) || end_range_on(thread, range_id))
        return;
    for (uint32_t i = 0; i < mm_live_threads.count; i++)
        if (end_range_on(mm_live_threads.items[i], range_id))
            return;
    mm_note("a region ended that was not open");
}

void mm_regions_abandon(mm_thread *thread)
{
    while (thread->regions.count) {
        const mm_open_region *region = &thread->regions.items[thread->regions.count - 1];
        if (!region->range_id && !region->is_inherited)
            mm_note("region \"%s\" was still open at exit", mm_string(region->name));
        pop(thread);
    }
}

void mm_regions_restart(mm_thread *thread)
{
    uint32_t count = thread->regions.count;
    spans.count = spans_kept = 0;
    any_begun = false;
    thread->regions.count = thread->region = thread->path_length = 0;
    for (uint32_t i = 0; i < count; i++) {
        push(thread, thread->regions.items[i].name, thread->regions.items[i].range_id, true);
        thread->regions.items[i].is_inherited = true;
    }
}

void mm_regions_write_spans(mm_text *out)
{
    for (const span *at = spans.items; spans.count; at++, spans.count--) {
        uint32_t phase = mm_define_phase(out, at->phase);
        uint32_t thread = mm_define_thread(out, at->thread);
        mm_put(out, "#span %u %u %lu %lu %lu %lu\n", phase, thread, at->began_time, at->ended_time,
               at->began_wall_ns, at->ended_wall_ns);
    }
}
