/* No tree is built. The sites are split by their frame at each depth, and only the parts above the
   threshold are split further. */
#include "tree.h"

#include "frames.h"
#include "intern.h"

enum { PREFETCH_AHEAD = 12 };

typedef struct {
    const mm_stack *stack;
    uint64_t bytes;
    uint32_t length;
    uint32_t frame; /* at the depth being split; 0 past the stack's end */
} leaf;

typedef struct {
    uint64_t bytes;
    uint32_t frame, first, count;
} branch;

static MM_VECTOR(leaf) leaves, moved;
static MM_VECTOR(branch) branches; /* of every node from the root to the current one */
static mm_ids branch_of;           /* by frame, while splitting: its index in `branches`, plus 1 */
static uint64_t significant_bytes;

static bool is_before(const branch *a, const branch *b)
{
    return a->bytes != b->bytes ? a->bytes > b->bytes : a->frame < b->frame;
}

static void sort_largest_first(branch *items, uint32_t count)
{
    for (uint32_t gap = count / 3 + 1; gap; gap = gap == 2 ? 1 : gap * 5 / 11)
        for (uint32_t i = gap; i < count; i++) {
            branch item = items[i];
            uint32_t at = i;
            for (; at >= gap && is_before(&item, &items[at - gap]); at -= gap)
                items[at] = items[at - gap];
            items[at] = item;
        }
}

/* Appends a branch for each frame at `depth`, with its leaves brought together. */
static void split(branch node, unsigned depth)
{
    uint32_t base = branches.count;
    leaf *first = leaves.items + node.first;
    for (leaf *at = first; at < first + node.count; at++) {
        if (at + PREFETCH_AHEAD < first + node.count)
            __builtin_prefetch(&at[PREFETCH_AHEAD].stack->frames[depth]);
        at->frame = depth < at->length ? at->stack->frames[depth] : 0;
        if (!branch_of.items[at->frame]) {
            MM_PUSH(branches, (branch){.frame = at->frame});
            branch_of.items[at->frame] = branches.count;
        }
        branch *sum = &branches.items[branch_of.items[at->frame] - 1];
        sum->bytes += at->bytes;
        sum->count++;
    }
    uint32_t end = node.first;
    for (uint32_t i = base; i < branches.count; i++)
        branches.items[i].first = end += branches.items[i].count;
    if (branches.count - base == 1) {
        branches.items[base].first = node.first;
    } else {
        for (const leaf *at = first; at < first + node.count; at++)
            moved.items[--branches.items[branch_of.items[at->frame] - 1].first] = *at;
        __builtin_memcpy(first, moved.items + node.first, node.count * sizeof *first);
    }
    for (uint32_t i = base; i < branches.count; i++)
        branch_of.items[branches.items[i].frame] = 0;
}

typedef struct {
    uint32_t first, shown, hidden;
    uint64_t hidden_bytes;
} children;

static children children_of(branch node, unsigned depth)
{
    children found = {.first = branches.count};
    if (!node.count)
        return found;
    split(node, depth);
    uint32_t count = branches.count - found.first, only = branches.items[found.first].frame;
    if (count == 1 && depth && (!only || mm_frame_named(only)->place == MM_FRAME_BELOW_MAIN))
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        branch child = branches.items[found.first + i];
        if (child.bytes >= significant_bytes) {
            branches.items[found.first + found.shown++] = child;
        } else {
            found.hidden++;
            found.hidden_bytes += child.bytes;
        }
    }
    branches.count = found.first + found.shown;
    sort_largest_first(branches.items + found.first, found.shown);
    return found;
}

static void start_line(mm_text *out, unsigned indent, uint32_t child_count, uint64_t bytes)
{
    while (indent--)
        MM_PUSH(*out, ' ');
    mm_put(out, "n%u: %lu ", child_count, bytes);
}

static void put_location(mm_text *out, const mm_frame *frame, const mm_location *location)
{
    mm_put(out, "0x%lX: %s", frame->pc, location->function ? mm_string(location->function) : "???");
    if (location->file)
        mm_put(out, " (%s:%u)", mm_base_name(mm_string(location->file)), location->line);
    else if (frame->object)
        mm_put(out, " (in %s)", mm_string(frame->object));
    mm_put(out, "\n");
}

static uint32_t lines_of(children of) { return of.shown + (of.hidden > 0); }

// NOLINTNEXTLINE(misc-no-recursion): bounded by --depth
static void write_children(mm_text *out, children of, unsigned depth, unsigned indent)
{
    static const mm_location nowhere = {0};
    static const mm_frame unknown = {
        .locations = &nowhere, .location_count = 1, .place = MM_FRAME_BELOW_MAIN};
    for (uint32_t i = 0; i < of.shown; i++) {
        branch node = branches.items[of.first + i];
        mm_frame frame = node.frame ? *mm_frame_named(node.frame) : unknown;
        if (frame.place != MM_FRAME_PLAIN)
            node.count = 0;
        children next = children_of(node, depth + 1);
        for (uint32_t level = 0; level < frame.location_count; level++) {
            bool inlined = level + 1 < frame.location_count;
            start_line(out, indent + level, inlined ? 1 : lines_of(next), node.bytes);
            put_location(out, &frame, &frame.locations[level]);
        }
        write_children(out, next, depth + 1, indent + frame.location_count);
    }
    if (of.hidden) {
        uint32_t hundredths = mm_run.options.threshold / (MM_PERCENT / 100);
        start_line(out, indent, 0, of.hidden_bytes);
        mm_put(out, "in %u %s below massif's threshold (%u.%u%u%%)\n", of.hidden,
               of.hidden == 1 ? "place," : "places, all", hundredths / 100, hundredths / 10 % 10,
               hundredths % 10);
    }
    branches.count = of.first;
}

uint32_t mm_tree_write(mm_text *out, mm_moment moment)
{
    const mm_ids *holders = mm_heap_holders();
    branch root = {0};
    leaves.count = 0;
    for (uint32_t i = 0; i < holders->count; i++) {
        const mm_site *site = mm_site_at(holders->items[i]);
        uint64_t bytes = mm_site_holding(&mm_heap, site, moment).bytes;
        root.bytes += bytes;
        if (bytes)
            MM_PUSH(leaves, (leaf){site->stack, bytes, site->depth, 0});
    }
    root.count = leaves.count;
    MM_RESERVE(moved, leaves.count);
    MM_RESERVE(branch_of, (size_t)mm_frame_pcs.count + 1);

    uint64_t total = root.bytes + (moment == MM_NOW ? mm_heap.extra + mm_heap.stacks
                                                    : mm_heap.peak.extra + mm_heap.peak.stacks);
    significant_bytes = (uint64_t)((double)total * mm_run.options.threshold / (100.0 * MM_PERCENT));

    children top = children_of(root, 0);
    start_line(out, 0, lines_of(top), root.bytes);
    mm_put(out, "%s, --alloc-fns, etc.\n",
           mm_run.options.pages_as_heap ? "(page allocation syscalls) mmap/mremap/brk"
                                        : "(heap allocation functions) malloc/new/new[]");
    write_children(out, top, 0, 1);
    return holders->count;
}
