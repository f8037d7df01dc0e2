#include "frames.h"

#include "allocators.h"
#include "function_names.h"
#include "function_options.h"
#include "host.h"
#include "intern.h"
#include "run.h"

mm_frame_addresses mm_frame_pcs;
static MM_VECTOR(mm_frame) frames;
static mm_map by_pc = MM_MAP_OF(1);

static MM_VECTOR(mm_location) described;
static uint32_t described_object;

static uint32_t add_frame(mm_frame frame)
{
    if (!frames.count)
        frames.count = mm_frame_pcs.count = 1;
    MM_PUSH(frames, frame);
    MM_PUSH(mm_frame_pcs, frame.pc);
    return frames.count - 1;
}

uint32_t mm_frame_at(mm_addr pc)
{
    const uint64_t *known = mm_map_find(&by_pc, pc);
    if (MM_LIKELY(known))
        return (uint32_t)*known;
    uint32_t id = add_frame((mm_frame){.pc = pc});
    *mm_map_at(&by_pc, pc) = id;
    return id;
}

static void take_location(const char *object, const char *function, const char *file, unsigned line)
{
    described_object = mm_string_id(object);
    MM_PUSH(described, (mm_location){mm_string_id(function), mm_string_id(file), line});
}

static mm_frame_place place_of(const char *function)
{
    if (!function || mm_run.options.shows_below_main)
        return MM_FRAME_PLAIN;
    if (mm_equal(function, "main"))
        return MM_FRAME_MAIN;
    if (mm_equal(function, "(below main)") || mm_after(function, "__libc_start_"))
        return MM_FRAME_BELOW_MAIN;
    return MM_FRAME_PLAIN;
}

static bool is_from_our_header(const mm_location *location)
{
    return location->file && mm_equal(mm_base_name(mm_string(location->file)), "memmark.h");
}

mm_frame *mm_frame_named(uint32_t id)
{
    mm_frame *frame = &frames.items[id];
    if (MM_LIKELY(frame->locations))
        return frame;
    described.count = 0;
    mm_host_describe(frame->pc, take_location);
    const mm_location *first = described.items, *end = first + described.count;
    while (first + 1 < end && is_from_our_header(first))
        first++;
    frame->location_count = (uint32_t)(end - first);
    size_t size = frame->location_count * sizeof *first;
    frame->locations = __builtin_memcpy(mm_permanent(size), first, size);
    frame->object = described_object;
    frame->place = place_of(mm_string(described.items[described.count - 1].function));
    return frame;
}

static bool is_listed(const mm_words *list, const mm_frame *frame, uint32_t location)
{
    const char *function = mm_string(frame->locations[location].function);
    for (uint32_t i = 0; function && i < list->count; i++)
        if (mm_names_function(list->items[i], function, location + 1 < frame->location_count)) {
            mm_function_option_used(list->items[i]);
            return true;
        }
    return false;
}

static bool is_known_allocator(const mm_frame *frame, uint32_t location)
{
    const char *function = mm_string(frame->locations[location].function);
    bool inlined = location + 1 < frame->location_count;
    /* Elsewhere, a name such as tc_new is the program's own. */
    bool in_allocator = frame->object && mm_find(mm_base_name(mm_string(frame->object)), "malloc");
    return function && (mm_after(function, "operator new") ||
                        (!inlined && in_allocator && mm_allocator_named(function)));
}

static uint32_t strip_allocators(uint32_t id)
{
    mm_frame frame = *mm_frame_named(id);
    /* What is inlined into the allocator is part of it. */
    uint32_t first = frame.location_count;
    while (first && !is_known_allocator(&frame, first - 1))
        first--;
    while (first < frame.location_count && is_listed(&mm_run.options.alloc_fns, &frame, first))
        first++;
    if (first == frame.location_count)
        return MM_FRAME_ALLOCATOR;
    if (is_listed(&mm_run.options.ignore_fns, &frame, first))
        return MM_FRAME_IGNORED;
    if (!first)
        return id;
    frame.locations += first;
    frame.location_count -= first;
    frame.defined_in = 0;
    return add_frame(frame);
}

uint32_t mm_frame_as_innermost(mm_addr pc)
{
    uint32_t id = mm_frame_at(pc);
    if (MM_UNLIKELY(!frames.items[id].as_innermost)) {
        uint32_t stripped = strip_allocators(id);
        frames.items[id].as_innermost = stripped;
    }
    return frames.items[id].as_innermost;
}

void mm_frames_unload(mm_addr start, mm_addr end)
{
    for (uint32_t id = 1; id < frames.count; id++) {
        mm_addr pc = mm_frame_pcs.items[id];
        if (!pc || pc < start || pc >= end)
            continue;
        mm_frame_named(id);
        mm_frame_pcs.items[id] = 0;
        const uint64_t *entry = mm_map_find(&by_pc, pc);
        if (entry)
            mm_map_remove(&by_pc, entry);
    }
}
