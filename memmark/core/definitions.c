#include "definitions.h"

#include "frames.h"
#include "intern.h"

static void define_string(mm_text *out, uint32_t id)
{
    static MM_VECTOR(uint16_t) defined_in;
    MM_RESERVE(defined_in, (size_t)id + 1);
    if (id && defined_in.items[id] != mm_run.file) {
        defined_in.items[id] = mm_run.file;
        mm_put(out, "#str %u %s\n", id, mm_string(id));
    }
}

static void define_frame(mm_text *out, uint32_t id, mm_frame *frame)
{
    const mm_location *end = frame->locations + frame->location_count;
    frame->defined_in = mm_run.file;
    define_string(out, frame->object);
    for (const mm_location *at = frame->locations; at < end; at++) {
        define_string(out, at->function);
        define_string(out, at->file);
    }
    mm_put(out, "#frame %u 0x%lX %u", id, frame->pc, frame->object);
    for (const mm_location *at = frame->locations; at < end; at++)
        mm_put(out, " %u %u %u", at->function, at->file, at->line);
    mm_put(out, "\n");
}

uint32_t mm_define_stack(mm_text *out, mm_stack *stack)
{
    if (!stack || stack->defined_in == mm_run.file)
        return stack ? stack->id : 0;
    stack->defined_in = mm_run.file;
    unsigned shown = 0;
    bool whole = false;
    while (shown < stack->count && !whole) {
        mm_frame *frame = mm_frame_named(stack->frames[shown]);
        whole = frame->place != MM_FRAME_PLAIN;
        if (frame->place == MM_FRAME_BELOW_MAIN && shown)
            break;
        if (frame->defined_in != mm_run.file)
            define_frame(out, stack->frames[shown], frame);
        shown++;
    }
    mm_put(out, "#stack %u %d", stack->id, stack->cut && !whole);
    mm_put_ids(out, stack->frames, shown);
    mm_put(out, "\n");
    return stack->id;
}

uint32_t mm_define_space(mm_text *out, mm_space *space)
{
    if (space->defined_in != mm_run.file) {
        space->defined_in = mm_run.file;
        mm_put(out, "#space %u %s\n", space->id, mm_string(space->name));
    }
    return space->id;
}

uint32_t mm_define_site(mm_text *out, mm_site *site)
{
    static uint32_t defined;
    if (site->id_in_file)
        return site->id_in_file;
    const mm_context *context = mm_context_at(site->context);
    uint32_t stack = mm_define_stack(out, site->stack);
    uint32_t thread = mm_define_thread(out, context->thread);
    bool inherited = mm_site_is_inherited(site);
    uint32_t region = inherited ? 0 : mm_define_phase(out, context->region);
    site->id_in_file = ++defined;
    mm_put(out, "#site %u %u %u %u %ld\n", site->id_in_file, stack, thread, region,
           inherited ? -1 : (int64_t)site->birth - mm_run.first_interval);
    return site->id_in_file;
}
