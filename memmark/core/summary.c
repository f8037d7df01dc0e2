#include "summary.h"

#include "definitions.h"
#include "notes.h"
#include "regions.h"

static uint64_t highest_resident;
static struct {
    uint64_t bytes, time, wall_ns;
    uint32_t thread; /* 0 once it is written */
    mm_stack *stack;
} stack_peak;

void mm_summary_resident(uint64_t bytes)
{
    mm_run.now.resident_bytes = bytes;
    highest_resident = mm_max(highest_resident, bytes);
}

void mm_summary_stack_peak(uint64_t bytes, const mm_thread *thread, mm_stack *stack)
{
    stack_peak.bytes = bytes;
    stack_peak.time = mm_run.now.time;
    stack_peak.wall_ns = mm_run.now.wall_ns;
    stack_peak.thread = thread->id;
    stack_peak.stack = stack;
}

void mm_summary_write(mm_text *out)
{
    for (uint32_t id = 0; id < mm_spaces.count; id++) {
        mm_space *space = mm_spaces.items[id];
        mm_define_space(out, space);
        mm_put(out, "#total %u %lu %lu %lu %lu %lu\n", id, space->live, space->blocks,
               space->traffic.allocated, space->traffic.allocations, space->traffic.freed);
    }
    if (highest_resident)
        mm_put(out, "#resident %lu\n", highest_resident);
    if (stack_peak.thread) {
        uint32_t thread = mm_define_thread(out, stack_peak.thread);
        uint32_t stack = mm_define_stack(out, stack_peak.stack);
        mm_put(out, "#stackpeak %lu %lu %lu %u %u\n", stack_peak.time, stack_peak.wall_ns,
               stack_peak.bytes, thread, stack);
        stack_peak.thread = 0;
    }
    mm_phases_write(out);
    mm_regions_write_spans(out);
    mm_threads_write_names(out);
    mm_notes_write(out);
}

void mm_summary_restart(void)
{
    highest_resident = 0;
    stack_peak.thread = 0;
}
