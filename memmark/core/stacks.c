#include "stacks.h"

#include "frames.h"
#include "host.h"
#include "map.h"
#include "run.h"

/* A slot is a stack's address under 16 bits of its hash, so that a probe touches only its match. */
enum { TAG_SHIFT = 48, FIRST_SLOTS = 1024 };

static uint64_t *slots;
static size_t slot_count;
static uint32_t stack_count;

static uint64_t tag_of(uint32_t hash) { return (uint64_t)(hash >> 16) << TAG_SHIFT; }

static mm_stack *stack_in(uint64_t slot)
{
    return (mm_stack *)(slot & ((UINT64_C(1) << TAG_SHIFT) - 1));
}

static void place(mm_stack *stack)
{
    size_t index = stack->hash & (slot_count - 1);
    while (slots[index])
        index = (index + 1) & (slot_count - 1);
    slots[index] = tag_of(stack->hash) | (uintptr_t)stack;
}

static void grow(void)
{
    uint64_t *old = slots;
    size_t old_count = slot_count;
    slot_count = old ? old_count * 2 : FIRST_SLOTS;
    slots = mm_host_alloc(slot_count * sizeof *slots);
    for (size_t index = 0; old && index < old_count; index++) {
        __builtin_prefetch(stack_in(old[(index + 32) & (old_count - 1)]));
        if (old[index])
            place(stack_in(old[index]));
    }
    if (old)
        mm_host_free(old, old_count * sizeof *old);
}

static mm_stack *new_stack(unsigned count, bool cut)
{
    mm_stack *stack = mm_permanent(sizeof *stack + count * sizeof *stack->frames);
    *stack = (mm_stack){.id = ++stack_count, .count = (uint8_t)count, .cut = cut};
    return stack;
}

/* The multiplications do not depend on each other, so they overlap. */
static uint32_t hash_of(const mm_addr *pcs, unsigned count)
{
    uint64_t hash = 0;
    for (unsigned i = 0; i < count; i++)
        hash = (hash << 7 | hash >> 57) + mm_mix(pcs[i]);
    return (uint32_t)(mm_mix(hash ^ hash >> 32) >> 32);
}

static bool has_frames(const mm_stack *stack, const mm_addr *pcs)
{
    mm_addr difference = 0;
    for (unsigned i = 0; i < stack->count; i++)
        difference |= mm_frame_pcs.items[stack->frames[i]] ^ pcs[i];
    return !difference;
}

/* `innermost` stands for pcs[0]. */
static mm_stack *intern(uint32_t innermost, const mm_addr *pcs, unsigned count, bool cut)
{
    if (count > mm_run.options.depth) {
        count = mm_run.options.depth;
        cut = true;
    }
    if (MM_UNLIKELY((size_t)stack_count * 2 >= slot_count))
        grow();
    uint32_t hash = hash_of(pcs, count);
    for (size_t index = hash & (slot_count - 1); slots[index];
         index = (index + 1) & (slot_count - 1)) {
        mm_stack *stack = stack_in(slots[index]);
        if (slots[index] - (uintptr_t)stack == tag_of(hash) && stack->count == count &&
            stack->cut == cut && (!count || stack->frames[0] == innermost) &&
            has_frames(stack, pcs))
            return stack;
    }
    mm_stack *stack = new_stack(count, cut);
    stack->hash = hash;
    for (unsigned i = 0; i < count; i++)
        stack->frames[i] = i ? mm_frame_at(pcs[i]) : innermost;
    place(stack);
    return stack;
}

unsigned mm_unwind_depth(const mm_options *options)
{
    /* A nothrow new[] is three functions deep; the user's own wrappers may recurse. */
    unsigned wrappers = options->alloc_fns.count ? options->alloc_fns.count + 24 : 0;
    return (unsigned)mm_min(options->depth + 3 + wrappers, MM_MAX_UNWIND);
}

mm_stack *mm_stack_of(const mm_addr *pcs, unsigned count, bool cut)
{
    return intern(count ? mm_frame_at(pcs[0]) : 0, pcs, count, cut);
}

mm_stack *mm_allocation_stack(const mm_addr *pcs, unsigned count, bool cut)
{
    for (; count; pcs++, count--) {
        uint32_t innermost = mm_frame_as_innermost(*pcs);
        if (innermost == MM_FRAME_IGNORED)
            return NULL;
        if (innermost != MM_FRAME_ALLOCATOR)
            return intern(innermost, pcs, count, cut);
    }
    return intern(0, pcs, 0, cut);
}

unsigned mm_frames_inside(const mm_addr *pcs, unsigned count, mm_addr caller)
{
    for (unsigned i = 0; i < count; i++)
        if (pcs[i] == caller - 1)
            return i;
    return 0;
}

unsigned mm_drop_frames(mm_addr *pcs, unsigned count, mm_addr start, mm_addr end)
{
    unsigned kept = 0;
    while (kept < count && pcs[kept] - start >= end - start)
        kept++;
    for (unsigned i = kept; i < count; i++)
        if (pcs[i] - start >= end - start)
            pcs[kept++] = pcs[i];
    return kept;
}

mm_stack *mm_stack_shortened(mm_stack *stack, unsigned count)
{
    static mm_map by_frames = MM_MAP_OF(1);
    if (stack->count <= count)
        return stack;
    /* By frame ids and not by addresses, since some frames may have been unloaded. */
    mm_stack *shorter = NULL;
    for (unsigned i = 0; i < count; i++) {
        uint64_t key = (uint64_t)(shorter ? shorter->id : 0) << 32 | stack->frames[i];
        uint64_t *longer = mm_map_at(&by_frames, key);
        if (!*longer) {
            mm_stack *made = new_stack(i + 1, true);
            __builtin_memcpy(made->frames, stack->frames, (i + 1) * sizeof *made->frames);
            *longer = (uintptr_t)made;
        }
        shorter = (mm_stack *)*longer;
    }
    return shorter;
}
